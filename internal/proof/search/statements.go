package search

import (
	"slices"

	"negative/internal/packed"
	"negative/internal/proof/mine"
	"negative/retro"
)

// A proof of a statement is a finite set of statements r·v − s·v + d ≥ 0, in which every move of Bob has a reply
// that leads back into the set. The search is optimistic: it takes a plausible statement as true
// while it looks for the replies, and when one cannot be found it drops the statement and reopens the
// replies that relied on it. What stands when no reply is open is a proof.

// An Effort bounds one search. Tight bounds make hopeless lines fail early.
type Effort struct {
	Statements int // how many may be tried
	Squares    int // the longest strip in a statement
	Complexity int // the same, not counting repeated blocks
	Letters    int // how many letters of v a reply may depend on
}

// A Prover proves rules, and keeps what it has proved as lemmas for later ones.
type Prover struct {
	*mine.Values
	statements map[[2]packed.Strip][]*statement // by the strips of their canonical claims
	halves     map[packed.Strip][]claim         // the halves of the rules met so far, by r
	searched   map[claim]Effort                 // the last search for each half, which its colour swap need not repeat

	tails       []packed.Strip // those that claims are tried on
	passed      map[claim]int  // how many of them a claim is true for, or -1 if it is false
	shortcutsOf map[packed.Strip][]claim

	cutLemma *lemma

	// The search in hand.
	effort Effort
	tried  int
	open   [2*retro.MaxNumbered + 1][]*reply // by the squares in their positions
}

// A statement is a claim that is part of a proof, or is hoped to be.
type statement struct {
	claim
	state   state
	replies []*reply // one for each move of Bob in each case, split ones too
	users   []*reply // those that cite it, or once did
	parked  []*reply // its open replies, while it is idle
}

type state uint8

const (
	hoped  state = iota
	idle         // nothing relies on it for now
	failed       // no proof was found within the effort
	proved
)

// A reply answers one move of Bob whenever v begins with tail. It has no steps while it is open, or
// if it was split by the next letter.
type reply struct {
	owner *statement
	bob   replyStep
	tail  packed.Strip
	steps []replyStep
}

// New returns a prover that knows nothing yet.
func New(values *mine.Values) *Prover {
	return &Prover{
		Values:      values,
		statements:  map[[2]packed.Strip][]*statement{},
		halves:      map[packed.Strip][]claim{},
		searched:    map[claim]Effort{},
		tails:       slices.Collect(packed.Strips(0, shortTail)),
		passed:      map[claim]int{},
		shortcutsOf: map[packed.Strip][]claim{},
	}
}

// halvesOf returns the two claims that make up a rule.
func (p *Prover) halvesOf(r mine.Rule) [2]claim {
	return [2]claim{{r.Prefix, r.Becomes, p.Neg(r.Plus)}, {r.Becomes, r.Prefix, r.Plus}}
}

// Halves reports which of Prefix·v ≥ Becomes·v + Plus and its converse have been proved.
func (p *Prover) Halves(r mine.Rule) (atLeast, atMost bool) {
	halves := p.halvesOf(r)
	return p.find(halves[0]) != nil, p.find(halves[1]) != nil
}

// Proved reports whether both halves of a rule have been proved.
func (p *Prover) Proved(r mine.Rule) bool {
	atLeast, atMost := p.Halves(r)
	return atLeast && atMost
}

// Prove tries to prove a rule.
func (p *Prover) Prove(r mine.Rule, effort Effort) bool {
	halves := p.halvesOf(r)
	for _, half := range []claim{halves[0], p.dual(halves[1])} {
		if half.r > half.s && !slices.Contains(p.halves[half.r], half) {
			p.halves[half.r] = append(p.halves[half.r], half)
		}
	}
	p.effort = effort
	for _, half := range halves {
		if c := p.canonical(half); p.searched[c] != effort {
			p.prove(c)
			p.searched[c] = effort
		}
	}
	return p.Proved(r)
}

// prove searches for a proof of a claim, and then forgets every statement that is not proved.
func (p *Prover) prove(c claim) {
	p.tried = 0
	goal := p.state(c)
	for goal.state == hoped && p.tried <= p.effort.Statements {
		switch r := p.next(); {
		case r == nil:
			visit(goal, func(st *statement) bool {
				isNew := st.state != proved
				st.state = proved
				return isNew
			})
		case r.owner.state == failed:
		case r.owner != goal && !r.owner.needed():
			r.owner.state, r.owner.parked = idle, append(r.owner.parked, r)
		default:
			p.answer(r)
		}
	}
	clear(p.open[:])
	for key, list := range p.statements {
		p.statements[key] = slices.DeleteFunc(list, func(st *statement) bool { return st.state != proved })
	}
}

