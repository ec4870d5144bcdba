package small

import (
	"math"
	"slices"

	"negative/internal/graph"
	"negative/internal/solver/kernel"
	"negative/retro"
)

// A Solver gives a graph's tables as a dataset stores them. It is not safe for concurrent use.
type Solver struct {
	rules     retro.Rules
	starting  [2]*Table // by the player who moves first
	afterPass *Solver   // if the rules have a pass
	spare     []uint64
}

// NewSolver returns a solver, which uses no vector instructions if portable is set.
func NewSolver(rules retro.Rules, portable bool) *Solver {
	s := &Solver{rules: rules}
	for player := range s.starting {
		s.starting[player] = New(Game{Rules: rules, Starter: retro.Player(player)}, portable)
	}
	if pass, ok := rules.Pass(); ok {
		s.afterPass = NewSolver(pass.To, portable)
	}
	return s
}

// AppendOutcomes appends the colourings that Alice wins moving first and, unless the rules are symmetric, Bob's.
func (s *Solver) AppendOutcomes(words []uint64, g graph.Graph) []uint64 {
	for _, t := range s.starting {
		t.Solve(g)
		words = t.appendWins(words, 0)
		if s.rules.Symmetric() {
			break
		}
	}
	return words
}

// AppendTakes appends, for each square in reading order, the colourings in which its owner wins by taking it.
// The outcomes after a pass follow, if the rules have one.
func (s *Solver) AppendTakes(words []uint64, g graph.Graph) []uint64 {
	alice, bob := s.starting[retro.Alice], s.starting[retro.Bob]
	alice.Solve(g)
	bob.Solve(g)
	for v := len(g) - 1; v >= 0; v-- {
		first := len(words)
		words, s.spare = alice.appendWins(words, 1<<v), bob.appendWins(s.spare[:0], 1<<v)
		for w, afterBob := range s.spare {
			isAlices := whereA(v, w) ^ -uint64(s.rules.Takes(retro.Alice))
			replyWins := words[first+w]&isAlices | afterBob&^isAlices
			words[first+w] = alice.colourings() &^ replyWins
		}
	}
	if s.afterPass != nil {
		return s.afterPass.AppendOutcomes(words, g)
	}
	return words
}

// whereA returns one word of the colourings in which a square is an A.
func whereA(v, word int) uint64 {
	if v < 6 {
		return kernel.LowHalves[v]
	}
	return uint64(word>>(v-6)&1) - 1
}

// colourings returns the bits of a word that stand for colourings.
func (t *Table) colourings() uint64 { return math.MaxUint64 >> max(64-1<<t.squares, 0) }

// appendWins appends what [Table.Read] gives for all the colourings, as [retro.Bits].
func (t *Table) appendWins(words []uint64, gone uint64) []uint64 {
	first, length := len(words), 1<<max(t.squares-6, 0)
	words = slices.Grow(words, length)[:first+length]
	t.Read(words[first:], gone, 0)
	words[first] &= t.colourings()
	return words
}
