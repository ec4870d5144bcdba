package block

import (
	"math/big"
	"math/bits"

	"negative/internal/lang/eval"
	"negative/internal/lang/typed"
	"negative/internal/packed"
	"negative/internal/solver/small"
	"negative/retro"
)

// A Cohort is the cases in which x and y have given shapes, and n a given value. A case's number is
// the colouring of x followed by that of y.
//
// A mixed cohort has all of a list of shapes for x, and one board for y: see lanes.go. Its X only has their size.
type Cohort struct {
	Variables

	Mixed  bool
	Family retro.Family // of a mixed cohort's shapes: polyominoes, trees or graphs
	Shapes *packed.List // those shapes; a planner needs none

	// Worth reports whether a table is worth solving for the cohort. With no shape, it asks whether the layers
	// are to solve all of a mixed cohort's.
	Worth func(retro.TableKey) bool
}

// Variables are what tells one cohort from another.
type Variables struct {
	X, Y packed.Board // any boards of the cohort's shapes; Y may be empty
	N    int64
}

// Bits returns the number of bits in a case's number that are colours.
func (l Cohort) Bits() int {
	if l.Mixed {
		return l.X.Squares()
	}
	return l.X.Squares() + l.Y.Squares()
}

// An Evaluator compiles cohorts, and evaluates them on one goroutine.
type Evaluator struct {
	program  *typed.Program
	m        *eval.Machine
	tables   *Tables
	planning bool   // no table is read and nothing goes one case at a time: those cases are set aside
	turn     int    // different for each evaluator of the same tables
	top      *frame // of the cohorts' own cases; an induction has others
}

// New returns an evaluator that leaves to a machine what goes one case at a time.
func New(p *typed.Program, m *eval.Machine, tables *Tables) *Evaluator {
	return &Evaluator{program: p, m: m, tables: tables, turn: int(tables.readers.Add(1)), top: new(frame)}
}

// NewPlanner returns an evaluator that takes every table that is worth solving to be held, and sets
// aside the cases that would read one. Its programs say what work a cohort is.
func NewPlanner(p *typed.Program, m *eval.Machine) *Evaluator {
	e := New(p, m, new(Tables))
	e.planning = true
	return e
}

// Work is what evaluating some expressions on a cohort takes.
type Work struct {
	Seconds float64          // for each case, on one core, apart from the slow parts
	Slow    []Slow           // the parts that go one case at a time
	Reads   []retro.TableKey // the tables that are read; those of kind [Sums] the evaluator solves itself
	Made    []Made           // the tables that it makes from those
	Solves  int              // how many results come from solving a lane's graph by itself
	Scratch float64          // the bytes that each evaluator needs for that, and for its walks
	Induces bool             // whether it has an induction, which is made once for all the cases
}

// A Made is a table that the evaluator makes.
type Made struct {
	Key   any
	Bytes float64
}

// stepSeconds is about what one operation on masks takes, for each case.
const stepSeconds = 25e-9 / Size

func (c *compiler) spend(steps int) { c.Seconds += float64(steps) * c.scale * stepSeconds }

// kindSince ranks what was compiled since some work: 2 if it is slow, 1 if it reads tables, or else 0.
func (c *compiler) kindSince(before Work) int {
	if len(c.Slow) > len(before.Slow) {
		return 2
	}
	lookups := func(w Work) int { return len(w.Reads) + len(w.Made) + w.Solves }
	return min(lookups(c.Work)-lookups(before), 1)
}

// A Program is a hypothesis and some expressions, compiled for one cohort.
type Program struct {
	c       *compiler
	given   condition
	results []integer

	Given, Results Work
}

func (e *Evaluator) newCompiler(l Cohort, f *frame, bits int) *compiler {
	return &compiler{Evaluator: e, frame: f, cohort: l, bits: bits, forms: map[*typed.Variable]form{}, weight: 1, scale: 1}
}

