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
	load         func(operand.Op, operand.Op)
	spread       func(operand.Mem, reg.VecVirtual) // 16 bytes to every lane
	and, or, xor func(a, b, to operand.Op)
	reverseLanes func(reg.VecVirtual)
}

func replies() {
	reply(width{
		"AVX2", 32, build.YMM,
		func(from, to operand.Op) { build.VMOVDQU(from, to) },
		func(from operand.Mem, to reg.VecVirtual) { build.VBROADCASTI128(from, to) },
		build.VPAND, build.VPOR, build.VPXOR,
		func(v reg.VecVirtual) { build.VPERMQ(operand.Imm(0x4e), v, v) },
	})
	reply(width{
		"AVX512", 64, build.ZMM,
		func(from, to operand.Op) { build.VMOVDQU64(from, to) },
		func(from operand.Mem, to reg.VecVirtual) { build.VBROADCASTI32X4(from, to) },
		func(a, b, to operand.Op) { build.VPANDQ(a, b, to) },
		func(a, b, to operand.Op) { build.VPORQ(a, b, to) },
		func(a, b, to operand.Op) { build.VPXORQ(a, b, to) },
		func(v reg.VecVirtual) { build.VSHUFI64X2(operand.Imm(0x1b), v, v, v) },
	})
}

// reply emits the twin of replyGo, which takes a line at a time.
func reply(w width) {
	const line, sliceBytes = 64, 24
	build.TEXT("reply"+w.name, build.NOSPLIT, "func(dst []uint64, from [][]uint64, reversed bool, shuffles *[3][16]byte)")
	dst, words := build.Load(build.Param("dst").Base(), build.GP64()), build.Load(build.Param("dst").Len(), build.GP64())
	first, end := build.Load(build.Param("from").Base(), build.GP64()), build.Load(build.Param("from").Len(), build.GP64())
	build.IMUL3Q(operand.Imm(sliceBytes), end, end)
	build.ADDQ(first, end)
	constant := func(word uint64) reg.VecVirtual {
		r, v := build.GP64(), w.vector()
		build.MOVQ(operand.U64(word), r)
		build.VMOVQ(r, v.AsX())
		build.VPBROADCASTQ(v.AsX(), v)
		return v
	}
	ones, at := constant(1<<64-1), build.GP64()
	build.XORQ(at, at)

	// loop emits a pass over the sources. It gives mark each vector of a line, ANDed over them all.
	loop := func(name string, mark func(v reg.VecVirtual, offset int)) {
		build.Label(name)
		source, base, all := build.GP64(), build.GP64(), make([]reg.VecVirtual, line/w.bytes)
		build.MOVQ(first, source)
		for i := range all {
			all[i] = w.vector()
			w.load(ones, all[i])
		}
		build.Label(name + "Source")
		build.MOVQ(operand.Mem{Base: source}, base)
		for i, v := range all {
			w.and(word(base, at).Offset(i*w.bytes), v, v)
		}
		build.ADDQ(operand.Imm(sliceBytes), source)
		build.CMPQ(source, end)
		build.JB(operand.LabelRef(name + "Source"))
		for i, v := range all {
			w.xor(ones, v, v)
			mark(v, i*w.bytes)
		}
		build.ADDQ(operand.Imm(line/8), at)
		build.CMPQ(at, words)
		build.JB(operand.LabelRef(name))
		finish()
	}
	add := func(v reg.VecVirtual, to operand.Mem) {
		w.or(to, v, v)
		w.load(v, to)
	}

	reversed := build.Load(build.Param("reversed"), build.GP8())
	build.TESTB(reversed, reversed)
	build.JNZ(operand.LabelRef("reversed"))
	loop("forwards", func(v reg.VecVirtual, offset int) { add(v, word(dst, at).Offset(offset)) })

	build.Label("reversed")
	var shuffles [3]reg.VecVirtual
	table, nibbles := param("shuffles"), constant(0x0f0f0f0f0f0f0f0f)
	for i := range shuffles {
		shuffles[i] = w.vector()
		w.spread(operand.Mem{Base: table, Disp: 16 * i}, shuffles[i])
	}
	build.LEAQ(word(dst, words), dst)
	loop("backwards", func(v reg.VecVirtual, _ int) {
		high := w.vector()
		w.reverseLanes(v)
		build.VPSHUFB(shuffles[0], v, v)
		build.VPSRLW(operand.Imm(4), v, high)
		w.and(nibbles, v, v)
		w.and(nibbles, high, high)
		build.VPSHUFB(v, shuffles[1], v)
		build.VPSHUFB(high, shuffles[2], high)
		w.or(high, v, v)
		build.SUBQ(operand.Imm(uint64(w.bytes)), dst)
		add(v, operand.Mem{Base: dst})
	})
}
