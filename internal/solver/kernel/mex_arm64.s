// The twin of mexGo in NEON. A row is four registers, and its sets of values are sixteen.

#include "go_asm.h"
#include "textflag.h"

// READ looks up row R4 of the view at R8, into four registers.
#define READ(a, b, c, d) \
	ADD   R4<<2, R8, R9                            \
	MOVWU view_rows(R9), R9                        \
	MOVWU view_first(R8), R10                      \
	EOR   R10, R9                                  \
	AND   $63, R9, R10                             \
	VDUP  R10, V26.B16                             \
	EOR   R10, R9                                  \
	MOVD  view_values(R8), R10                     \
	ADD   R10, R9                                  \
	VLD1  (R9), [V27.B16, V28.B16, V29.B16, V30.B16] \
	VLD1  (R8), [a, b, c, d]                       \
	LOOK_UP(a)                                     \
	LOOK_UP(b)                                     \
	LOOK_UP(c)                                     \
	LOOK_UP(d)

#define LOOK_UP(v) \
	VEOR V26.B16, v, v \
	VTBL v, [V27.B16, V28.B16, V29.B16, V30.B16], v

// REACH adds the values a ^ b | closed to four planes. An index past a table gives 0.
#define REACH(a, b, closed, p0, p1, p2, p3) \
	VEOR b, a, a          \
	VORR closed, a, a     \
	VTBL a, [V24.B16], b  \
	VORR b, p0, p0        \
	VTBL a, [V25.B16], b  \
	VORR b, p1, p1        \
	VEOR V31.B16, a, a    \
	VTBL a, [V24.B16], b  \
	VORR b, p2, p2        \
	VTBL a, [V25.B16], b  \
	VORR b, p3, p3

// FIRST_CLEAR turns each byte of a plane into its first clear bit, or 32.
#define FIRST_CLEAR(p) \
	VUSHR $4, p, V26.B16              \
	VAND  V29.B16, p, p               \
	VTBL  p, [V27.B16], p             \
	VTBL  V26.B16, [V28.B16], V26.B16 \
	VUMIN V26.B16, p, p

#define BEFORE(p, least) \
	FIRST_CLEAR(p)              \
	VADD  V30.B16, least, least \
	VUMIN p, least, least

// LEAST stores the least value that is in none of four planes.
#define LEAST(p0, p1, p2, p3) \
	FIRST_CLEAR(p3) \
	BEFORE(p2, p3)  \
	BEFORE(p1, p3)  \
	BEFORE(p0, p3)  \
	VST1.P [p3], 16(R0)

#define CLEAR(p0, p1, p2, p3) \
	VMOVI $0, p0 \
	VMOVI $0, p1 \
	VMOVI $0, p2 \
	VMOVI $0, p3

// func mexNEON(dst *uint8, rows uint64, options []*option, tables *[4][lane]uint8)
TEXT ·mexNEON(SB), NOSPLIT, $0-48
	MOVD   dst+0(FP), R0
	MOVD   rows+8(FP), R1
	MOVD   options_base+16(FP), R2
	MOVD   options_len+24(FP), R3
	MOVD   tables+40(FP), R11
	VLD1.P 32(R11), [V24.B16, V25.B16]
	VMOVI  $16, V31.B16
	MOVD   ZR, R4

row:
	CLEAR(V0.B16, V1.B16, V2.B16, V3.B16)
	CLEAR(V4.B16, V5.B16, V6.B16, V7.B16)
	CLEAR(V8.B16, V9.B16, V10.B16, V11.B16)
	CLEAR(V12.B16, V13.B16, V14.B16, V15.B16)
	MOVD R2, R5
	MOVD R3, R6

next:
	CBZ    R6, least
	SUB    $1, R6
	MOVD.P 8(R5), R7
	MOVD   option_rows(R7), R8
	LSR    R4, R8
	TBZ    $0, R8, next
	ADD    $option_views, R7, R8
	READ(V16.B16, V17.B16, V18.B16, V19.B16)
	ADD    $view__size, R8
	READ(V20.B16, V21.B16, V22.B16, V23.B16)
	ADD    $option_closed, R7
	VLD1   (R7), [V27.B16, V28.B16, V29.B16, V30.B16]
	REACH(V16.B16, V20.B16, V27.B16, V0.B16, V1.B16, V2.B16, V3.B16)
	REACH(V17.B16, V21.B16, V28.B16, V4.B16, V5.B16, V6.B16, V7.B16)
	REACH(V18.B16, V22.B16, V29.B16, V8.B16, V9.B16, V10.B16, V11.B16)
	REACH(V19.B16, V23.B16, V30.B16, V12.B16, V13.B16, V14.B16, V15.B16)
	B      next

least:
	VLD1  (R11), [V27.B16, V28.B16]
	VMOVI $15, V29.B16
	VMOVI $8, V30.B16
	LEAST(V0.B16, V1.B16, V2.B16, V3.B16)
	LEAST(V4.B16, V5.B16, V6.B16, V7.B16)
	LEAST(V8.B16, V9.B16, V10.B16, V11.B16)
	LEAST(V12.B16, V13.B16, V14.B16, V15.B16)
	ADD   $1, R4
	CMP   R1, R4
	BLO   row
	RET
