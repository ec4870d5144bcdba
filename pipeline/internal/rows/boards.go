package rows

import (
	"negative/internal/formats"
	"negative/internal/packed"
	"negative/internal/symmetry"
	"negative/retro"
)

// Boards makes the rows of boards/.
var Boards Table = table[formats.Boards]{
	count:        Span.Boards,
	mostPerBoard: onePerBoard,
	add:          addBoards,
	adopt:        adoptBoards,
	number:       func(b *formats.Boards) []int64 { return b.Number },
}

func addBoards(c *chunk, b *formats.Boards) {
	n := c.boards()
	repeatLabel(&b.Rules, c.Rules.String(), n)
	repeatLabel(&b.ShapeName, c.Shape.Name(), n)
	repeatLabel(&b.Family, c.Shape.Family().String(), n)
	repeat(&b.Height, int32(c.Shape.Height()), n)
	repeat(&b.Width, int32(c.Shape.Width()), n)
	repeat(&b.Squares, int32(c.squares), n)
	c.addNumbers(&b.Number)
	c.addTexts(&b.Board)
	c.addLowest(&b.Lowest)
	c.addOutcomes(b)
	c.addWinningMoves(b)
	if _, ok := c.Rules.Pass(); ok {
		c.addWinningPasses(b)
	}
}

func (c *chunk) addTexts(column *formats.Texts) {
	s := packed.NewSpeller(c.Shape)
	end := len(column.Data)
	extend(&column.Data, len(s.Spell(c.From))*c.boards())
	ends := extend(&column.Ends, c.boards())
	for i := range ends {
		end += copy(column.Data[end:], s.Spell(c.From+uint64(i)))
		ends[i] = int32(end)
	}
}

func (c *chunk) addLowest(column *[]bool) {
	lowest, rows := symmetry.LowestTest(c.Shape), extend(column, c.boards())
	for i := range rows {
		rows[i] = lowest(c.From + uint64(i))
	}
}

func (c *chunk) addOutcomes(b *formats.Boards) {
	n, first := c.boards(), addOutcomeNames(&b.Outcome)
	ids := extend(&b.Outcome.IDs, n)
	winsFirst := extend(&b.AliceWinsFirst, n)
	winsSecond := extend(&b.AliceWinsSecond, n)
	for i, o := range c.outcomes() {
		ids[i] = first + int32(o)
		winsFirst[i] = o.WinsFirst(retro.Alice)
		winsSecond[i] = o.WinsSecond(retro.Alice)
	}
}

// addWinningMoves turns Takes, a row of bits for each square, into a word of squares for each board.
func (c *chunk) addWinningMoves(b *formats.Boards) {
	alice := extend(&b.AliceMoves, c.boards())
	bob := extend(&b.BobMoves, c.boards())
	planes := make([]window, len(c.Takes))
	for square, takes := range c.Takes {
		planes[c.squares-1-square] = c.window(takes, c.From, c.To-1)
	}
	var wins [64]uint64
	forAlice, forBob := c.takeable(retro.Alice, 0), c.takeable(retro.Bob, 0) // on the board of all As; each B flips its bit
	for i := range alice {
		colouring := c.From + uint64(i)
		if i == 0 || colouring%64 == 0 {
			clear(wins[:])
			for bit, plane := range planes {
				wins[bit] = plane.words[colouring/64-plane.first]
			}
			packed.Transpose(&wins)
		}
		alice[i] = int64(wins[colouring%64] & (colouring ^ forAlice))
		bob[i] = int64(wins[colouring%64] & (colouring ^ forBob))
	}
}

func (c *chunk) addWinningPasses(b *formats.Boards) {
	columns := [...][]int32{retro.Alice: extend(&b.AlicePassWins, c.boards()), retro.Bob: extend(&b.BobPassWins, c.boards())}
	if c.Takes == nil {
		return // a check will adopt the stored ones
	}
	for i, after := range c.outcomesAfterPass() {
		for p := range retro.Bob + 1 {
			columns[p][i] = 0
			if after.WinsSecond(p) && c.mayPass(p, c.From+uint64(i)) {
				columns[p][i] = 1
			}
		}
	}
}

// adoptBoards takes winning moves on trust if they fit the outcome.
func adoptBoards(c *chunk, got, want *formats.Boards) *formats.Difference {
	copy(want.AliceMoves, got.AliceMoves)
	copy(want.BobMoves, got.BobMoves)
	_, hasPass := c.Rules.Pass()
	if hasPass {
		copy(want.AlicePassWins, got.AlicePassWins)
		copy(want.BobPassWins, got.BobPassWins)
	}
	gotMoves := [...][]int64{got.AliceMoves, got.BobMoves}
	gotPasses := [...][]int32{got.AlicePassWins, got.BobPassWins}
	for row, o := range c.outcomes()[:len(got.Number)] {
		for p := range retro.Bob + 1 {
			moves := uint64(gotMoves[p][row])
			takeable := c.takeable(p, c.From+uint64(row))
			passWins := gotPasses[p][row]
			mayPass := c.Rules.MayPass(takeable != 0)
			winsByPass := hasPass && passWins == 1 && mayPass && o.WinsFirst(p)
			if hasPass && passWins != 0 && !winsByPass {
				return unfit(row, [...]string{"alice_pass_wins", "bob_pass_wins"}[p], passWins, o)
			}
			hasWinningMove, canMove := moves != 0 || winsByPass, takeable != 0 || mayPass
			if moves&^takeable != 0 || hasWinningMove != (o.WinsFirst(p) && canMove) {
				return unfit(row, [...]string{"alice_moves", "bob_moves"}[p], moves, o)
			}
		}
	}
	return nil
}
