package rows

import (
	"fmt"
	"iter"
	"math/bits"

	"negative/internal/formats"
	"negative/internal/packed"
	"negative/retro"
)

// Moves makes the rows of moves/: for each board Alice's moves and then Bob's, each in reading order
// and then any pass.
var Moves Table = table[formats.Moves]{
	count: countMoves,
	mostPerBoard: func(s Span) int {
		most := s.Shape.Squares()
		if s.Rules.Impartial() {
			most *= 2
		}
		if _, ok := s.Rules.Pass(); ok {
			most += 2
		}
		return most
	},
	add:    addMoves,
	adopt:  adoptMoves,
	number: func(m *formats.Moves) []int64 { return m.Number },
}

// countMoves counts a move for each square or, under impartial rules, two for each B; and the passes.
func countMoves(s Span) int64 {
	if !s.Rules.Impartial() {
		return s.Boards()*int64(s.Shape.Squares()) + countPasses(s)
	}
	return 2*int64(onesBelow(s.To)-onesBelow(s.From)) + countPasses(s)
}

func countPasses(s Span) (passes int64) {
	for p := retro.Alice; p <= retro.Bob && s.Rules.MayPass(true); p++ {
		passes += s.Boards()
		stuck := uint64(retro.B-s.Rules.Takes(p)) * (1<<s.Shape.Squares() - 1)
		if s.From <= stuck && stuck < s.To && !s.Rules.MayPass(false) {
			passes--
		}
	}
	return passes
}

// onesBelow counts the set bits of all the numbers less than n.
func onesBelow(n uint64) (ones uint64) {
	for half := uint64(1); half < n; half *= 2 {
		ones += n/(2*half)*half + max(n%(2*half), half) - half
	}
	return ones
}

type move struct {
	colouring uint64
	player    retro.Player
	square    int // or retro.Pass
}

// moves yields the chunk's moves with their rows.
func (c *chunk) moves() iter.Seq2[int, move] {
	return func(yield func(int, move) bool) {
		row := 0
		for colouring := c.From; colouring < c.To; colouring++ {
			for p := range retro.Bob + 1 {
				for left := c.takeable(p, colouring); left != 0; row++ {
					square := c.squares - bits.Len64(left)
					if !yield(row, move{colouring, p, square}) {
						return
					}
					left &^= c.bit(square)
				}
				if c.mayPass(p, colouring) {
					if !yield(row, move{colouring, p, retro.Pass}) {
						return
					}
					row++
				}
			}
		}
	}
}

func addMoves(c *chunk, b *formats.Moves) {
	n := int(countMoves(c.Span))
	repeatLabel(&b.Rules, c.Rules.String(), n)
	repeatLabel(&b.ShapeName, c.Shape.Name(), n)
	repeat(&b.Squares, int32(c.squares), n)
	c.addMoveKeys(b, n)
	c.addBoardsAfter(&b.BoardAfter)
	c.addOutcomesAfter(b, n)
	if pass, ok := c.Rules.Pass(); ok {
		c.addRulesAfter(&b.RulesAfter, pass.To, n)
	}
}

func (c *chunk) addMoveKeys(b *formats.Moves, n int) {
	places := c.Shape.Places()
	ids := [...]int32{b.Player.Add(retro.Alice.String()), b.Player.Add(retro.Bob.String())}
	numbers := extend(&b.Number, n)
	players := extend(&b.Player.IDs, n)
	rows := extend(&b.Row, n)
	columns := extend(&b.Column, n)
	for i, m := range c.moves() {
		numbers[i] = int64(1<<c.squares | m.colouring)
		players[i] = ids[m.player]
		rows[i], columns[i] = 0, 0
		if m.square != retro.Pass {
			rows[i] = int32(places[m.square].Row)
			columns[i] = int32(places[m.square].Column)
		}
	}
}

// addRulesAfter names the rules that each pass leads to. The other rows are null.
func (c *chunk) addRulesAfter(column *formats.Labels, after retro.Rules, n int) {
	null := column.Add("")
	changed := column.Add(after.String())
	ids := extend(&column.IDs, n)
	for i, m := range c.moves() {
		ids[i] = null
		if m.square == retro.Pass {
			ids[i] = changed
		}
	}
}

