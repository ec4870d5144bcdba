#include "textflag.h"

// REVERSE puts the 128 bits of a register in the opposite order.
#define REVERSE(V) \
	VRBIT  V.B16, V.B16 \
	VREV64 V.B16, V.B16 \
	VEXT   $8, V.B16, V.B16, V.B16

// func replyNEON(dst []uint64, from [][]uint64, reversed bool)
//
// It takes a line at a time. Its portable twin is replyGo.
TEXT ·replyNEON(SB), NOSPLIT, $0-49
	MOVD  dst_base+0(FP), R0
	MOVD  dst_len+8(FP), R1
	MOVD  from_base+24(FP), R2
	MOVD  from_len+32(FP), R3
	MOVBU reversed+48(FP), R4
	LSL   $3, R1               // the bytes of a run
	MOVD  $0, R5               // how many of them are done
	VMOVI $255, V31.B16

line:
	VMOVI $255, V0.B16
	VMOVI $255, V1.B16
	VMOVI $255, V2.B16
	VMOVI $255, V3.B16
	MOVD  R2, R6
	MOVD  R3, R7

source:
	MOVD.P 24(R6), R8
	ADD    R5, R8
	VLD1   (R8), [V4.B16, V5.B16, V6.B16, V7.B16]
	VAND   V4.B16, V0.B16, V0.B16
	VAND   V5.B16, V1.B16, V1.B16
	VAND   V6.B16, V2.B16, V2.B16
	VAND   V7.B16, V3.B16, V3.B16
	SUB    $1, R7
	CBNZ   R7, source

	ADD  R5, R0, R8
	ADD  $64, R5
	CBNZ R4, reverse
	VEOR V31.B16, V0.B16, V4.B16
	VEOR V31.B16, V1.B16, V5.B16
	VEOR V31.B16, V2.B16, V6.B16
	VEOR V31.B16, V3.B16, V7.B16
	B    mark

reverse:
	SUB  R5, R1, R8
	ADD  R0, R8
	REVERSE(V0)
	REVERSE(V1)
	REVERSE(V2)
	REVERSE(V3)
	VEOR V31.B16, V3.B16, V4.B16
	VEOR V31.B16, V2.B16, V5.B16
	VEOR V31.B16, V1.B16, V6.B16
	VEOR V31.B16, V0.B16, V7.B16

mark:
	VLD1 (R8), [V0.B16, V1.B16, V2.B16, V3.B16]
	VORR V4.B16, V0.B16, V0.B16
	VORR V5.B16, V1.B16, V1.B16
	VORR V6.B16, V2.B16, V2.B16
	VORR V7.B16, V3.B16, V3.B16
	VST1 [V0.B16, V1.B16, V2.B16, V3.B16], (R8)
	CMP  R1, R5
	BLO  line
	RET
