#include "go_asm.h"
#include "textflag.h"

// TAKE adds one square's moves to a quarter of a line. Where it can be taken, WINS gains the
// opposite of OPPONENT.
#define TAKE(TAKEABLE, OPPONENT, WINS, ABLE) \
	VAND TAKEABLE.B16, OPPONENT.B16, OPPONENT.B16 \
	VEOR TAKEABLE.B16, OPPONENT.B16, OPPONENT.B16 \
	VORR OPPONENT.B16, WINS.B16, WINS.B16         \
	VORR TAKEABLE.B16, ABLE.B16, ABLE.B16

// FINISH adds the wins by a pass, and by having no move. V30 and V31 are StuckPasses and StuckWins.
#define FINISH(PASSED, WINS, ABLE) \
	VORR V30.B16, ABLE.B16, V29.B16      \
	VAND V29.B16, PASSED.B16, PASSED.B16 \
	VEOR V29.B16, PASSED.B16, PASSED.B16 \
	VORR PASSED.B16, WINS.B16, WINS.B16  \
	VAND V31.B16, ABLE.B16, ABLE.B16     \
	VEOR V31.B16, ABLE.B16, ABLE.B16     \
	VORR ABLE.B16, WINS.B16, WINS.B16

// func subsetsNEON(s *Subsets, dst, afterPass *Line, stride, lines int, outer, flipped uint64)
//
// Its portable twin is solveGo.
TEXT ·subsetsNEON(SB), NOSPLIT, $0-56
	MOVD s+0(FP), R0
	MOVD dst+8(FP), R1
	MOVD afterPass+16(FP), R2
	MOVD stride+24(FP), R3
	MOVD lines+32(FP), R4
	MOVD outer+40(FP), R5
	MOVD flipped+48(FP), R6
	MOVD Subsets_StuckPasses(R0), R7
	VDUP R7, V30.D2
	MOVD Subsets_StuckWins(R0), R7
	VDUP R7, V31.D2
	ADD  $Subsets_Back, R0, R12
	ADD  $Subsets_Carry, R0, R13
	ADD  $Subsets_Takeable, R0
	MOVD $0, R7                      // the inner squares that are left

line:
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
	MOVD (R12)(R9<<3), R10
	SUB  R10<<6, R1, R10
	LSR  R9, R6, R11
	AND  $1, R11
	ADD  R9<<1, R11
	ADD  R11<<6, R0, R11
	VLD1 (R11), [V16.B16, V17.B16, V18.B16, V19.B16]
	VLD1 (R10), [V20.B16, V21.B16, V22.B16, V23.B16]
	TAKE(V16, V20, V0, V4)
	TAKE(V17, V21, V1, V5)
	TAKE(V18, V22, V2, V6)
	TAKE(V19, V23, V3, V7)
	SUB  $1, R8, R9
	AND  R9, R8
	CBNZ R8, square

finish:
	VLD1   (R2), [V20.B16, V21.B16, V22.B16, V23.B16]
	ADD    R3, R2
	FINISH(V20, V0, V4)
	FINISH(V21, V1, V5)
	FINISH(V22, V2, V6)
	FINISH(V23, V3, V7)
	VST1.P [V0.B16, V1.B16, V2.B16, V3.B16], 64(R1)
	ADD    $1, R7
	RBIT   R7, R9
	CLZ    R9, R9
	MOVD   (R13)(R9<<3), R9
	EOR    R9, R6
	CMP    R4, R7
	BLO    line
	RET
