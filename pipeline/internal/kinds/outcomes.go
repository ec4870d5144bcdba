package kinds

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"sync"

	"negative/internal/pack"
	"negative/internal/solver/absorb"
	"negative/internal/solver/layers"
	"negative/internal/solver/search"
	"negative/pipeline/internal/config"
	"negative/pipeline/internal/rows"
	"negative/pipeline/internal/work"
	"negative/retro"
	"negative/retro/cgt"
)

// Outcomes holds, for each board, a bit that says whether Alice wins it moving first. Under rules
// that are not symmetric, Bob's bits follow.
var Outcomes = define(&Kind{
	Order: 0, Name: string(retro.Outcomes), Phrase: "outcomes", Bytes: 1.0 / 8, PerPlayer: true,
	Asked:   func(config.Sweep, int) bool { return true },
	Solve:   solveOutcomes,
	Layered: priceOutcomes,
	Read:    readOutcomes, Mappable: true, Entries: outcomeEntries,
	Columns: func(s Section, rows *rows.Source) (err error) {
		rows.Outcomes, err = open[uint64](s, s.outcomeWords(s.Rules))
		return err
	},
})

// Takes says which moves win: for each square in turn, a bit for each board. Under rules with a pass, the
// outcomes after that follow.
var Takes = define(&Kind{
	Order: 1, Name: "takes", Phrase: "winning moves", Bytes: 1.0 / 8, PerSquare: true,
	Asked: hasRows,
	Columns: func(s Section, rows *rows.Source) error {
		words, squares := s.words(), int64(s.Shape.Squares())
		var afterPass int64
		if pass, ok := s.Rules.Pass(); ok {
			afterPass = s.outcomeWords(pass.To)
		}
		planes, err := open[uint64](s, squares*words+afterPass)
		if err != nil {
			return err
		}
		if afterPass > 0 {
			rows.AfterPass = planes.Slice(squares*words, squares*words+afterPass)
		}
		for square := range squares {
			rows.Takes = append(rows.Takes, planes.Slice(square*words, (square+1)*words))
		}
		return nil
	},
})

func init() { Takes.Host = Outcomes } // set here, since the definition of Outcomes refers to Takes

func (j Job) absorption() absorb.Job {
	return absorb.Job{Rules: j.Rules, Shapes: j.Shapes, TakesUpTo: j.HostsUpTo}
}

func solveOutcomes(ctx context.Context, whole *SolverRun) (err error) {
	parts := whole.Parts()
	for i, part := range parts {
		run := *whole
		run.Job, run.Sizes = part, work.Where(whole.Sizes, part.Has)
		switch {
		case err != nil || len(run.Sizes) == 0:
		case part.Solver == OneByOne:
			err = solveOneByOne(ctx, &run, i == len(parts)-1)
		case part.Solver == ByAbsorption:
			err = solveByAbsorption(ctx, &run)
		default:
			err = solveLayers(ctx, &run, func(layer *layers.Layer) error {
				return yieldOutcomes(&run, solved(run.Kind, layer.Squares(), layer.Outcomes, outcomeArrays), layer.Takes, layer.AfterPass)
			})
		}
	}
	return err
}

func solveByAbsorption(ctx context.Context, run *SolverRun) error {
	plan, err := absorb.NewPlan(ctx, run.absorption(), run.Workers)
	if err != nil {
		return err
	}
	return solvePlan(ctx, run, plan, func(layer *absorb.Layer) error {
		return yieldOutcomes(run, Solved{Kind: run.Kind, Squares: layer.Squares(),
			Table: func(s retro.Shape) (any, error) { return layer.Outcomes(s) },
			Write: sections(func(w *pack.Writer, s retro.Shape) error {
				return layer.StreamOutcomes(s, func(words []uint64) error { return pack.WriteArrays(w, words) })
			}),
		}, layer.Takes, nil)
	})
}

func outcomeArrays(t *retro.OutcomeTable) [][]uint64 {
	return [][]uint64{t.AliceWinsFirst, t.BobWinsFirst}
}

// outcomeWords returns the length of the shape's outcomes under some rules.
func (s Section) outcomeWords(rules retro.Rules) int64 {
	if rules.Symmetric() {
		return s.words()
	}
	return 2 * s.words()
}

