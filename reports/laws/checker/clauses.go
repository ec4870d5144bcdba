package checker

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A clause says that, for all strips x and y, one of its inequalities holds or one of its words is empty.
type clause struct {
	line         int
	label, text  string
	theorem      bool // as opposed to a lemma
	inequalities []inequality
	empty        []word

	copying bool // whether the proof is the induction of copying.go, which has no cases
	cases   map[filling]*clauseCase
}

// A clauseCase is split by the first or last square of an unknown, or else is settled by facts.
type clauseCase struct {
	line  int
	parts []filling
	facts []string
}

var splits = map[string][]filling{
	"x first": {{"", "y"}, {"Ax", "y"}, {"Bx", "y"}}, "x last": {{"", "y"}, {"xA", "y"}, {"xB", "y"}},
	"y first": {{"x", ""}, {"x", "Ay"}, {"x", "By"}}, "y last": {{"x", ""}, {"x", "yA"}, {"x", "yB"}},
}

func readClause(c *certificate, line int, words []string) (section, error) {
	if len(words) < 5 || len(words)%4 != 1 {
		return nil, fmt.Errorf(`expected "%s N", then alternatives of three words each with "or" between them`, words[0])
	}
	if err := c.newLabel(words[1]); err != nil {
		return nil, err
	}
	cl := &clause{
		line: line, label: words[1], text: strings.Join(words[2:], " "),
		theorem: words[0] == "theorem", cases: map[filling]*clauseCase{},
	}
	for alternative := range slices.Chunk(words[2:], 4) {
		if len(alternative) == 4 && alternative[3] != "or" {
			return nil, fmt.Errorf(`expected "or", not %.40q`, alternative[3])
		}
		if alternative[1] == "is" && alternative[2] == "empty" {
			w, err := readWord(alternative[0])
			if err != nil {
				return nil, err
			}
			cl.empty = append(cl.empty, w)
			continue
		}
		q, err := c.readInequality(alternative[0], alternative[1], alternative[2])
		if err != nil {
			return nil, err
		}
		cl.inequalities = append(cl.inequalities, q)
	}
	return cl, nil
}

func (cl *clause) read(_ *certificate, line int, words []string) (err error) {
	next := &clauseCase{line: line}
	switch {
	case len(words) == 1 && words[0] == "copy":
		cl.copying = true
		return nil
	case len(words) >= 4 && words[0] == "case":
		next.facts = words[3:]
	case len(words) == 5 && words[0] == "split" && splits[words[3]+" "+words[4]] != nil:
		next.parts = splits[words[3]+" "+words[4]]
	default:
		return errors.New(`expected "case X Y FACT...", "split X Y x|y first|last" or "copy"`)
	}
	var f filling
	for i := range f {
		if f[i], err = readWord(words[1+i]); err != nil {
			return err
		}
	}
	if cl.cases[f] != nil {
		return errors.New("the case is given twice")
	}
	cl.cases[f] = next
	return nil
}

func (cl *clause) check(c *certificate, t *Theorem) (err error) {
	if cl.copying {
		err = c.checkCopying(cl)
	} else {
		err = c.cover(cl, unfilled)
	}
	if err != nil {
		return err
	}
	if len(cl.cases) > 0 {
		return fmt.Errorf("line %d: some of its cases are not needed", cl.line)
	}
	if len(cl.inequalities) == 1 && len(cl.empty) == 0 {
		c.lemmas[cl.label], c.shown[c.normal(cl.inequalities[0])] = cl.inequalities[0], true
	}
	t.Statements++
	if cl.theorem {
		t.Clauses = append(t.Clauses, cl.text)
	}
	return nil
}

// cover checks the clause for all x and y of a given form. It uses each case up, so that none can lead to itself.
func (c *certificate) cover(cl *clause, f filling) error {
	this := cl.cases[f]
	delete(cl.cases, f)
	if this == nil {
		if slices.ContainsFunc(cl.empty, func(w word) bool { return w.with(f) == "" }) ||
			slices.ContainsFunc(cl.inequalities, func(q inequality) bool { return c.plainly(q.with(f)) }) {
			return nil
		}
		return fmt.Errorf("line %d: nothing settles the case %s %s", cl.line, written(string(f[0])), written(string(f[1])))
	}
	for _, part := range this.parts {
		if err := c.cover(cl, filling{f[0].with(part), f[1].with(part)}); err != nil {
			return err
		}
	}
	if this.parts == nil {
		if err := c.contradict(cl, f, this.facts); err != nil {
			return fmt.Errorf("line %d: %w", this.line, err)
		}
	}
	return nil
}

// contradict checks that some facts, which hold if the clause fails, add up to something false.
func (c *certificate) contradict(cl *clause, f filling, facts []string) error {
	var sum inequality
	for _, text := range facts {
		fact, err := c.fact(cl, f, text)
		if err != nil {
			return err
		}
		if sum.first && fact.first {
			return errors.New("only one of the facts may need Alice to move first")
		}
		sum = inequality{append(sum.terms, fact.terms...), c.Add(sum.d, fact.d), sum.first || fact.first}
	}
	if !c.plainly(c.denial(sum)) {
		return errors.New("the facts do not add up to a contradiction")
	}
	return nil
}

var (
	denialFact   = regexp.MustCompile(`^not:([1-9]\d{0,5})$`)
	instanceFact = regexp.MustCompile(`^(\d{1,9}):([^,]+),([^,]+)$`)
	moveFact     = regexp.MustCompile(`^(.*[AB]|)\[([AB])\]([AB].*|)$`) // the square's neighbours are known
)

// fact returns the denial of an inequality of the clause, an instance of a statement or of an earlier
// lemma, or that a move gains.
func (c *certificate) fact(cl *clause, f filling, text string) (inequality, error) {
	if m := denialFact.FindStringSubmatch(text); m != nil {
		if n, _ := strconv.Atoi(m[1]); n <= len(cl.inequalities) {
			return c.denial(cl.inequalities[n-1].with(f)), nil
		}
	}
	if m := instanceFact.FindStringSubmatch(text); m != nil {
		lemma, proved := c.lemmas[m[1]]
		if !proved {
			return lemma, fmt.Errorf("%s is not a statement, or an earlier lemma of one inequality", m[1])
		}
		x, errX := readWord(m[2])
		y, errY := readWord(m[3])
		return lemma.with(filling{x, y}), errors.Join(errX, errY)
	}
	if m := moveFact.FindStringSubmatch(text); m != nil {
		whole, err := readWord(m[1] + m[2] + m[3])
		for who, sign := range map[player]int{alice: 1, bob: -1} { // if both can take it, the sign does not matter
			if m[2][0] == c.takes(who) {
				return inequality{[]term{{sign, whole}, {-sign, word(flipLast(m[1]))}, {-sign, word(flipFirst(m[3]))}}, 0, true}, err
			}
		}
	}
	return inequality{}, fmt.Errorf("%.40q is not a fact such as not:1, 3:xA,y or xB[A]B", text)
}

// CutBound is the bound of the cut theorem.
const CutBound = 2

// hasCut reports whether the lemmas so far show that x·y and x + y differ by at most CutBound.
func (c *certificate) hasCut() bool {
	return !c.impartial && c.shown[c.normal(inequality{terms: []term{{1, "xy"}, {-1, "x"}, {-1, "y"}}, d: c.Integer(CutBound)})]
}
