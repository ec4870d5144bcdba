package plan

import (
	"encoding/binary"
	"math"
	"math/rand/v2"
	"slices"

	"negative/internal/listing"
	"negative/internal/packed"
	"negative/retro"
)

// A range lists its boards if it has only some colourings of each shape: those of a file, one that a rule gives, or
// some that are drawn at random. Its cases then go one at a time, and its boards need have no numbers.

// A Choice says which boards of its shapes a range has. The zero Choice is all of them.
type Choice struct {
	From     int   // the fewest squares of x; the smaller sizes have no cases
	Coloured bool  // whether x has one board of each shape, which is all A until [Space.Coloured] gives it its colours
	Sample   int64 // how many cases of each size are drawn, or 0 to take them all
	Seed     int64

	// Gathered, unless it is 0, is the one size that has any cases. It has all the boards of a file up to that size, in the file's order.
	Gathered int
}

// MostListed is the most squares of a board that is drawn at random, or coloured by a rule.
const MostListed = 1024

// Lists reports whether the range lists its boards.
func (r Range) Lists() bool {
	return r.Sample > 0 || r.Coloured || r.XOver.HasBoards() || r.Y > 0 && r.YOver.HasBoards()
}

// Largest returns the most squares that a variable can have. It is told whether the range lists that variable's boards.
func (o Over) Largest(listed bool) int {
	switch {
	case o.HasBoards():
		return retro.MaxCells
	case o.list == nil && listing.Numerous(o.Family):
		return listing.Largest(o.Family)
	case listed:
		return MostListed
	}
	return retro.MaxNumbered
}

// draw returns a case of a sample. It depends only on the seed, the size and its place, so a sample starts every larger one.
func (s *Space) draw(place int64) (x, y packed.Board, n int64) {
	var key [32]byte
	for i, part := range []int64{s.choice.Seed, int64(s.x[0].Squares), place} {
		binary.LittleEndian.PutUint64(key[8*i:], uint64(part))
	}
	random := rand.New(rand.NewChaCha8(key))
	x = s.x[0].draw(random)
	if s.y != nil {
		share := (1 - random.Float64()) * s.yShares[len(s.y)-1] // which is above 0
		size, _ := slices.BinarySearch(s.yShares, share)
		y = s.y[size].draw(random)
	}
	return x, y, s.nFrom + random.Int64N(s.nCount)
}

// draw returns one of the boards, each as likely as any other.
func (s size) draw(random *rand.Rand) packed.Board {
	switch {
	case s.given != nil:
		return s.given[random.IntN(len(s.given))]
	case s.oneEach:
		return s.at(random.Int64N(int64(s.Len())))
	case s.Squares <= retro.MaxNumbered:
		return s.Board(random.IntN(s.Len()), random.Uint64N(1<<s.Squares))
	}
	colours := make([]retro.Colour, s.Squares)
	for i := range colours {
		colours[i] = retro.Colour(random.IntN(2))
	}
	return packed.Pack(s.Shape(random.IntN(s.Len())).Paint(colours))
}

// sharesOf returns numbers in proportion to the boards of the first size, of the first two, and so on.
func sharesOf(sizes []size) (shares []float64) {
	largest := 0
	for _, s := range sizes {
		if s.Len() > 0 {
			largest = s.Squares
		}
	}
	sum := 0.0
	for _, s := range sizes {
		sum += float64(len(s.given)) + math.Ldexp(float64(s.Len()), s.Squares-largest) // one of which is 0 at every size
		shares = append(shares, sum)
	}
	return shares
}

// Coloured returns the space with a rule that colours x. It serves only the goroutines that the rule does.
func (s *Space) Coloured(rule func(x, y packed.Board, n int64) packed.Board) *Space {
	coloured := *s
	coloured.colour = rule
	return &coloured
}

// Rank orders the cases of a range that lists its boards, and is 0 in any other. It is the same for all
// the coloured shapes, which go by their names.
func (s *Space) Rank(place int64) int64 {
	switch {
	case !s.lists:
		return 0
	case s.choice.Coloured && s.choice.Sample == 0:
		return 1
	}
	return place + 1
}
