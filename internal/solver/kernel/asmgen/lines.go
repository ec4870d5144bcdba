//go:build asmgen

package main

import (
	"fmt"
	"math/bits"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The truth table of VPTERNLOGQ is an expression in these: its last operand, which it overwrites,
// the one before, and the one before that.
const ternA, ternB, ternC = 0xf0, 0xcc, 0xaa

func broadcastWide(value reg.Register) reg.VecVirtual {
	v := build.ZMM()
	build.VPBROADCASTQ(value, v)
	return v
}

func loadWide(from operand.Op) reg.VecVirtual {
	v := build.ZMM()
	build.VMOVDQU64(from, v)
	return v
}

// A level holds the fields of the kernel's type of that name.
type level struct{ set, bytes, bits reg.VecVirtual }

func loadLevel(i int) level {
	at := operand.Mem{Base: build.GP64()}
	build.MOVQ(operand.Mem{Base: param("levels"), Disp: 8 * i}, at.Base)
	return level{loadWide(at), loadWide(at.Offset(64)), loadWide(at.Offset(128))}
}

// swapped returns a line with the level inverted.
func (l level) swapped(line reg.VecVirtual) reg.VecVirtual {
	v := build.ZMM()
	build.VPERMB(line, l.bytes, v)
	build.VGF2P8AFFINEQB(operand.Imm(0), l.bits, v, v)
	return v
}

// exchange swaps the half of a that has the level set with the half of b that has it clear.
func (l level) exchange(a, b reg.VecVirtual) {
	const takeWhereSet, takeWhereClear = ternB&ternC | ternA&^ternB, ternA&ternB | ternC&^ternB
	moving := loadWide(b)
	build.VPTERNLOGQ(operand.Imm(takeWhereSet), a, l.set, moving)
	moving = l.swapped(moving)
	build.VPTERNLOGQ(operand.Imm(takeWhereSet), moving, l.set, a)
	build.VPTERNLOGQ(operand.Imm(takeWhereClear), moving, l.set, b)
}

// loadShuffle returns a function that emits the shuffle of a line.
func loadShuffle(places operand.Mem, shuffle reg.Register) func(line reg.VecVirtual) {
	identity := build.GP64()
	build.MOVQ(operand.U64(0x8040201008040201), identity)
	transpose := broadcastWide(identity)
	var permutations [3]reg.VecVirtual
	for i := range permutations {
		permutations[i] = loadWide(places)
		build.VGF2P8AFFINEQB_BCST(operand.Imm(0), operand.Mem{Base: shuffle, Disp: 8 * i}, permutations[i], permutations[i])
	}
	return func(line reg.VecVirtual) {
		for i, permutation := range permutations {
			if i > 0 {
				build.VGF2P8AFFINEQB(operand.Imm(0), line, transpose, line)
			}
			build.VPERMB(line, permutation, line)
		}
	}
}

// pass emits a loop for each number of exchanges. lines_amd64.go says what they do.
func pass() {
	places := table("places", 64, func(i int) int { return 64 + i })
	build.TEXT("passAVX512", build.NOSPLIT, "func(dst, src *uint64, dstAt, srcAt uint64, carry *uint64, lines uint64, ahead uintptr, "+
		"exchanges uint64, levels, shuffle *uint64, output, negate, pair uint64)")
	dst, src := word(param("dst"), param("dstAt")), word(param("src"), param("srcAt"))
	ahead, carry, pair, output := aheadOf(src), operand.Mem{Base: param("carry")}, param("pair"), param("output")
	negate, shuffles := broadcastWide(param("negate")), param("shuffle")
	shuffle := loadShuffle(places, shuffles)
	build.MOVQ(operand.Mem{Base: shuffles}, shuffles)

	const merge, widen = 1, 2
	taken := level{loadWide(negate), loadWide(negate), loadWide(negate)} // unused, unless widening
	build.CMPQ(output, operand.Imm(widen))
	build.JNE(operand.LabelRef("start"))
	loaded := loadLevel(3)
	build.VPXORQ(loaded.set, negate, taken.set)
	build.VMOVDQU64(loaded.bytes, taken.bytes)
	build.VMOVDQU64(loaded.bits, taken.bits)
	build.Label("start")

	end, visits := param("lines"), build.GP64()
	build.XORQ(visits, visits)
	var levels []level
	for exchanges := range 4 {
		label := func(name string) string { return fmt.Sprint(name, exchanges) }
		if exchanges > 0 {
			levels = append(levels, loadLevel(exchanges-1))
		}
		if exchanges < 3 {
			build.CMPQ(param("exchanges"), operand.Imm(uint64(exchanges)))
			build.JNE(operand.LabelRef(label("over")))
		}
		lines := make([]reg.VecVirtual, 1<<exchanges)
		// each visits the lines in one table. The offset of its part of a carry is given.
		each := func(at operand.Mem, part int, visit func(i int)) {
			for i := range lines {
				if i > 0 {
					build.XORQ(carry.Offset(16*bits.TrailingZeros(uint(i))+part), at.Index)
				}
				visit(i)
			}
		}
		build.Label(label("load"))
		each(src, 8, func(i int) {
			build.PREFETCHT1(ahead)
			lines[i] = loadWide(src)
		})
		build.TESTQ(shuffles, shuffles)
		build.JZ(operand.LabelRef(label("exchange")))
		for _, line := range lines {
			shuffle(line)
		}
		build.Label(label("exchange"))
		for bit, l := range levels {
			for i := range lines {
				if i>>bit&1 == 0 {
					l.exchange(lines[i], lines[i|1<<bit])
				}
			}
		}
		build.CMPQ(output, operand.Imm(merge))
		build.JE(operand.LabelRef(label("merge")))
		build.JA(operand.LabelRef(label("widen")))
		each(dst, 0, func(i int) { build.VMOVDQU64(lines[i], dst) })
		build.JMP(operand.LabelRef(label("next")))

		build.Label(label("widen"))
		each(dst, 0, func(i int) {
			halves, to := []reg.VecVirtual{lines[i], taken.swapped(lines[i])}, []operand.Mem{dst, xored(dst, pair)}
			for j, half := range halves {
				build.VPTERNLOGQ(operand.Imm(ternC|ternB&^ternA), to[j], taken.set, half)
				build.VMOVDQU64(half, to[j])
			}
		})
		build.JMP(operand.LabelRef(label("next")))

		build.Label(label("merge"))
		each(dst, 0, func(i int) {
			build.VPTERNLOGQ(operand.Imm(ternC|(ternB^ternA)), dst, negate, lines[i])
			build.VMOVDQU64(lines[i], dst)
		})

		build.Label(label("next"))
		build.ADDQ(operand.Imm(uint64(len(lines))), visits)
		advance(dst, src, carry.Base, visits)
		build.CMPQ(visits, end)
		build.JB(operand.LabelRef(label("load")))
		finish()
		if exchanges < 3 {
			build.Label(label("over"))
		}
	}
}
