package mine

import (
	"slices"

	"negative/internal/proof/infer"
	"negative/retro/cgt"
)

// A Reach bounds the work on one pattern.
type Reach struct {
	Squares int // of a strip
	Moves   int // of all the pieces together
	Size    int // of a value: the positions in its canonical form, written out as a tree
}

// Pieces holds the values of all that play can cut from the strips of a pattern. A piece is such a strip
// without some squares at each end, at most a unit more than the prefix or the suffix. Those that lack the
// same squares are a series, with a term for each k.
type Pieces struct {
	infer.Pattern
	*cgt.Store
	Impartial bool

	terms      [][][]cgt.Game // by the squares lacking on the left, those on the right, and k
	series     [][]cgt.Game   // the same as one list, for k from 1; the whole strips come first
	moves      int
	sizes      map[cgt.Game]int
	alice, bob []cgt.Sum // the options of the piece in hand
}

// NewPieces returns the pieces of a pattern, with no term known.
func NewPieces(store *cgt.Store, impartial bool, pattern infer.Pattern) *Pieces {
	p := &Pieces{Pattern: pattern, Store: store, Impartial: impartial, sizes: map[cgt.Game]int{}}
	for range pattern.Squares(1) + 1 {
		p.terms = append(p.terms, make([][]cgt.Game, pattern.Squares(1)+1))
	}
	return p
}

// Terms returns the values of the whole strips that are known, from k = 0.
func (p *Pieces) Terms() []cgt.Game { return p.terms[0][0] }

// Series returns those of the pieces that lack so many squares at each end.
func (p *Pieces) Series(left, right int) []cgt.Game { return p.terms[left][right] }

// Last returns the greatest k whose terms are known.
func (p *Pieces) Last() int { return len(p.Terms()) - 1 }

// GrowTo works out the terms up to k, and reports whether they were within reach.
func (p *Pieces) GrowTo(k int, reach Reach) bool {
	for p.Last() < k {
		if !p.grow(reach) {
			return false
		}
	}
	return true
}

// grow adds a term to every series, shortest piece first.
func (p *Pieces) grow(reach Reach) bool {
	k, lefts, rights := p.Last()+1, len(p.Prefix)+len(p.Unit), len(p.Suffix)+len(p.Unit)
	if k == 0 { // these pieces include those within the prefix or the suffix
		lefts, rights = p.Squares(1), p.Squares(1)
	}
	strip := p.Strip(k)
	for left := lefts; left >= 0; left-- {
		for right := rights; right >= 0; right-- {
			if len(strip) > reach.Squares || p.moves > reach.Moves {
				return false
			}
			p.listOptions(strip, left, k, right)
			value := p.valueOfOptions()
			if !p.Impartial && p.size(value) > reach.Size {
				return false
			}
			p.terms[left][right] = append(p.terms[left][right][:k], value)
		}
	}
	p.series = p.series[:0]
	for _, row := range p.terms[:lefts+1] {
		p.series = append(p.series, row[:rights+1]...)
	}
	return true
}

func (p *Pieces) listOptions(strip string, left, k, right int) {
	p.alice, p.bob = p.alice[:0], p.bob[:0]
	head, unit, tail := len(p.Prefix), len(p.Unit), len(p.Suffix)
	last := len(strip) - right - 1
	for at := left; at <= last; at++ {
		var option cgt.Sum
		switch past := at - head; {
		case past < 0:
			option = cgt.Sum{p.terms[left][tail-past][0], p.terms[at+1][right][k]}
		case past >= k*unit:
			option = cgt.Sum{p.terms[left][len(strip)-at][k], p.terms[at+1-k*unit][right][0]}
		default:
			whole, part := past/unit, past%unit
			option = cgt.Sum{p.terms[left][tail+unit-part][whole+1], p.terms[head+part+1][right][k-whole]}
		}
		p.moves++
		if flipped := (at == left && left > 0) != (at == last && right > 0); (strip[at] == 'B') != flipped {
			p.bob = append(p.bob, option)
		} else {
			p.alice = append(p.alice, option)
		}
	}
}

func (p *Pieces) valueOfOptions() cgt.Game {
	if !p.Impartial {
		return p.FromSums(p.alice, p.bob)
	}
	reached := make([]bool, len(p.bob)+1)
	for _, option := range p.bob {
		reached[min(p.grundy(option[0])^p.grundy(option[1]), len(p.bob))] = true
	}
	return p.Nimber(slices.Index(reached, false))
}

func (p *Pieces) grundy(g cgt.Game) int {
	n, _ := p.AsNimber(g)
	return n
}

// size counts the positions of a canonical form as a tree, up to a ceiling. The time of a sum goes with it.
func (p *Pieces) size(g cgt.Game) int {
	const ceiling = 1 << 29
	size, known := p.sizes[g]
	if _, isNumber := p.AsNumber(g); known || isNumber {
		return max(size, 1)
	}
	for _, option := range p.AppendLeftOptions(p.AppendLeftOptions(nil, g), p.Neg(g)) {
		size = min(size+p.size(option), ceiling)
	}
	p.sizes[g] = size + 1
	return size + 1
}
