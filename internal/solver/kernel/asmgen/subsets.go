//go:build asmgen

package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// Where the fields of Subsets are, in bytes. A test holds them to the type.
const (
	backField        = 32 * 2 * 64
	carryField       = backField + 32*8
	stuckWinsField   = carryField + 10*8
	stuckPassesField = stuckWinsField + 8
)

// subsets emits the twin of solveGo.
func subsets(w width) {
	const line = 64
	build.TEXT("subsets"+w.name, build.NOSPLIT, "func(s *byte, dst, afterPass *uint64, stride, lines int, outer, flipped uint64)")
	s, dst, afterPass := param("s"), param("dst"), param("afterPass")
	stride, lines, outer, flipped := param("stride"), param("lines"), param("outer"), param("flipped")
	stuckWins, stuckPasses := w.vector(), w.vector()
	build.VPBROADCASTQ(operand.Mem{Base: s, Disp: stuckWinsField}, stuckWins)
	build.VPBROADCASTQ(operand.Mem{Base: s, Disp: stuckPassesField}, stuckPasses)
	left, squares := build.GP64(), build.GP64()
	build.XORQ(left, left)

	build.Label("line")
	var wins, able []reg.VecVirtual
	for range line / w.bytes {
		wins, able = append(wins, w.vector()), append(able, w.vector())
	}
	for i := range wins {
		w.xor(stuckWins, stuckWins, wins[i])
		w.xor(stuckWins, stuckWins, able[i])
	}
	build.MOVQ(left, squares)
	build.ORQ(outer, squares)
	build.JZ(operand.LabelRef("finish"))

	build.Label("square")
	v, back := build.GP64(), build.GP64()
	build.TZCNTQ(squares, v)
	build.IMUL3Q(operand.I8(-line), word(s, v).Offset(backField), back)
	build.BTQ(v, flipped)
	build.ADCQ(v, v)
	build.SHLQ(operand.Imm(6), v)
	for i := range wins {
		takeable := w.vector()
		w.load(operand.Mem{Base: s, Index: v, Scale: 1, Disp: i * w.bytes}, takeable)
		w.orAndNot(operand.Mem{Base: dst, Index: back, Scale: 1, Disp: i * w.bytes}, takeable, wins[i])
		w.or(takeable, able[i], able[i])
	}
	build.BLSRQ(squares, squares)
	build.JNZ(operand.LabelRef("square"))

	build.Label("finish")
	for i := range wins {
		w.orAndNot(able[i], stuckWins, wins[i])
		w.or(stuckPasses, able[i], able[i])
		w.orAndNot(operand.Mem{Base: afterPass, Disp: i * w.bytes}, able[i], wins[i])
		w.load(wins[i], operand.Mem{Base: dst, Disp: i * w.bytes})
	}
	build.ADDQ(stride, afterPass)
	build.ADDQ(operand.Imm(line), dst)
	build.INCQ(left)
	first := build.GP64()
	build.TZCNTQ(left, first)
	build.XORQ(word(s, first).Offset(carryField), flipped)
	build.CMPQ(left, lines)
	build.JB(operand.LabelRef("line"))
	finish()
}
