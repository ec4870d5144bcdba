//go:build asmgen

package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A width is what differs between the vectors of AVX2 and AVX-512. Operands are in Go's order.
type width struct {
	name         string
	bytes        int
	vector       func() reg.VecVirtual
	load         func(from, to operand.Op)
	spread       func(operand.Mem, reg.VecVirtual) // 16 bytes to every lane
	and, or, xor func(a, b, to operand.Op)
	orAndNot     func(a, b, to operand.Op) // to |= b &^ a
	reverseLanes func(reg.VecVirtual)
}

var widths = []width{
	{
		name: "AVX2", bytes: 32, vector: build.YMM,
		load:   func(from, to operand.Op) { build.VMOVDQU(from, to) },
		spread: func(from operand.Mem, to reg.VecVirtual) { build.VBROADCASTI128(from, to) },
		and:    build.VPAND, or: build.VPOR, xor: build.VPXOR,
		orAndNot: func(a, b, to operand.Op) {
			v := build.YMM()
			build.VMOVDQU(a, v)
			build.VPANDN(b, v, v)
			build.VPOR(v, to, to)
		},
		reverseLanes: func(v reg.VecVirtual) { build.VPERMQ(operand.Imm(0x4e), v, v) },
	},
	{
		name: "AVX512", bytes: 64, vector: build.ZMM,
		load:         func(from, to operand.Op) { build.VMOVDQU64(from, to) },
		spread:       func(from operand.Mem, to reg.VecVirtual) { build.VBROADCASTI32X4(from, to) },
		and:          func(a, b, to operand.Op) { build.VPANDQ(a, b, to) },
		or:           func(a, b, to operand.Op) { build.VPORQ(a, b, to) },
		xor:          func(a, b, to operand.Op) { build.VPXORQ(a, b, to) },
		orAndNot:     func(a, b, to operand.Op) { build.VPTERNLOGQ(operand.Imm(0xf4), a, b, to) },
		reverseLanes: func(v reg.VecVirtual) { build.VSHUFI64X2(operand.Imm(0x1b), v, v, v) },
	},
}
