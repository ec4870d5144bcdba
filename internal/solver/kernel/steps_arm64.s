// The steps in NEON. Their portable twins, in steps.go, say what they do. A vector is two registers.

#include "textflag.h"

// A walk keeps dst and src in R0 and R1, their offsets in R2 and R3, and its visits in R7.
#define START_WALK \
	MOVD dst+0(FP), R0    \
	MOVD src+8(FP), R1    \
	MOVD dstAt+16(FP), R2 \
	MOVD srcAt+24(FP), R3 \
	MOVD carry+32(FP), R4 \
	MOVD lines+40(FP), R5 \
	MOVD ahead+48(FP), R6 \
	MOVD ZR, R7

// VISIT points R8 and R9 at the lines of dst and src, and asks for the line that is ahead.
#define VISIT \
	ADD  R2<<3, R0, R8 \
	ADD  R3<<3, R1, R9 \
	ADD  R6, R9, R10   \
	PRFM (R10), PLDL2KEEP

#define ADVANCE(loop) \
	ADD  $1, R7            \
	RBIT R7, R10           \
	CLZ  R10, R10          \
	ADD  R10<<4, R4, R10   \
	LDP  (R10), (R10, R11) \
	EOR  R10, R2           \
	EOR  R11, R3           \
	CMP  R5, R7            \
	BLO  loop

// func gatherNEON(dst, src *uint64, dstAt, srcAt uint64, carry *offsets, lines uint64, ahead uintptr)
TEXT ·gatherNEON(SB), NOSPLIT, $0-56
	START_WALK

line:
	VISIT
	VLD1 (R9), [V0.B16, V1.B16, V2.B16, V3.B16]
	VST1 [V0.B16, V1.B16, V2.B16, V3.B16], (R8)
	ADVANCE(line)
	RET

// func scatterNEON(dst, src *uint64, dstAt, srcAt uint64, carry *offsets, lines uint64, ahead uintptr, pair, negate uint64)
TEXT ·scatterNEON(SB), NOSPLIT, $0-72
	START_WALK
	MOVD pair+56(FP), R12
	MOVD negate+64(FP), R13
	VDUP R13, V16.D2

line:
	VISIT
	EOR  R12, R3, R10
	ADD  R10<<3, R1, R10
	VLD1 (R9), [V0.B16, V1.B16]
	VLD1 (R10), [V2.B16, V3.B16]
	VLD1 (R8), [V4.B16, V5.B16, V6.B16, V7.B16]
	VEOR V16.B16, V0.B16, V0.B16
	VEOR V16.B16, V1.B16, V1.B16
	VEOR V16.B16, V2.B16, V2.B16
	VEOR V16.B16, V3.B16, V3.B16
	VORR V0.B16, V4.B16, V4.B16
	VORR V1.B16, V5.B16, V5.B16
	VORR V2.B16, V6.B16, V6.B16
	VORR V3.B16, V7.B16, V7.B16
	VST1 [V4.B16, V5.B16, V6.B16, V7.B16], (R8)
	ADVANCE(line)
	RET

// An exchange turns the vectors (V0, V1) and (V2, V3) into (V4, V5) and (V6, V7).
#define LOAD_PAIR \
	ADD  R6<<3, R0, R8          \
	ADD  R6<<3, R1, R9          \
	VLD1 (R8), [V0.B16, V1.B16] \
	VLD1 (R9), [V2.B16, V3.B16]

#define STORE_PAIR(loop) \
	VST1 [V4.B16, V5.B16], (R8) \
	VST1 [V6.B16, V7.B16], (R9) \
	ADD  R7, R6                 \
	BIC  R2, R6                 \
	CMP  R3, R6                 \
	BLO  loop                   \
	RET

// WITHIN_BYTES exchanges a level whose halves are n bits apart. V16 selects the low ones.
#define WITHIN_BYTES(n) \
	VSHL  $n, V2.D2, V4.D2        \
	VSHL  $n, V3.D2, V5.D2        \
	VUSHR $n, V0.D2, V6.D2        \
	VUSHR $n, V1.D2, V7.D2        \
	VBIT  V16.B16, V0.B16, V4.B16 \
	VBIT  V16.B16, V1.B16, V5.B16 \
	VBIF  V16.B16, V2.B16, V6.B16 \
	VBIF  V16.B16, V3.B16, V7.B16

// TRANSPOSE exchanges a level whose halves are whole elements.
#define TRANSPOSE(a0, a1, b0, b1, c0, c1, d0, d1) \
	VTRN1 b0, a0, c0 \
	VTRN1 b1, a1, c1 \
	VTRN2 b0, a0, d0 \
	VTRN2 b1, a1, d1

// func exchangeNEON(a, b *uint64, apart, words, level, mask uint64)
TEXT ·exchangeNEON(SB), NOSPLIT, $0-48
	MOVD a+0(FP), R0
	MOVD b+8(FP), R1
	MOVD apart+16(FP), R2
	MOVD words+24(FP), R3
	MOVD level+32(FP), R4
	MOVD mask+40(FP), R5
	VDUP R5, V16.D2
	MOVD ZR, R6
	ADD  $4, R2, R7
	CMP  $1, R4
	BLO  level0
	BEQ  level1
	CMP  $3, R4
	BLO  level2
	BEQ  level3
	CMP  $5, R4
	BLO  level4
	BEQ  level5
	CMP  $7, R4
	BLO  level6

level7:
	LOAD_PAIR
	VMOV V0.B16, V4.B16
	VMOV V2.B16, V5.B16
	VMOV V1.B16, V6.B16
	VMOV V3.B16, V7.B16
	STORE_PAIR(level7)

level6:
	LOAD_PAIR
	TRANSPOSE(V0.D2, V1.D2, V2.D2, V3.D2, V4.D2, V5.D2, V6.D2, V7.D2)
	STORE_PAIR(level6)

level5:
	LOAD_PAIR
	TRANSPOSE(V0.S4, V1.S4, V2.S4, V3.S4, V4.S4, V5.S4, V6.S4, V7.S4)
	STORE_PAIR(level5)

level4:
	LOAD_PAIR
	TRANSPOSE(V0.H8, V1.H8, V2.H8, V3.H8, V4.H8, V5.H8, V6.H8, V7.H8)
	STORE_PAIR(level4)

level3:
	LOAD_PAIR
	TRANSPOSE(V0.B16, V1.B16, V2.B16, V3.B16, V4.B16, V5.B16, V6.B16, V7.B16)
	STORE_PAIR(level3)

level2:
	LOAD_PAIR
	WITHIN_BYTES(4)
	STORE_PAIR(level2)

level1:
	LOAD_PAIR
	WITHIN_BYTES(2)
	STORE_PAIR(level1)

level0:
	LOAD_PAIR
	WITHIN_BYTES(1)
	STORE_PAIR(level0)