// yieldOutcomes yields the outcomes of one size, and then their winning moves. Only rules with a pass
// need afterPass.
func yieldOutcomes(run *SolverRun, outcomes Solved, takes func(retro.Shape, int) (retro.Bits, error),
	afterPass func(retro.Shape) (*retro.OutcomeTable, error)) error {
	if err := run.Yield(outcomes); err != nil {
		return err
	}
	return run.Yield(Solved{Kind: Takes, Squares: outcomes.Squares, Write: sections(func(w *pack.Writer, s retro.Shape) error {
		for square := range outcomes.Squares {
			plane, err := takes(s, square)
			if err != nil {
				return err
			}
			if err := pack.WriteArrays(w, plane); err != nil {
				return err
			}
		}
		if _, ok := run.Rules.Pass(); !ok {
			return nil
		}
		after, err := afterPass(s)
		if err != nil {
			return err
		}
		return pack.WriteArrays(w, outcomeArrays(after)...)
	})})
}

func readOutcomes(s Section) (any, error) {
	words, err := read[uint64](s, s.outcomeWords(s.Rules))
	if err != nil {
		return nil, err
	}
	if n := s.colourings(); n < 64 && slices.Max(words)>>n != 0 {
		return nil, s.Pack.Damaged("the table of %s has bits past its last board", s.Shape)
	}
	return outcomeTable(s.Rules, s.Shape.Squares(), words), nil
}

// outcomeTable returns the table that is stored as some words.
func outcomeTable(rules retro.Rules, squares int, words []uint64) *retro.OutcomeTable {
	t := &retro.OutcomeTable{Rules: rules, Squares: squares, AliceWinsFirst: words}
	if half := len(words) / 2; !rules.Symmetric() {
		t.AliceWinsFirst, t.BobWinsFirst = words[:half:half], words[half:]
	}
	return t
}

// Census counts the outcomes in a stored table, and holds little of it at once. It pairs each run of words
// in the first half with the run in the second half that gives Bob's results, and counts the pair as a
// small table. If Bob's bits are stored, that run is at the same place in its half. Otherwise it holds
// the same boards with all colours swapped, and is as far from the end as the first is from the start.
func Census(ctx context.Context, workers int, s Section) (census retro.Census, err error) {
	const runSquares = 20
	if s.Shape.Squares() <= runSquares+1 {
		table, err := readOutcomes(s)
		if err != nil {
			return census, err
		}
		return table.(*retro.OutcomeTable).Census(), nil
	}
	length := s.outcomeWords(s.Rules)
	words, err := open[uint64](s, length)
	if err != nil {
		return census, err
	}
	const run = 1 << runSquares / 64
	squares := runSquares + 1
	partner := func(first int64) int64 { return length - first - run }
	if !s.Rules.Symmetric() {
		squares = runSquares
		partner = func(first int64) int64 { return length/2 + first }
	}
	var adding sync.Mutex
	err = work.Deal(ctx, workers, int(length/2/run), func(runs iter.Seq[int]) error {
		both := make([]uint64, 2*run)
		for i := range runs {
			first := int64(i) * run
			if err := cmp.Or(words.Read(both[:run], first), words.Read(both[run:], partner(first))); err != nil {
				return err
			}
			counts := outcomeTable(s.Rules, squares, both).Census()
			adding.Lock()
			for outcome, boards := range counts {
				census[outcome] += boards
			}
			adding.Unlock()
		}
		return nil
	})
	return census, err
}

func outcomeEntries(table any, rules retro.Rules, _ *cgt.Store) Entries {
	t := table.(*retro.OutcomeTable)
	if !rules.Symmetric() {
		return Entries{
			Bits: []retro.Bits{t.AliceWinsFirst, t.BobWinsFirst},
			At:   func(c uint64) uint32 { return uint32(t.Outcome(c)) },
			Text: func(o uint32) string { return "the outcome " + retro.Outcome(o).String() },
			Again: func(ctx context.Context, solver *search.Solver, b retro.Board) (uint32, error) {
				o, err := solver.Outcome(ctx, rules, b)
				return uint32(o), err
			},
		}
	}
	words := t.AliceWinsFirst
	return Entries{
		Bits: []retro.Bits{words},
		At:   func(c uint64) uint32 { return uint32(words[c>>6] >> (c & 63) & 1) },
		Text: func(wins uint32) string { return [...]string{"a loss", "a win"}[wins] + " for Alice moving first" },
		Again: func(ctx context.Context, solver *search.Solver, b retro.Board) (uint32, error) {
			wins, err := solver.WinsFirst(ctx, rules, b, retro.Alice)
			if wins {
				return 1, err
			}
			return 0, err
		},
	}
}
