package absorb

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"negative/internal/solver/layers"
	"negative/internal/solver/values"
	"negative/internal/testkit"
	"negative/retro"
	"negative/retro/cgt"
)

var (
	bothRules = []retro.Rules{retro.Partisan, retro.Impartial}

	// fine cuts tables of 19 squares and more into pieces.
	fine = grain{short: 11, pieceBits: leastPieceBits}
)

// upTo returns a job for all that there is to know of strips and rings up to a size.
func upTo(rules retro.Rules, squares int) Job {
	job := Job{Rules: rules, TakesUpTo: squares}
	for n := 1; n <= squares; n++ {
		if job.Shapes = append(job.Shapes, retro.StripShape(n)); n >= 3 {
			job.Shapes = append(job.Shapes, retro.RingShape(n))
		}
	}
	return job
}

// results holds each shape's outcomes, and then its winning moves.
type results map[retro.Shape][]retro.Bits

type readable interface {
	Squares() int
	Outcomes(retro.Shape) (*retro.OutcomeTable, error)
	Takes(retro.Shape, int) (retro.Bits, error)
}

func (r results) add(job Job, l readable) error {
	for _, shape := range job.Shapes {
		if shape.Squares() != l.Squares() {
			continue
		}
		r[shape] = []retro.Bits{testkit.Must(l.Outcomes(shape)).AliceWinsFirst}
		for square := 0; square < l.Squares() && l.Squares() <= job.TakesUpTo; square++ {
			r[shape] = append(r[shape], testkit.Must(l.Takes(shape, square)))
		}
	}
	return nil
}

func (r results) mustEqual(t *testing.T, want results) {
	t.Helper()
	for shape, tables := range want {
		if len(r[shape]) != len(tables) {
			t.Fatalf("%v has %d tables, want %d", shape, len(r[shape]), len(tables))
		}
		for i, table := range tables {
			if !slices.Equal(r[shape][i], table) {
				t.Fatalf("table %d of %v differs", i, shape)
			}
		}
	}
}

func solved(t *testing.T, job Job, plan *Plan, opts layers.Options) results {
	t.Helper()
	got := results{}
	if err := plan.Solve(t.Context(), opts, func(l *Layer) error { return got.add(job, l) }); err != nil {
		t.Fatal(err)
	}
	return got
}

func TestAgainstMinimax(t *testing.T) {
	for _, rules := range bothRules {
		job, minimax := upTo(rules, 8), retro.NewMinimax(rules)
		for shape, tables := range solved(t, job, testkit.Must(NewPlan(t.Context(), job, 0)), layers.Options{}) {
			for x := range uint64(1) << shape.Squares() {
				board := shape.Board(x)
				if tables[0].Has(x) != minimax.WinsFirst(board, retro.Alice) {
					t.Fatalf("%s, %v: wrong outcome", rules, board)
				}
				for _, mover := range []retro.Player{retro.Alice, retro.Bob} {
					for _, square := range board.Moves(rules, mover) {
						if tables[1+square].Has(x) == minimax.WinsFirst(board.Take(square), mover.Opponent()) {
							t.Fatalf("%s, %v: wrong about square %d", rules, board, square)
						}
					}
				}
			}
		}
	}
}

func TestAgainstLayers(t *testing.T) {
	squares := testkit.Sized(19, 21, 26)
	for _, rules := range bothRules {
		job, want := upTo(rules, squares), results{}
		plain := testkit.Must(layers.NewPlan(t.Context(), layers.Job{Rules: rules, Shapes: job.Shapes}, 0))
		if err := plain.Solve(t.Context(), layers.Options{}, func(l *layers.Layer) error { return want.add(job, l) }); err != nil {
			t.Fatal(err)
		}
		solved(t, job, testkit.Must(NewPlan(t.Context(), job, 0)), layers.Options{Workers: 1}).mustEqual(t, want)
		grain := grain{max(fine.short, near(squares)-1), fine.pieceBits} // the piece that a move cuts off needs its value
		solved(t, job, testkit.Must(newPlan(t.Context(), job, 3, grain)), layers.Options{Workers: 3, Portable: true}).mustEqual(t, want)
	}
}

// The largest size sets where one way of working gives way to another.
func TestEachSizeAlone(t *testing.T) {
	for _, rules := range bothRules {
		all := upTo(rules, testkit.Sized(14, 17, 22))
		want := solved(t, all, testkit.Must(NewPlan(t.Context(), all, 0)), layers.Options{})
		for shape, tables := range want {
			job := Job{Rules: rules, Shapes: []retro.Shape{shape}, TakesUpTo: shape.Squares()}
			if memory, _ := Estimate(job).Peak(0); memory > 1<<24 {
				t.Errorf("%v is priced at %g bytes", shape, memory)
			}
			solved(t, job, testkit.Must(NewPlan(t.Context(), job, 0)), layers.Options{}).mustEqual(t, results{shape: tables})
		}
	}
}