func (c *chunk) addBoardsAfter(column *formats.Texts) {
	s, neighbours := packed.NewSpeller(c.Shape), c.Shape.Neighbours()
	last := len(s.Places) - 1
	for _, m := range c.moves() {
		start := len(column.Data)
		column.Data = append(column.Data, s.Spell(m.colouring)...)
		if after := column.Data[start:]; m.square != retro.Pass {
			after[s.Places[last-m.square]] = '-'
			for _, next := range neighbours[m.square] {
				after[s.Places[last-next]] ^= 'A' ^ 'B'
			}
		}
		column.Ends = append(column.Ends, int32(len(column.Data)))
	}
}

// addOutcomesAfter rests on this: a square leaves the same position whichever colour it had. Alice
// wins by taking it as an A if Bob then loses moving first, and Bob as a B if Alice does.
func (c *chunk) addOutcomesAfter(b *formats.Moves, n int) {
	first := addOutcomeNames(&b.OutcomeAfter)
	ids := extend(&b.OutcomeAfter.IDs, n)
	winning := extend(&b.Winning, n)
	if c.Takes == nil {
		return // a check will adopt the stored ones
	}
	asA, asB := make([]window, c.squares), make([]window, c.squares)
	for square, takes := range c.Takes {
		asA[square], asB[square] = c.recolouredWindows(takes, c.bit(square))
	}
	var passed []retro.Outcome
	if c.AfterPass != nil {
		passed = c.outcomesAfterPass()
	}
	for i, m := range c.moves() {
		var after retro.Outcome
		if m.square == retro.Pass {
			after = passed[m.colouring-c.From]
		} else {
			bit := c.bit(m.square)
			after = retro.OutcomeOf(asB[m.square].at(m.colouring|bit) == 0, asA[m.square].at(m.colouring&^bit) == 0)
		}
		ids[i], winning[i] = first+int32(after), after.WinsSecond(m.player)
	}
}

// recolouredWindows reads the chunk's colourings with one bit cleared, and with it set. It reads the
// whole aligned block that holds the chunk, so both windows are runs, whichever bit it is.
func (c *chunk) recolouredWindows(table Array[uint64], bit uint64) (cleared, set window) {
	varying := uint64(1)<<bits.Len64(c.From^(c.To-1)) - 1
	first, last := c.From&^varying, c.From|varying
	return c.window(table, first&^bit, last&^bit), c.window(table, first|bit, last|bit)
}

// adoptMoves takes the positions left on trust if their outcomes fit that of the board.
func adoptMoves(c *chunk, got, want *formats.Moves) *formats.Difference {
	want.OutcomeAfter.Names = append(want.OutcomeAfter.Names[:0], got.OutcomeAfter.Names...)
	copy(want.OutcomeAfter.IDs, got.OutcomeAfter.IDs)
	copy(want.Winning, got.Winning)
	outcomes, anyWins := c.outcomes(), false
	for row, m := range c.moves() {
		if row == len(got.Winning) {
			break
		}
		o := outcomes[m.colouring-c.From]
		wins := got.Winning[row]
		text := got.OutcomeAfter.At(row)
		anyWins = anyWins || wins
		isLast := m.square == retro.Pass || !c.mayPass(m.player, m.colouring) && c.takeable(m.player, m.colouring)&(c.bit(m.square)-1) == 0
		if (wins || isLast) && anyWins != o.WinsFirst(m.player) {
			return unfit(row, "winning", wins, o)
		}
		after, isOutcome := outcomesByName[text]
		isPossible := after == retro.P || after == retro.N || !c.Rules.After(m.square).Impartial()
		if !isOutcome || !isPossible || after.WinsSecond(m.player) != wins {
			return &formats.Difference{Row: row, Column: "outcome_after", Got: fmt.Sprintf("%q", text),
				Want: fmt.Sprintf("an outcome for which winning is %t", wins)}
		}
		anyWins = anyWins && !isLast
	}
	return nil
}

var outcomesByName = map[string]retro.Outcome{"P": retro.P, "L": retro.L, "R": retro.R, "N": retro.N}
