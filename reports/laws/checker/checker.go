// Package checker checks certificates: proofs that something holds for strips of every length.
//
// It rests on the rules of the game, which are written out in game.go, and on package cgt. It shares
// no code with the search that writes certificates, and trusts nothing that a certificate says.
// docs/certificates.md gives the format, and the arguments that the checks amount to a proof.
package checker

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"negative/retro/cgt"
)

// MaxBytes is the length of the longest certificate.
const MaxBytes = 16 << 20

// The other limits of a certificate.
const (
	maxSquares = 40      // the longest strip in it, with the letters of a case
	maxMemory  = 1 << 30 // for values
)

// An error of [Check] wraps one of these, unless the check could not be finished.
var (
	ErrMalformed = errors.New("not a certificate")
	ErrRejected  = errors.New("not a proof")
)

// A Rule says that Prefix·v has the value of Becomes·v plus Plus, for every strip v. The empty
// strip is "-".
type Rule struct {
	Prefix  string `json:"prefix"`
	Becomes string `json:"becomes"`
	Plus    string `json:"plus"`
}

// A Theorem is what a certificate proves.
type Theorem struct {
	Version    int // of the format
	Impartial  bool
	Rules      []Rule
	Statements int // how many the proof has, lemmas and theorems included

	// Clauses are the theorems about all strips x and y, as they are written: "xy-x-y >= -2".
	Clauses []string

	Cut  bool // whether it shows that x·y and x + y differ by at most [CutBound]
	Flip bool // whether it shows the same of A·x and B·x

	Families    []Family
	Involutions []Involution

	// Conjecture is what the certificate says that it was written for. Nothing here shows that it follows.
	Conjecture string
}

// Check returns what a certificate proves, or an error that names the first line at fault.
func Check(ctx context.Context, text string) (_ Theorem, err error) {
	defer cgt.Catch(&err)
	c := certificate{
		game:    game{Store: cgt.NewStore(maxMemory).WithContext(ctx), values: map[string]cgt.Game{}},
		byLabel: map[string]*statement{}, labels: map[string]bool{},
		stated: map[position]bool{}, lemmas: map[string]inequality{}, shown: map[normalForm]bool{},
	}
	if err := c.read(text); err != nil {
		return Theorem{}, fmt.Errorf("%w: %w", ErrMalformed, err)
	}
	for _, st := range c.statements {
		if err := ctx.Err(); err != nil {
			return Theorem{}, err
		}
		if err := c.checkStatement(st); err != nil {
			return Theorem{}, fmt.Errorf("%w: %w", ErrRejected, err)
		}
		c.stated[st.position], c.stated[c.dual(st.position)] = true, true
	}
	for label, st := range c.byLabel {
		c.lemmas[label] = inequality{terms: []term{{1, word(st.r + "x")}, {-1, word(st.s + "x")}}, d: st.d}
	}
	theorem := Theorem{Version: c.version, Impartial: c.impartial, Statements: len(c.statements), Conjecture: c.conjecture}
	for _, r := range c.rules {
		if !c.stated[position{r.r, r.s, c.Neg(r.d)}] || !c.stated[position{r.s, r.r, r.d}] {
			return Theorem{}, fmt.Errorf("%w: line %d: one of the two halves of the rule is not stated", ErrRejected, r.line)
		}
		theorem.Rules = append(theorem.Rules, Rule{Prefix: written(r.r), Becomes: written(r.s), Plus: c.String(r.d)})
	}
	for _, s := range c.sections {
		if err := ctx.Err(); err != nil {
			return Theorem{}, err
		}
		if err := s.check(&c, &theorem); err != nil {
			return Theorem{}, fmt.Errorf("%w: %w", ErrRejected, err)
		}
	}
	theorem.Cut = c.hasCut()
	theorem.Flip = c.stated[position{"A", "B", c.Integer(CutBound)}] && c.stated[position{"B", "A", c.Integer(CutBound)}]
	return theorem, nil
}

