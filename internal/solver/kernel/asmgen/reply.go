//go:build asmgen

package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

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
