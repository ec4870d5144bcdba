package search

import (
	"slices"

	"negative/internal/proof/infer/clause"
	"negative/retro"
)

// This file proves the cut theorem and its like. Alice copies Bob's moves in x and y, which leaves the
// same inequality for a shorter strip, and what else can be left becomes a lemma.

// A leftover is a game that Bob's move leaves, or that Alice's copy of it does.
type leftover struct {
	clause.Inequality
	filling clause.Filling // the case
	copied  clause.Word    // X or Y, if she copied a move on its inner square
	move    *move          // or else his, unless it was in the constant
	lemma   *lemma         // nil if it is plain
}

// byCopying turns the words so that x begins two of them and y ends two, if they can be.
func (s *clauseSearch) byCopying(q clause.Inequality) ([]fact, bool) {
	if q.First || s.copying == 0 {
		return nil, false
	}
	turns := func(w clause.Word) []clause.Word { return []clause.Word{w, w.Reverse(), w.Swap(), w.Swap().Reverse()} }
	for _, x := range turns(clause.X) {
		for _, y := range turns(clause.Y) {
			f := clause.Filling{x, y} // which is its own inverse
			if turned, ok := s.outward(q.With(f)); ok {
				l := s.copy(turned)
				return []fact{{Inequality: q, lemma: l, filling: f}}, l != nil
			}
		}
	}
	return nil, false
}

func (s *clauseSearch) outward(q clause.Inequality) (_ clause.Inequality, ok bool) {
	signs := map[clause.Word][]int{}
	for i, t := range q.Terms {
		ok = false
		for _, image := range s.images(t) {
			var ends []clause.Word
			middle := image.Word
			if middle[:1] == clause.X {
				ends, middle = append(ends, clause.X), middle[1:]
			}
			if n := len(middle); n > 0 && middle[n-1:] == clause.Y {
				ends, middle = append(ends, clause.Y), middle[:n-1]
			}
			if middle.Known() && !slices.ContainsFunc(ends, func(w clause.Word) bool { return slices.Contains(signs[w], image.Sign) }) {
				for _, unknown := range ends {
					signs[unknown] = append(signs[unknown], image.Sign)
				}
				q.Terms[i], ok = image, true
				break
			}
		}
		if !ok {
			return q, false
		}
	}
	return q, len(signs[clause.X]) == 2 && len(signs[clause.Y]) == 2
}

// copy returns the lemma of an inequality whose unknowns are at the outer ends, or nil.
func (s *clauseSearch) copy(q clause.Inequality) *lemma {
	s.copying--
	defer func() { s.copying++ }()
	l := &lemma{Clause: single(q), copies: true, left: s.leftovers(q)}
	if slices.ContainsFunc(l.left, func(left leftover) bool { return !s.seemsTrue(single(left.Inequality)) }) {
		return nil
	}
	for i, left := range l.left {
		if s.plainly(left.Inequality) {
			continue
		}
		need := s.tidy(left.Inequality)
		key := need.Text(s.Store)
		if s.lemmas[key] == nil {
			s.lemmas[key] = s.byCases(single(need), 2)
		}
		if s.lemmas[key] == nil {
			return nil
		}
		l.left[i].lemma = s.lemmas[key]
	}
	return l
}

var (
	lastOfX  = clause.End{Unknown: clause.X, Last: true}
	firstOfY = clause.End{Unknown: clause.Y}
)

func (s *clauseSearch) leftovers(q clause.Inequality) (left []leftover) {
	inner := []clause.End{lastOfX, firstOfY}
	for i, end := range inner {
		cases := []clause.Filling{clause.Unfilled}
		if slices.ContainsFunc(q.Terms, func(t clause.Term) bool { return t.Word == clause.X+clause.Y }) {
			cases = inner[1-i].Cases() // the move flips the other inner square
		}
		for _, f := range cases {
			copied := q.With(f)
			for i, t := range copied.Terms {
				if t.Uses(end.Unknown) && end.Last {
					copied.Terms[i].Word = t.Word[1:].FlipFirst()
				} else if t.Uses(end.Unknown) {
					copied.Terms[i].Word = t.Word[:len(t.Word)-1].FlipLast()
				}
			}
			left = append(left, leftover{Inequality: copied, filling: f, copied: end.Unknown})
		}
	}
	for i, t := range q.Terms {
		for at := range len(t.Word) {
			if s.owns(retro.Bob, t, at) {
				left = append(left, taken(q, i, at)...)
			}
		}
	}
	_, options := s.Options(q.Plus)
	for _, option := range options {
		left = append(left, leftover{Inequality: clause.Inequality{Terms: q.Terms, Plus: option, First: true}, filling: clause.Unfilled})
	}
	return left
}

// taken returns what a move in one term leaves, with a case for each colour of an unknown neighbour.
func taken(q clause.Inequality, term, at int) (left []leftover) {
	t := q.Terms[term]
	xs, ys := []clause.Filling{clause.Unfilled}, []clause.Filling{clause.Unfilled}
	if t.Word[:at] == clause.X {
		xs = lastOfX.Cases()
	}
	if t.Word[at+1:] == clause.Y {
		ys = firstOfY.Cases()
	}
	for _, x := range xs {
		for _, y := range ys {
			f := x.With(y)
			after, m := q.With(f), move{t.With(f), len(t.Word[:at].With(f))}
			after.Terms, after.First = slices.Replace(after.Terms, term, term+1, m.leaves(t.Sign)...), true
			left = append(left, leftover{Inequality: after, filling: f, move: &m})
		}
	}
	return left
}
