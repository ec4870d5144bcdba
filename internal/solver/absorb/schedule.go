package absorb

import (
	"slices"

	"negative/internal/solver/kernel"
	"negative/retro"
)

// A schedule is the steps of one run, with the pieces that each must have in memory. As all of it is
// known beforehand, a piece's memory is reused as soon as it has been read for the last time.
type schedule struct {
	*Plan
	steps  []scheduleEntry
	solved []bool // by piece: whether the run solves it, and does not load it
	stamps []int  // by piece: the last step that lists it, counted from 1
}

// A scheduleEntry is work that can be done on all cores at once.
type scheduleEntry struct {
	do     action
	layer  int
	tables []int32 // for compareValues and addMirror
	spans  []span  // for makeMoves
	pieces []int
	work   float64 // in words written
}

type action int

const (
	compareValues action = iota // solve tables of short strips
	makeMoves                   // solve spans of longer ones
	addMirror                   // finish a table of several spans
	yieldLayer                  // hand out the layer's results
	endLayer                    // every piece in memory is whole, and can be saved
	savePieces                  // of a share
)

const (
	spanWords   = 1 << 15 // the share of a large table that one worker takes at a time
	batchPieces = 16      // about how much one step solves
)

// pieceAt returns the piece that holds a word of a table.
func (p *Plan) pieceAt(n int, table int32, word int) int {
	return p.layers[n].firstPiece + (int(table)*kernel.Words(n)+word)>>(p.pieceBits-wordBits)
}

func (p *Plan) allPieces() int { return p.layers[p.Squares()].firstPiece + p.Pieces(p.Squares()) }

// eachResult visits the tables that a layer's results are read from.
func (p *Plan) eachResult(n int, visit func(n int, table int32)) {
	l := &p.layers[n]
	for _, table := range l.asked {
		visit(n, table)
	}
	if l.ring {
		visit(n-1, p.layers[n-1].plain)
	}
	if l.strip {
		visit(n, l.plain)
		if n <= p.takes {
			p.eachChild(n, l.plain, visit)
		}
	}
}

// eachChild visits the tables that a table is solved from.
func (p *Plan) eachChild(n int, table int32, visit func(n int, table int32)) {
	if n <= p.short {
		return
	}
	for k := range near(n) {
		for _, child := range p.childrenOf(n, table, k) {
			visit(n-1-k, child)
		}
	}
	for _, option := range p.layers[n].options[table] {
		visit(n, option)
	}
}

// A goal is what a run is for: to yield some layers, or to save some pieces of one.
type goal struct {
	from, to   int // the layers, both included
	first, end int // the pieces, if there are any, counted within the layer
}

// newSchedule lists the steps that reach a goal. They solve all that it needs and the store lacks.
func (p *Plan) newSchedule(g goal, stored func(piece int) bool) *schedule {
	s := &schedule{Plan: p, solved: make([]bool, p.allPieces()), stamps: make([]int, p.allPieces())}
	s.findMissing(g, stored)
	for n := 1; n <= g.to; n++ {
		s.solveLayer(n)
		if n >= g.from && g.first == g.end {
			s.begin(yieldLayer, n)
			p.eachResult(n, s.holdTable)
		}
		s.begin(endLayer, n)
	}
	for i := g.first; i < g.end; i++ {
		if piece := p.layers[g.to].firstPiece + i; s.solved[piece] {
			s.begin(savePieces, g.to)
			s.hold(piece, piece+1)
		}
	}
	return s
}

// unit returns how many pieces and tables of a layer are solved together. One of the two is 1.
func (p *Plan) unit(n int) (pieces, tables int) {
	return max(kernel.Words(n)/p.pieceWords(), 1), max(p.pieceWords()/kernel.Words(n), 1)
}

