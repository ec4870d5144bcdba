package plan

import (
	"crypto/sha256"
	"fmt"
	"io"
	"math"
	"negative/internal/graph"
)

// A Range is the cases of a question, with every default filled in. Its sizes are the squares of x or,
// where n stands alone, the values of n. [Catalogue.Space] lists the cases of one size.
type Range struct {
	XOver, YOver Over
	NFrom        int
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
	cases := max(float64(r.N)-float64(r.NFrom)+1, 0)
	if r.X != 0 {
		cases *= r.XOver.Boards(r.X)
	}
	if r.Y != 0 {
		cases *= r.YOver.Boards(r.Y)
	}
	return cases
}

// casesOfLastSize returns about how many of the cases have the most squares of x, or all if x is not varied.
func (r Range) casesOfLastSize() float64 {
	if r.X == 0 {
		return r.Cases()
	}
	const enough = 1e140 // as in [Over.Boards]
	return r.withoutX().Cases() * min(math.Ldexp(r.XOver.Count(r.X), r.X), enough)
}

// Fingerprint stands for the contents of the range, whatever its extent. It covers each graph of a
// file, and not the file's name.
func (r Range) Fingerprint() string {
	hash := sha256.New()
	for _, over := range []Over{r.XOver, r.YOver} {
		fmt.Fprintln(hash, over.Family, over.list == nil)
		for squares := 1; over.list != nil && squares <= over.Largest(); squares++ {
			for _, g := range over.graphs(squares) {
				_, _ = io.WriteString(hash, graph.Prefix+string(g)+"\n") // a hash cannot fail
			}
			if over.list.graphs == nil && over.Count(squares) > 0 {
				fmt.Fprintln(hash, over.Shapes(squares)[0].Name())
			}
		}
	}
	return fmt.Sprintf("%x %d", hash.Sum(nil), r.NFrom)
}