// checkStatement checks that Alice can answer every first move of Bob in r·v − s·v + d. A move in
// v past its first square needs no check: she copies it, and leaves the statement for a shorter v.
func (c *certificate) checkStatement(st *statement) error {
	var moves []move
	_, options := c.Options(st.d)
	for _, option := range options {
		moves = append(moves, move{part: 'd', to: option})
	}
	// If she can copy a move on v's first square too, what is left of v cancels.
	copies := c.favoursAlice(position{flipLast(st.r), flipLast(st.s), st.d})
	for side, strip := range []string{st.r, st.s} {
		for square := 1; square <= len(strip) || square == len(strip)+1 && !copies; square++ {
			moves = append(moves, move{part: "rs"[side], square: square})
		}
	}
	for _, m := range moves {
		if err := c.checkCase(st, m, ""); err != nil {
			return err
		}
	}
	if !c.favoursAlice(st.position) {
		return fmt.Errorf("line %d: the statement is false for the empty v", st.line)
	}
	for _, r := range st.replies {
		if !r.used {
			return fmt.Errorf("line %d: the reply answers nothing that needs an answer", r.line)
		}
	}
	return nil
}

// checkCase checks that Alice can answer a move of Bob whenever v begins with x.
func (c *certificate) checkCase(st *statement, m move, x string) error {
	before := position{st.r + x, st.s + x, st.d}
	after, legal := c.play(before, bob, m)
	if !legal && m.square <= len(before.strip(m.part)) {
		return nil // the square is not his
	}
	if r := st.byCase[caseOf{m, x}]; r != nil {
		r.used = true
		if !legal || before.isLast(m) {
			return fmt.Errorf("line %d: the case must give the letter after Bob's square", r.line)
		}
		if err := c.checkReply(st, before.longer(), after, r.steps); err != nil {
			return fmt.Errorf("line %d: %w", r.line, err)
		}
		return nil
	}
	if len(x) >= st.deepest {
		return fmt.Errorf("line %d: no reply to Bob's %s when v begins with %q", st.line, c.name(m), x)
	}
	// Split: v is x itself, or begins with xA or xB.
	if legal && c.LessEq(c.total(after), 0) {
		return fmt.Errorf("line %d: Bob's %s wins when v is %q", st.line, c.name(m), x)
	}
	if err := c.checkCase(st, m, x+"A"); err != nil {
		return err
	}
	return c.checkCase(st, m, x+"B")
}

// checkReply checks that the steps show Alice to win p moving first, whatever follows its strips.
// The longer strip had the given length before Bob moved.
func (c *certificate) checkReply(st *statement, length int, p position, steps []replyStep) error {
	moves := 0
	for _, s := range steps {
		var err error
		if s.cites == "" {
			moves++
			p, err = c.aliceMoves(p, s.move)
		} else {
			p, err = c.cite(st, length, p, s)
		}
		if err != nil {
			return err
		}
	}
	switch {
	case moves != 1:
		return fmt.Errorf("the reply makes %d moves for Alice, not one", moves)
	case p.r != p.s:
		return fmt.Errorf("the reply leaves %s and %s, which do not cancel", written(p.r), written(p.s))
	case !c.LessEq(0, p.d):
		return fmt.Errorf("the reply leaves %s, which is not at least 0", c.Brief(p.d, 60))
	}
	return nil
}

func (c *certificate) aliceMoves(p position, m move) (position, error) {
	after, legal := c.play(p, alice, m)
	if !legal || p.isLast(m) {
		return p, fmt.Errorf("%s is not a move that Alice has for every v", c.name(m))
	}
	return after, nil
}

// cite uses a statement to replace the beginning of one strip, which can only make p worse for Alice.
func (c *certificate) cite(st *statement, length int, p position, s replyStep) (position, error) {
	cited := c.byLabel[s.cites]
	if cited == nil {
		return p, fmt.Errorf("there is no statement %s", s.cites)
	}
	lemma := cited.position
	if s.dual {
		lemma = c.dual(lemma)
	}
	strip, from, to := &p.r, lemma.r, lemma.s
	if s.part == 's' {
		strip, from, to = &p.s, lemma.s, lemma.r
	}
	rest, applies := strings.CutPrefix(*strip, from)
	if !applies {
		return p, fmt.Errorf("statement %s does not apply to %s", s.cites, written(*strip))
	}
	// The measure of the induction: the length of the longer strip, then the place in the file.
	if slices.Compare([]int{lemma.longer() + len(rest), cited.line}, []int{length, st.line}) >= 0 {
		return p, fmt.Errorf("the use of statement %s is circular: its strips must be shorter or, if as long, it must come earlier", s.cites)
	}
	*strip, p.d = to+rest, c.Sub(p.d, lemma.d)
	return p, nil
}

func (c *certificate) name(m move) string {
	if m.part == 'd' {
		return "d=" + c.Brief(m.to, 60)
	}
	return string(m.part) + strconv.Itoa(m.square)
}