// visit calls enter on a statement and, as long as it returns true, on those that it cites.
func visit(st *statement, enter func(*statement) bool) {
	if !enter(st) {
		return
	}
	for _, r := range st.replies {
		for _, s := range r.steps {
			if s.cited != nil {
				visit(s.cited, enter)
			}
		}
	}
}

func (r *reply) cites(st *statement) bool {
	return slices.ContainsFunc(r.steps, func(s replyStep) bool { return s.cited == st })
}

func (st *statement) needed() bool {
	return slices.ContainsFunc(st.users, func(r *reply) bool { return r.owner.state == hoped && r.cites(st) })
}

// before returns the position in which Bob moves.
func (r *reply) before() claim { return r.owner.then(r.tail) }

func (p *Prover) reopen(r *reply) {
	r.steps = nil
	c := p.play(r.before(), r.bob)
	squares := c.r.Len() + c.s.Len()
	p.open[squares] = append(p.open[squares], r)
}

// next takes an open reply with the most squares, as the likeliest to fail.
func (p *Prover) next() *reply {
	for squares, replies := range slices.Backward(p.open[:]) {
		if len(replies) > 0 {
			p.open[squares] = replies[1:]
			return replies[0]
		}
	}
	return nil
}

// about returns the statements with the same strips as a claim, or as its dual.
func (p *Prover) about(c claim) []*statement {
	c = p.canonical(c)
	return p.statements[[2]packed.Strip{c.r, c.s}]
}

// find returns the statement of a claim, or nil.
func (p *Prover) find(c claim) *statement {
	for _, st := range p.about(c) {
		if st.d == c.d {
			return st
		}
	}
	return nil
}

// state returns the statement of a claim. If it is new, every move of Bob is opened.
func (p *Prover) state(c claim) *statement {
	if st := p.find(c); st != nil {
		return st
	}
	c = p.canonical(c)
	st := &statement{claim: c}
	p.statements[[2]packed.Strip{c.r, c.s}] = append(p.about(c), st)
	p.tried++

	for _, move := range p.moves(c, retro.Bob) {
		p.ask(st, move, packed.Empty)
	}
	// A move next to v, or on its first square, is known only with the letter after it.
	copies := p.holdsFor(c.copied(), packed.Empty)
	for tail := range packed.Strips(1, 2) {
		for _, in := range stripParts {
			square := c.then(tail).strip(in).Len() - 2
			if square >= 0 && (tail.Len() == 1 || !copies) && p.mayTake(c.then(tail), retro.Bob, in, square) {
				p.ask(st, replyStep{in: in, square: square}, tail)
			}
		}
	}
	return st
}

func (p *Prover) ask(st *statement, bob replyStep, tail packed.Strip) {
	r := &reply{owner: st, bob: bob, tail: tail}
	st.replies = append(st.replies, r)
	p.reopen(r)
}

// answer finds Alice's steps, or splits the reply by the next letter of v, or fails its statement.
func (p *Prover) answer(r *reply) {
	c := p.play(r.before(), r.bob)
	if r.steps = p.choose(r, c); r.steps != nil {
		for i, s := range r.steps {
			if s.lemma != (claim{}) {
				p.rely(r, &r.steps[i])
			}
		}
		return
	}
	refuted := p.LessEq(p.Add(p.Of(c.r), c.d), p.Of(c.s))
	if refuted {
		p.learn(r.tail)
	}
	if !refuted && r.tail.Len() < p.effort.Letters {
		p.ask(r.owner, r.bob, r.tail.Then(packed.A))
		p.ask(r.owner, r.bob, r.tail.Then(packed.B))
		return
	}
	r.owner.state = failed
	for _, user := range r.owner.users {
		if user.cites(r.owner) {
			p.reopen(user)
		}
	}
}

// rely makes a step cite its lemma, and wakes whatever that needs.
func (p *Prover) rely(r *reply, s *replyStep) {
	s.cited = p.state(s.lemma)
	if s.cited.state != proved {
		s.cited.users = append(s.cited.users, r)
	}
	visit(s.cited, func(st *statement) bool {
		if st.state != idle {
			return false
		}
		for _, parked := range st.parked {
			p.reopen(parked)
		}
		st.state, st.parked = hoped, nil
		return true
	})
}
