package plan

import (
	"crypto/sha256"
	"fmt"
	"io"

	"negative/internal/graph"
	"negative/retro"
)

// A Range is the cases of a question, with every default filled in. Its sizes are the squares of x or,
// where n stands alone, the values of n. [Catalogue.Space] lists the cases of one size.
type Range struct {
	XOver, YOver Over
	NFrom        int
	Choice
	Extent
}

// An Extent says how far the variables go. Each is 0 if its variable is not varied.
type Extent struct {
	X, Y int // the most squares
	N    int // the largest n
}

// Covers reports whether every variable goes at least as far as in another extent.
func (e Extent) Covers(other Extent) bool { return e.X >= other.X && e.Y >= other.Y && e.N >= other.N }

// Size returns the last size.
func (e Extent) Size() int {
	if e.X == 0 {
		return e.N
	}
	return e.X
}

// EndingAt returns the extent with another last size.
func (e Extent) EndingAt(size int) Extent {
	if e.X == 0 {
		e.N = size
	} else {
		e.X = size
	}
	return e
}

// FirstSize returns the size that the range starts from.
func (r Range) FirstSize() int {
	if r.X == 0 {
		return r.NFrom
	}
	return 1
}

// At returns the range by which the cases of one size are listed and planned.
func (r Range) At(size int) Range {
	if r.X == 0 {
		r.NFrom = size
	}
	r.Extent = r.EndingAt(size)
	return r
}

// Cases returns about how many cases there are.
func (r Range) Cases() float64 {
	if r.X == 0 {
		return r.perX()
	}
	cases := 0.0
	r.Gathered = 0
	for size := max(r.From, 1); size <= min(r.X, retro.MaxCells) && cases < countless; size++ {
		cases += r.At(size).casesOfLastSize()
	}
	return cases
}

// perX returns about how many choices of y and n there are.
func (r Range) perX() float64 {
	cases := max(float64(r.N)-float64(r.NFrom)+1, 0)
	if r.Y != 0 {
		cases *= r.YOver.Boards(r.Y)
	}
	return cases
}

// leavesOut reports whether the choice takes no board of the last size.
func (r Range) leavesOut() bool { return r.X < r.From || r.Gathered != 0 && r.X != r.Gathered }

// casesOfLastSize returns about how many of the cases have the most squares of x, or all if x is not varied.
func (r Range) casesOfLastSize() float64 {
	switch {
	case r.X == 0 || r.X == r.Gathered:
		return r.Cases()
	case r.leavesOut():
		return 0
	}
	boards := r.XOver.boardsOf(r.X)
	if r.Coloured {
		boards = r.XOver.Count(r.X)
	}
	cases := boards * r.perX()
	if r.Sample > 0 && cases > 0 {
		return float64(r.Sample)
	}
	return cases
}

// Fingerprint stands for the contents of the range, whatever its extent. It covers each graph or board of a
// file, and not the file's name.
func (r Range) Fingerprint() string {
	hash := sha256.New()
	for _, over := range []Over{r.XOver, r.YOver} {
		fmt.Fprintln(hash, over.Family, over.list == nil)
		if over.HasBoards() {
			fmt.Fprintln(hash, over.list.digest)
			continue
		}
		for squares := 1; over.list != nil && squares <= over.Largest(r.Lists()); squares++ {
			for _, g := range over.graphs(squares) {
				_, _ = io.WriteString(hash, graph.Prefix+string(g)+"\n") // a hash cannot fail
			}
			if over.list.graphs == nil && over.Count(squares) > 0 {
				fmt.Fprintln(hash, over.Shapes(squares)[0].Name())
			}
		}
	}
	if r.Choice != (Choice{}) {
		fmt.Fprintln(hash, r.From, r.Coloured, r.Sample, r.Seed)
	}
	return fmt.Sprintf("%x %d", hash.Sum(nil), r.NFrom)
}
