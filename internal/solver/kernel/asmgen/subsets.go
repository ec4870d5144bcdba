//go:build asmgen

package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// Where the fields of Subsets are, in bytes, after its moves. The test against the twin fails if they move.
const (
	carryField       = 16 * 2 * 16
	stuckWinsField   = carryField + 9*8
	stuckPassesField = stuckWinsField + 8
)

// subsets emits the twin of solveGo.
func subsets(w width) {
	const line, quad = 64, 4
	build.TEXT("subsets"+w.name, build.NOSPLIT, "func(s *byte, dst, afterPass *uint64, column, stride, lines int, outer, flipped uint64)")
	s, dst, afterPass, column := param("s"), param("dst"), param("afterPass"), param("column")
	flipped, left := param("flipped"), build.GP64()
	build.ADDQ(column, dst)
	build.ADDQ(column, afterPass)
	build.XORQ(left, left)
	stuckWins, stuckPasses := w.vector(), w.vector()
	build.VPBROADCASTQ(operand.Mem{Base: s, Disp: stuckWinsField}, stuckWins)
	build.VPBROADCASTQ(operand.Mem{Base: s, Disp: stuckPassesField}, stuckPasses)

	// move finds a square's quadMove, and uses the square up. It returns where that is an A, and what taking it leaves.
	move := func(square reg.Register) (isA, leaves operand.Mem) {
		masks := build.GP64()
		build.BTQ(square, flipped)
		build.ADCQ(square, square)
		build.ADDQ(square, square)
		build.MOVQ(word(s, square), masks)
		build.MOVQ(word(s, square).Offset(8), square)
		return operand.Mem{Base: masks, Index: column, Scale: 1}, operand.Mem{Base: dst, Index: square, Scale: 1}
	}
	var wins, able [quad]reg.VecVirtual
	take := func(i int, isA operand.Mem, opponentWins operand.Op) {
		takeable := w.vector()
		w.load(isA.Offset(i*line), takeable)
		w.orAndNot(opponentWins, takeable, wins[i])
		w.or(takeable, able[i], able[i])
	}

	build.Label("quad")
	for i := range quad {
		wins[i], able[i] = w.vector(), w.vector()
		w.xor(stuckWins, stuckWins, wins[i])
		w.xor(stuckWins, stuckWins, able[i])
	}
	squares := param("outer")
	build.ORQ(left, squares)
	build.JZ(operand.LabelRef("finish"))

	build.Label("square")
	square := build.GP64()
	build.TZCNTQ(squares, square)
	isA, leaves := move(square)
	for i := range quad {
		take(i, isA, leaves.Offset(i*line))
	}
	build.BLSRQ(squares, squares)
	build.JNZ(operand.LabelRef("square"))

	build.Label("finish")
	var within [2]operand.Mem // the masks of squares 0 and 1, whose moves stay in the quad
	for v := range within {
		build.MOVQ(operand.U32(v), square)
		within[v], _ = move(square)
	}
	for i := range quad {
		for v, isA := range within {
			if i>>v&1 == 1 {
				take(i, isA, wins[i^1<<v])
			}
		}
		w.orAndNot(able[i], stuckWins, wins[i])
		w.or(stuckPasses, able[i], able[i])
		w.orAndNot(operand.Mem{Base: afterPass, Disp: i * line}, able[i], wins[i])
		w.load(wins[i], operand.Mem{Base: dst, Disp: i * line})
	}

	build.ADDQ(operand.Imm(quad), left)
	build.CMPQ(left, param("lines"))
	build.JAE(operand.LabelRef("done"))
	build.ADDQ(param("stride"), afterPass)
	build.ADDQ(operand.U32(quad*line), dst)
	build.TZCNTQ(left, square)
	build.XORQ(word(s, square).Offset(carryField), flipped)
	build.JMP(operand.LabelRef("quad"))
	build.Label("done")
	finish()
}