func TestKnownCensus(t *testing.T) {
	most, checked := testkit.Sized(22, 26, 33), 0
	for _, rules := range bothRules {
		job, want := Job{Rules: rules}, map[retro.Shape]retro.Census{}
		for _, row := range testkit.Known(t, "census") {
			if shape := testkit.Must(retro.ParseShape(row["shape"])); row["rules"] == rules.String() && shape.Family().Thin() && shape.Squares() <= most {
				job.Shapes = append(job.Shapes, shape)
				want[shape] = retro.Census{retro.L: row.Int(t, "L"), retro.R: row.Int(t, "R"), retro.N: row.Int(t, "N"), retro.P: row.Int(t, "P")}
			}
		}
		err := testkit.Must(NewPlan(t.Context(), job, 0)).Solve(t.Context(), layers.Options{}, func(l *Layer) error {
			for shape, census := range want {
				if shape.Squares() != l.Squares() {
					continue
				}
				table := retro.OutcomeTable{Rules: rules, Squares: l.Squares(), AliceWinsFirst: retro.NewBits(l.Squares())[:0]}
				if err := l.StreamOutcomes(shape, func(words []uint64) error {
					table.AliceWinsFirst = append(table.AliceWinsFirst, words...)
					return nil
				}); err != nil {
					return err
				}
				if checked++; table.Census() != census {
					t.Errorf("%s, %v: %v, want %v", rules, shape, table.Census(), census)
				}
			}
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	if checked < 20 {
		t.Errorf("only %d shapes were checked", checked)
	}
}

func TestSumsAgainstValues(t *testing.T) {
	const squares = 16
	rng, store := rand.New(rand.NewPCG(1, 2)), cgt.NewStore(0)
	tables := retro.NewMemoryTables(store)
	strips := slices.DeleteFunc(upTo(0, squares).Shapes, func(s retro.Shape) bool { return s.Family().Wraps() })
	for _, rules := range bothRules {
		if err := values.Fill(t.Context(), tables, rules, strips, values.Options{}); err != nil {
			t.Fatal(err)
		}
		texts := []string{"0", "*", "*2", "*5", "*20"}
		if !rules.Impartial() {
			texts = append(texts[:3], "1", "-2", "3/8", "-1/1024", "^", "v*", "{2|-1}", "{0|{0|-2}}", "1000000", "-1000000", "{1000000|0}", "{5|-1000000}")
		}
		job := Job{Rules: rules, Store: store}
		for _, n := range []int{1, 2, 5, 6, 9, 13, 14, 15, squares} {
			for _, text := range texts {
				job.Sums = append(job.Sums, Sum{n, testkit.Must(store.Parse(text))})
			}
			if !rules.Impartial() {
				job.Sums = append(job.Sums, Sum{n, testkit.Must(retro.Values.Get(tables, retro.Partisan, retro.StripShape(9)))[rng.IntN(1<<9)]})
			}
		}
		for i, safe := range testkit.Must(AtLeastZero(t.Context(), job, layers.Options{})) {
			sum := job.Sums[i]
			want, shape := retro.NewBits(sum.Squares), retro.StripShape(sum.Squares)
			games, grundy := testkit.Must(retro.Values.Get(tables, retro.Partisan, shape)), testkit.Must(retro.Grundy.Get(tables, retro.Impartial, shape))
			for x := range uint64(1) << sum.Squares {
				if rules.Impartial() && store.Nimber(int(grundy[x])) == sum.Plus || !rules.Impartial() && store.LessEq(store.Neg(sum.Plus), games[x]) {
					want.Set(x)
				}
			}
			if !slices.Equal(safe, want) {
				t.Errorf("%s: sum %d, on %d squares, is wrong", rules, i, sum.Squares)
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	store, strip := cgt.NewStore(0), retro.StripShape(15)
	refused := func(want string, err error) {
		t.Helper()
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	second := func(_ any, err error) error { return err }
	for want, job := range map[string]Job{
		"no values to absorb": {Rules: retro.PartisanMisere, Shapes: []retro.Shape{strip}},
		"neither a strip":     {Shapes: []retro.Shape{retro.RectangleShape(2, 2)}},
		"the limit is 48":     {Shapes: []retro.Shape{retro.StripShape(49)}},
		"cannot have 0":       {Sums: []Sum{{}}, Store: store},
		"no store":            {Sums: []Sum{{Squares: 3}}},
		"only a nimber":       {Rules: retro.Impartial, Sums: []Sum{{3, store.Integer(1)}}, Store: store},
	} {
		refused(want, second(NewPlan(t.Context(), job, 0)))
	}
	plan := testkit.Must(NewPlan(t.Context(), Job{Shapes: []retro.Shape{strip}}, 0))
	var kept *Layer
	if err := plan.Solve(t.Context(), layers.Options{From: 15}, func(l *Layer) error {
		kept = l
		refused("does not hold ring15", second(l.Outcomes(retro.RingShape(15))))
		refused("no square 15", second(l.Takes(strip, 15)))
		refused("did not ask", second(l.Takes(strip, 0)))
		refused("does not add", second(l.AtLeastZero(0)))
		return nil
	}); err != nil {
		t.Fatal(err)
	}
	refused("after its yield", second(kept.Outcomes(strip)))
	refused("needs at least", plan.Solve(t.Context(), layers.Options{Memory: 1}, nil))
	refused("no store", plan.SolveShare(t.Context(), layers.Options{}, 1, 0, 1))
	stopped, stop := context.WithCancel(t.Context())
	stop()
	refused("canceled", plan.Solve(stopped, layers.Options{}, func(*Layer) error { return nil }))
}