// Compile compiles a hypothesis, which may be nil, and some expressions. Unless those are all
// [Columnar], each case that meets the hypothesis is set aside.
func (e *Evaluator) Compile(l Cohort, given *typed.Node, results []*typed.Node) *Program {
	c := e.newCompiler(l, e.top, l.Bits())
	if l.Mixed {
		c.forms[e.program.X], c.forms[e.program.Y] = subgraph{}, constant{l.Y}
		c.lanes, c.solvers = make([]lane, words/c.laneWords()), map[small.Game]laneReader{}
	} else {
		c.forms[e.program.X], c.forms[e.program.Y] = boardForm(colourings(l.X, l.Y.Squares())), boardForm(colourings(l.Y, 0))
	}
	c.forms[e.program.N] = constant{l.N}
	var hypothesis form = constant{true}
	if given != nil {
		hypothesis = c.compile(given)
	}
	c.spend(4)
	p := &Program{c: c, given: c.condition(hypothesis), Given: c.Work}
	c.Work = Work{}
	for _, n := range results {
		switch {
		case is(hypothesis, false):
		case Columnar(n.Type):
			p.results = append(p.results, c.integer(c.compile(n)))
		default:
			c.recordSlow(n)
			p.results = append(p.results, func(wanted Mask) column { c.setAside(wanted); return column{} })
		}
	}
	p.Results = c.Work
	return p
}

// A Block is the results of some consecutive cases. It lasts until the evaluator's next.
type Block struct {
	First  uint64 // the number of the case at place 0
	Tested Mask   // the cases that meet the hypothesis, and whose results are decided
	Aside  Mask   // those that are left to be evaluated one at a time

	frame     *frame
	results   []column
	laneWords int
}

// Run evaluates the cases from one number up to another, but no further than the end of a block.
func (p *Program) Run(from, to uint64, b *Block) {
	c := p.c
	c.start(from &^ (Size - 1))
	if c.cohort.Mixed {
		c.enterLanes()
	}
	wanted := c.between(from-c.first, min(to-c.first, Size))
	*b = Block{First: c.first, Tested: p.given(wanted), frame: c.frame, results: b.results[:0], laneWords: c.laneWords()}
	for i := 0; i < len(p.results) && b.Tested != nil; i++ {
		b.results = append(b.results, p.results[i](b.Tested))
	}
	if c.aside != [words]uint64{} {
		b.Tested, b.Aside = c.andNot(b.Tested, &c.aside), c.and(wanted, &c.aside)
	}
}

// Earliest offers the numbers of the cases in a mask, in order, until one is refused. It then does the same for
// the next shape, if the block has several.
func (b *Block) Earliest(m Mask, accept func(number uint64) bool) {
	for w := 0; m != nil && w < words; w++ {
		for word := m[w]; word != 0; word &= word - 1 {
			if !accept(b.First + uint64(w*64+bits.TrailingZeros64(word))) {
				w |= b.laneWords - 1
				break
			}
		}
	}
}

// Fails returns the tested cases, of which there must be some, in which one of the results, a condition, is false.
func (b *Block) Fails(result int) Mask { return b.frame.equal(b.Tested, b.results[result], column{}) }

// Holds returns the other tested cases.
func (b *Block) Holds(result int) Mask { return b.frame.andNot(b.Tested, b.Fails(result)) }

// Total returns the sum of the first result over the tested cases, of which there must be some.
func (b *Block) Total() *big.Int {
	total := big.NewInt(b.results[0].base)
	total.Mul(total, big.NewInt(Count(b.Tested)))
	for digit, plane := range b.results[0].planes {
		total.Add(total, new(big.Int).Lsh(big.NewInt(Count(b.frame.and(plane, b.Tested))), uint(digit)))
	}
	return total
}

// Groups visits each tuple of results, as [Decode] takes them, with the tested cases that have it.
func (b *Block) Groups(visit func(tuple []int64, cases Mask)) {
	tuple := make([]int64, len(b.results))
	b.frame.split(b.Tested, b.results, tuple, func(m Mask) { visit(tuple, m) })
}
