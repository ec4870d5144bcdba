package checker

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

var outerUnknowns = regexp.MustCompile(`^x?[AB]*y?$`)

// checkCopying checks a lemma G ≥ 0 in which x begins one word and the negative of another, and y ends
// one and the negative of another. Alice copies any move of Bob in x or y. Unless that is on the last
// square of x or the first of y, she leaves the same lemma for a shorter strip. Whatever else can be
// left must be an earlier lemma.
func (c *certificate) checkCopying(cl *clause) error {
	if len(cl.inequalities) != 1 || len(cl.empty) > 0 || !copyable(cl.inequalities[0]) {
		return fmt.Errorf("line %d: copying needs one inequality >=, "+
			"with x at the start and y at the end of two words of opposite signs", cl.line)
	}
	q := cl.inequalities[0]
	xs, ys := []filling{unfilled}, []filling{unfilled}
	if slices.ContainsFunc(q.terms, func(t term) bool { return t.word == "xy" }) { // a move in one flips a square of the other
		xs, ys = splits["x last"], splits["y first"]
	}
	var left []inequality
	for _, f := range ys {
		left = append(left, without(q.with(f), "x", func(w string) string { return flipFirst(w[1:]) }))
	}
	for _, f := range xs {
		left = append(left, without(q.with(f), "y", func(w string) string { return flipLast(w[:len(w)-1]) }))
	}
	_, options := c.Options(q.d)
	for _, option := range options {
		left = append(left, inequality{q.terms, option, true})
	}
	for i, t := range q.terms {
		for at := range len(t.word) {
			if t.word[at] == c.takes(player(t.sign < 0)) { // Bob's square; in a negative he plays as Alice
				left = append(left, taken(q, i, at)...)
			}
		}
	}
	for _, need := range left {
		if n := c.normal(need); !c.shown[n] && !c.plainly(need) {
			relation := ">="
			if n.first {
				relation = "|>"
			}
			return fmt.Errorf("line %d: no earlier lemma says that %s %s %s", cl.line, written(n.terms), relation, c.Brief(c.Neg(n.d), 60))
		}
	}
	return nil
}

func copyable(q inequality) bool {
	signs := map[rune][]int{}
	for _, t := range q.terms {
		if !outerUnknowns.MatchString(string(t.word)) {
			return false
		}
		for _, symbol := range t.word {
			signs[symbol] = append(signs[symbol], t.sign)
		}
	}
	opposite := func(signs []int) bool { return len(signs) == 2 && signs[0] != signs[1] }
	return !q.first && opposite(signs['x']) && opposite(signs['y'])
}

// without changes the words that hold an unknown.
func without(q inequality, unknown string, change func(string) string) inequality {
	for i, t := range q.terms {
		if strings.Contains(string(t.word), unknown) {
			q.terms[i].word = word(change(string(t.word)))
		}
	}
	return q
}

// taken returns what a move on a known square leaves, with a case for each colour of an unknown neighbour.
func taken(q inequality, term, at int) (left []inequality) {
	t := q.terms[term]
	before, after := t.word[:at], t.word[at+1:]
	xs, ys := []filling{unfilled}, []filling{unfilled}
	if before == "x" {
		xs = splits["x last"]
	}
	if after == "y" {
		ys = splits["y first"]
	}
	for _, x := range xs {
		for _, y := range ys {
			f := filling{x[0], y[1]}
			terms := q.with(f).terms
			pieces := [2]string{flipLast(string(before.with(f))), flipFirst(string(after.with(f)))}
			terms[term].word, t.word = word(pieces[0]), word(pieces[1])
			left = append(left, inequality{append(slices.Clip(terms), t), q.d, true})
		}
	}
	return left
}
