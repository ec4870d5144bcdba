#include "go_asm.h"
#include "textflag.h"

// MOVE finds the quadMove of the square in R9. It leaves its masks in R10, and what it leads to in R11.
#define MOVE \
	LSR R9, R6, R10      \
	AND $1, R10          \
	ADD R9<<1, R10       \
	ADD R10<<4, R0, R10  \
	LDP (R10), (R10, R11) \
	ADD R14, R10         \
	ADD R1, R11

// TAKE adds a move to one line of a quad. Where V16 says that the square is an A, WINS gains the opposite of OPPONENT.
#define TAKE(OPPONENT, WINS, ABLE) \
	VAND V16.B16, OPPONENT.B16, V17.B16 \
	VEOR V16.B16, V17.B16, V17.B16      \
	VORR V17.B16, WINS.B16, WINS.B16    \
	VORR V16.B16, ABLE.B16, ABLE.B16

// OUT is a move that leaves the quad, in the line at OFFSET.
#define OUT(OFFSET, WINS, ABLE) \
	FMOVQ OFFSET(R10), F16 \
	FMOVQ OFFSET(R11), F18 \
	TAKE(V18, WINS, ABLE)

// WITHIN is a move of square 0 or 1, whose masks are at MASKS.
#define WITHIN(MASKS, OFFSET, OPPONENT, WINS, ABLE) \
	FMOVQ OFFSET(MASKS), F16 \
	TAKE(OPPONENT, WINS, ABLE)

// FINISH adds the wins by a pass, and by having no move. V30 and V31 are StuckPasses and StuckWins.
#define FINISH(OFFSET, WINS, ABLE) \
	VORR  V30.B16, ABLE.B16, V16.B16   \
	VAND  V31.B16, ABLE.B16, ABLE.B16  \
	VEOR  V31.B16, ABLE.B16, ABLE.B16  \
	VORR  ABLE.B16, WINS.B16, WINS.B16 \
	FMOVQ OFFSET(R2), F18              \
	TAKE(V18, WINS, ABLE)

// func subsetsNEON(s *Subsets, dst, afterPass *Line, column, stride, lines int, outer, flipped uint64)
//
// Its portable twin is solveGo.
TEXT ·subsetsNEON(SB), NOSPLIT, $0-64
	MOVD s+0(FP), R0
	MOVD dst+8(FP), R1
	MOVD afterPass+16(FP), R2
	MOVD column+24(FP), R14
	MOVD stride+32(FP), R3
	MOVD lines+40(FP), R4
	MOVD outer+48(FP), R5
	MOVD flipped+56(FP), R6
	ADD  R14, R1
	ADD  R14, R2
	MOVD Subsets_StuckPasses(R0), R7
	VDUP R7, V30.D2
	MOVD Subsets_StuckWins(R0), R7
	VDUP R7, V31.D2
	ADD  $Subsets_carry, R0, R13
	ADD  $Subsets_moves, R0
	MOVD $0, R7                      // the inner squares that are left in the quad's first line

quad:
	VMOVI $0, V0.B16
	VMOVI $0, V1.B16
	VMOVI $0, V2.B16
	VMOVI $0, V3.B16
	VMOVI $0, V4.B16
	VMOVI $0, V5.B16
	VMOVI $0, V6.B16
	VMOVI $0, V7.B16
	ORR   R5, R7, R8 // the squares that are still to be tried
	CBZ   R8, finish

square:
	RBIT R8, R9
	CLZ  R9, R9
	MOVE
	OUT(0, V0, V4)
	OUT(64, V1, V5)
	OUT(128, V2, V6)
	OUT(192, V3, V7)
	SUB  $1, R8, R9
	AND  R9, R8
	CBNZ R8, square

finish:
	MOVD  $0, R9
	MOVE
	MOVD  R10, R12 // the masks of square 0
	MOVD  $1, R9
	MOVE
	FINISH(0, V0, V4)
	WITHIN(R12, 64, V0, V1, V5)
	FINISH(64, V1, V5)
	WITHIN(R10, 128, V0, V2, V6)
	FINISH(128, V2, V6)
	WITHIN(R12, 192, V2, V3, V7)
	WITHIN(R10, 192, V1, V3, V7)
	FINISH(192, V3, V7)
	FMOVQ F0, (R1)
	FMOVQ F1, 64(R1)
	FMOVQ F2, 128(R1)
	FMOVQ F3, 192(R1)

	ADD  $4, R7
	CMP  R4, R7
	BHS  done
	ADD  $256, R1
	ADD  R3, R2
	RBIT R7, R9
	CLZ  R9, R9
	MOVD (R13)(R9<<3), R9
	EOR  R9, R6
	B    quad

done:
	RET
