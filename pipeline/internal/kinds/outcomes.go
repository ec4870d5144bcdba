package kinds

import (
	"cmp"
	"context"
	"sync"
	"sync/atomic"

	"negative/formats/pack"
	"negative/pipeline/internal/config"
	"negative/pipeline/internal/rows"
	"negative/pipeline/internal/stage"
	"negative/retro"
	"negative/retro/absorb"
	"negative/retro/cgt"
	"negative/retro/layers"
	"negative/retro/search"
)

// Outcomes holds, for each board, a bit that says whether Alice wins it moving first.
var Outcomes = &Kind{
	Name: string(retro.Outcomes), Phrase: "outcomes", Bytes: 1.0 / 8,
	Asked: func(config.Sweep, int) bool { return true },
	Solve: solveOutcomes,
	Cost:  outcomesCost,
	Layers: func(j Job) []layers.LayerCost {
		if j.Absorbs() {
			return absorb.Estimate(j.absorption()).Layers
		}
		return layers.Estimate(j.layers(false)).Layers
	},
	Read: readOutcomes, Mappable: true, Entries: outcomeEntries,
	Columns: func(s Section, rows *rows.Source, _ *Describer) (err error) {
		rows.Outcomes, err = open[uint64](s, s.words())
		return err
	},
}

// Takes says which moves win: for each square in turn, a bit for each board.
var Takes = &Kind{
	Name: "takes", Phrase: "winning moves", Bytes: 1.0 / 8, PerSquare: true,
	Asked: hasRows,
	Columns: func(s Section, rows *rows.Source, _ *Describer) error {
		words, squares := s.words(), int64(s.Shape.Squares())
		planes, err := open[uint64](s, squares*words)
		for square := int64(0); square < squares && err == nil; square++ {
			rows.Takes = append(rows.Takes, planes.Slice(square*words, (square+1)*words))
		}
		return err
	},
}

func init() { Takes.Host = Outcomes } // which refers to Takes in its turn

// Absorbs reports whether the job is for retro/absorb.
func (j Job) Absorbs() bool {
	return j.Kind.Name == string(retro.Outcomes) && !j.ByLayers && absorb.Solves(j.Rules, j.Family)
}

func (j Job) absorption() absorb.Job {
	return absorb.Job{Rules: j.Rules, Shapes: j.Shapes, TakesUpTo: j.HostsUpTo}
}

func outcomesCost(j Job, env stage.Env, spills bool) Cost {
	if !j.Absorbs() {
		return layersCost(j.layers(false), env, spills)
	}
	c := absorb.Estimate(j.absorption())
	return estimate{c.Positions, c.LeastMemory, c.CoreSeconds, c.Peak}.cost(env, spills)
}

func solveOutcomes(ctx context.Context, p *Pass) error {
	if !p.Absorbs() {
		return solveLayers(ctx, p, p.layers(false), func(layer *layers.Layer) error {
			words := func(t *retro.OutcomeTable) [][]uint64 { return whole(t.AliceWinsFirst) }
			return yieldOutcomes(p, solved(p.Kind, layer.Squares(), layer.Outcomes, words), layer.Takes)
		})
	}
	plan, err := absorb.NewPlan(ctx, p.absorption(), p.Workers)
	if err != nil {
		return err
	}
	return solvePlan(ctx, p, plan, plan.Cost().Positions, func(layer *absorb.Layer) error {
		return yieldOutcomes(p, Solved{Kind: p.Kind, Squares: layer.Squares(),
			Table: func(s retro.Shape) (any, error) { return layer.Outcomes(s) },
			Write: sections(func(w *pack.Writer, s retro.Shape) error {
				return layer.StreamOutcomes(s, func(words []uint64) error { return pack.WriteArrays(w, words) })
			}),
		}, layer.Takes)
	})
}

// yieldOutcomes yields the outcomes of one size, and then their winning moves.
func yieldOutcomes(p *Pass, outcomes Solved, takes func(retro.Shape, int) (retro.Bits, error)) error {
	if err := p.Yield(outcomes); err != nil {
		return err
	}
	return p.Yield(Solved{Kind: Takes, Squares: outcomes.Squares, Write: sections(func(w *pack.Writer, s retro.Shape) error {
		for square := range outcomes.Squares {
			plane, err := takes(s, square)
			if err == nil {
				err = pack.WriteArrays(w, plane)
			}
			if err != nil {
				return err
			}
		}
		return nil
	})})
}

func readOutcomes(s Section) (any, error) {
	bits, err := read[uint64](s, s.words())
	if n := s.colourings(); err == nil && n < 64 && bits[0]>>n != 0 {
		err = s.Pack.Damaged("the table of %s has bits past its last board", s.Shape)
	}
	return &retro.OutcomeTable{Rules: s.Rules, Squares: s.Shape.Squares(), AliceWinsFirst: bits}, err
}

// Census counts the outcomes in a stored table, and holds little of it at once. Swapping all colours
// reverses a table, so a run of words and the run as far from the other end make a table of their own.
func Census(ctx context.Context, workers int, s Section) (census retro.Census, err error) {
	const runSquares = 20
	if s.Shape.Squares() <= runSquares+1 {
		table, err := readOutcomes(s)
		if err != nil {
			return census, err
		}
		return table.(*retro.OutcomeTable).Census(), nil
	}
	words, err := open[uint64](s, s.words())
	if err != nil {
		return census, err
	}
	const run = 1 << runSquares / 64
	var taken atomic.Int64
	var adding sync.Mutex
	err = stage.Each(ctx, workers, make([]struct{}, workers), func(ctx context.Context, _ struct{}) error {
		both := retro.OutcomeTable{Rules: s.Rules, Squares: runSquares + 1, AliceWinsFirst: retro.NewBits(runSquares + 1)}
		for end := taken.Add(run); end <= s.words()/2; end = taken.Add(run) {
			if err := cmp.Or(ctx.Err(), words.Read(both.AliceWinsFirst[:run], end-run), words.Read(both.AliceWinsFirst[run:], s.words()-end)); err != nil {
				return err
			}
			counts := both.Census()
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
	words := table.(*retro.OutcomeTable).AliceWinsFirst
	return Entries{
		Bits: words,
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
