//go:build asmgen

// Asmgen writes the kernel's steps for AVX2 and AVX-512. Their portable twins say what they do.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func main() {
	gather()
	scatter()
	exchange()
	for _, w := range widths {
		reply(w)
		subsets(w)
	}
	pass()
	mexes()
	build.Generate()
}

func param(name string) reg.Register { return build.Load(build.Param(name), build.GP64()) }

func word(base, index reg.Register) operand.Mem {
	return operand.Mem{Base: base, Index: index, Scale: 8}
}

// xored returns a word's address with some bits of its index inverted.
func xored(at operand.Mem, bits reg.Register) operand.Mem {
	index := build.GP64()
	build.MOVQ(at.Index, index)
	build.XORQ(bits, index)
	return word(at.Base, index)
}

// broadcast returns a vector with a register's value in each word.
func broadcast(value reg.Register) reg.VecVirtual {
	v := build.YMM()
	build.VMOVQ(value, v.AsX())
	build.VPBROADCASTQ(v.AsX(), v)
	return v
}

func finish() {
	build.VZEROUPPER()
	build.RET()
}

// table emits some constant bytes.
func table(name string, size int, entry func(i int) int) operand.Mem {
	data := build.GLOBL(name, build.RODATA|build.NOPTR)
	for first := 0; first < size; first += 8 {
		var word uint64
		for i := range 8 {
			word |= uint64(entry(first+i)) << (8 * i)
		}
		build.DATA(first, operand.U64(word))
	}
	return data
}

// aheadOf returns the address to prefetch, which keeps pace with src.
func aheadOf(src operand.Mem) operand.Mem {
	base := param("ahead")
	build.ADDQ(src.Base, base)
	return word(base, src.Index)
}

// advance emits a walk's step, after the given number of visits.
func advance(dst, src operand.Mem, carry, visits reg.Register) {
	bit := build.GP64()
	build.TZCNTQ(visits, bit)
	build.ADDQ(bit, bit)
	build.XORQ(word(carry, bit), dst.Index)
	build.XORQ(word(carry, bit).Offset(8), src.Index)
}

// walk emits the loop over a walk's lines.
func walk(visit func(dst, src operand.Mem)) {
	dst, src := word(param("dst"), param("dstAt")), word(param("src"), param("srcAt"))
	carry, lines, ahead, visits := param("carry"), param("lines"), aheadOf(src), build.GP64()
	build.XORQ(visits, visits)
	build.Label("line")
	build.PREFETCHT1(ahead)
	visit(dst, src)
	build.INCQ(visits)
	advance(dst, src, carry, visits)
	build.CMPQ(visits, lines)
	build.JB(operand.LabelRef("line"))
	finish()
}

func gather() {
	build.TEXT("gatherAVX2", build.NOSPLIT, "func(dst, src *uint64, dstAt, srcAt uint64, carry *uint64, lines uint64, ahead uintptr)")
	walk(func(dst, src operand.Mem) {
		for _, half := range []int{0, 32} {
			v := build.YMM()
			build.VMOVDQU(src.Offset(half), v)
			build.VMOVDQU(v, dst.Offset(half))
		}
	})
}

func scatter() {
	build.TEXT("scatterAVX2", build.NOSPLIT,
		"func(dst, src *uint64, dstAt, srcAt uint64, carry *uint64, lines uint64, ahead uintptr, pair, negate uint64)")
	pair, negate := param("pair"), broadcast(param("negate"))
	walk(func(dst, src operand.Mem) {
		for i, from := range []operand.Mem{src, xored(src, pair)} {
			v := build.YMM()
			build.VPXOR(from, negate, v)
			build.VPOR(dst.Offset(32*i), v, v)
			build.VMOVDQU(v, dst.Offset(32*i))
		}
	})
}

func exchange() {
	build.TEXT("exchangeAVX2", build.NOSPLIT, "func(a, b *uint64, u, v, skip, words, level, mask uint64)")
	pairs := [][2]reg.Register{{param("a"), param("b")}}
	for _, name := range []string{"u", "v"} {
		further := param(name)
		for _, pair := range pairs {
			a, b := build.GP64(), build.GP64()
			build.LEAQ(word(pair[0], further), a)
			build.LEAQ(word(pair[1], further), b)
			pairs = append(pairs, [2]reg.Register{a, b})
		}
	}
	level, distance := param("level"), build.GP64()
	build.XORQ(distance, distance)
	build.BTSQ(level, distance)
	shift, mask := broadcast(distance), broadcast(param("mask"))

	// loop emits a pass over the block, in which mix turns a and b into the vectors that it returns.
	loop := func(name string, mix func(a, b reg.VecVirtual) (_, _ reg.VecVirtual)) {
		build.Label(name)
		skip, words, at := param("skip"), param("words"), build.GP64()
		build.XORQ(at, at)
		build.Label(name + "Loop")
		for _, pair := range pairs {
			a, b := build.YMM(), build.YMM()
			build.VMOVDQU(word(pair[0], at), a)
			build.VMOVDQU(word(pair[1], at), b)
			a, b = mix(a, b)
			build.VMOVDQU(a, word(pair[0], at))
			build.VMOVDQU(b, word(pair[1], at))
		}
		build.LEAQ(operand.Mem{Base: at, Index: skip, Scale: 1, Disp: 4}, at)
		build.ANDNQ(at, skip, at)
		build.CMPQ(at, words)
		build.JB(operand.LabelRef(name + "Loop"))
		finish()
	}
	build.CMPQ(level, operand.Imm(6))
	build.JE(operand.LabelRef("acrossWords"))
	build.JA(operand.LabelRef("acrossLanes"))
	loop("withinWords", func(a, b reg.VecVirtual) (_, _ reg.VecVirtual) {
		delta := build.YMM()
		build.VPSRLVQ(shift, a, delta)
		build.VPXOR(b, delta, delta)
		build.VPAND(mask, delta, delta)
		build.VPXOR(delta, b, b)
		build.VPSLLVQ(shift, delta, delta)
		build.VPXOR(delta, a, a)
		return a, b
	})
	loop("acrossWords", func(a, b reg.VecVirtual) (_, _ reg.VecVirtual) {
		low := build.YMM()
		build.VPUNPCKLQDQ(b, a, low)
		build.VPUNPCKHQDQ(b, a, b)
		return low, b
	})
	loop("acrossLanes", func(a, b reg.VecVirtual) (_, _ reg.VecVirtual) {
		low := build.YMM()
		build.VPERM2I128(operand.Imm(0x20), b, a, low)
		build.VPERM2I128(operand.Imm(0x31), b, a, b)
		return low, b
	})
}