func (s *schedule) findMissing(g goal, stored func(piece int) bool) {
	seen := make([]bool, len(s.solved))
	var need func(n int, table int32)
	need = func(n int, table int32) {
		first := s.pieceAt(n, table, 0)
		if seen[first] {
			return
		}
		seen[first] = true
		pieces, tables := s.unit(n)
		missing := false
		for piece := first; piece < first+pieces && !missing; piece++ {
			missing = !stored(piece)
		}
		if !missing {
			return
		}
		for piece := first; piece < first+pieces; piece++ {
			s.solved[piece] = true
		}
		from := int(table) / tables * tables
		for t := from; t < min(from+tables, s.layers[n].tables); t++ {
			s.eachChild(n, int32(t), need)
		}
	}
	for piece := g.first; piece < g.end; piece++ {
		need(g.to, int32(piece*s.pieceWords()/kernel.Words(g.to)))
	}
	for n := g.from; n <= g.to && g.first == g.end; n++ {
		s.eachResult(n, need)
	}
}

func (s *schedule) begin(do action, n int) *scheduleEntry {
	s.steps = append(s.steps, scheduleEntry{do: do, layer: n})
	return &s.steps[len(s.steps)-1]
}

// hold lists a run of pieces in the last step.
func (s *schedule) hold(first, end int) {
	for piece := first; piece < end; piece++ {
		if s.stamps[piece] != len(s.steps) {
			last := &s.steps[len(s.steps)-1]
			s.stamps[piece], last.pieces = len(s.steps), append(last.pieces, piece)
		}
	}
}

func (s *schedule) holdSpan(n int, of span) {
	s.hold(s.pieceAt(n, of.table, of.from), s.pieceAt(n, of.table, of.from+of.words-1)+1)
}

func (s *schedule) holdTable(n int, table int32) { s.holdSpan(n, span{table, 0, kernel.Words(n)}) }

func (s *schedule) missing(n int, tables []int32) []int32 {
	return slices.DeleteFunc(slices.Clone(tables), func(table int32) bool { return !s.solved[s.pieceAt(n, table, 0)] })
}

func (s *schedule) solveLayer(n int) {
	l, words := &s.layers[n], kernel.Words(n)
	// No piece may leave memory before it is whole, and the tables of one are in any waves.
	holdLayer := func() {
		for piece := l.firstPiece; piece < l.firstPiece+s.Pieces(n); piece++ {
			if s.solved[piece] {
				s.hold(piece, piece+1)
			}
		}
	}
	if n <= s.short {
		all := make([]int32, l.tables)
		for i := range all {
			all[i] = int32(i)
		}
		if tables := s.missing(n, all); len(tables) > 0 {
			step := s.begin(compareValues, n)
			step.tables, step.work = tables, float64(len(tables)*words)
			holdLayer()
		}
	}
	for _, wave := range l.waves {
		wave = s.missing(n, wave)
		if words > s.pieceWords() {
			for _, table := range wave {
				s.solveLarge(n, table)
			}
			continue
		}
		for batch := range slices.Chunk(wave, batchPieces*s.pieceWords()/words) {
			step := s.begin(makeMoves, n)
			holdLayer()
			for _, table := range batch {
				step.spans, step.work = append(step.spans, span{table, 0, words}), step.work+float64(words)
				s.eachChild(n, table, s.holdTable)
			}
		}
	}
}

// solveLarge lists the steps for a table of several pieces. Each holds only what it reads, so the
// table grows into the memory that its children leave.
func (s *schedule) solveLarge(n int, table int32) {
	words := kernel.Words(n)
	size, each := min(words, batchPieces*s.pieceWords()), min(spanWords, s.pieceWords())
	for done := size; done <= words; done += size {
		// It starts from the end at which Alice has the first square, which spends the largest child.
		from, begun := done-size, span{table, 0, done}
		if s.rules.Takes(retro.Alice) == retro.B {
			from, begun.from = words-done, words-done
		}
		step := s.begin(makeMoves, n)
		for at := from; at < from+size; at += each {
			step.spans = append(step.spans, span{table, at, each})
		}
		step.work = float64(size) / 2
		s.holdSpan(n, begun)
		for k := range near(n) {
			for _, child := range s.moves(n, k, span{table, from, size}) {
				s.holdSpan(n-1-k, child)
			}
		}
		for _, option := range s.layers[n].options[table] {
			s.holdSpan(n, s.forBob(n, span{option, from, size}))
		}
	}
	step := s.begin(addMirror, n)
	step.tables, step.work = []int32{table}, float64(words)/2
	s.holdTable(n, table)
}
