package layers

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"negative/internal/listing"
	"negative/internal/oracle"
	"negative/internal/testkit"
	"negative/retro"
)

func parseShapes(names ...string) (shapes []retro.Shape) {
	for _, name := range names {
		shapes = append(shapes, testkit.Must(retro.ParseShape(name)))
	}
	return shapes
}

func upTo(squares int, families ...retro.Family) (shapes []retro.Shape) {
	for _, family := range families {
		for k := range squares {
			shapes = append(shapes, family.Shapes(k+1)...)
		}
	}
	return shapes
}

// eachShape solves a job and visits its shapes.
func eachShape(t testing.TB, job Job, opts Options, visit func(*Layer, retro.Shape)) {
	t.Helper()
	sizes := job.bySize()
	err := testkit.Must(NewPlan(t.Context(), job, opts.Workers)).Solve(t.Context(), opts, func(l *Layer) error {
		for _, shape := range sizes[l.Squares()] {
			visit(l, shape)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

// checkAgainstMinimax holds both kernels to minimax, on every colouring or on a sample.
func checkAgainstMinimax(t *testing.T, job Job, sample int) {
	t.Helper()
	plain, passed := oracle.NewMinimax(job.Rules), (*oracle.Minimax)(nil)
	if pass, ok := job.Rules.Pass(); ok {
		passed = oracle.NewMinimax(pass.To)
	}
	for _, portable := range []bool{false, true} {
		rng := rand.New(rand.NewPCG(1, 2))
		eachShape(t, job, Options{Portable: portable}, func(l *Layer, shape retro.Shape) {
			k := l.Squares()
			outcomes := testkit.Must(l.Outcomes(shape))
			var takes []retro.Bits
			for square := range k {
				takes = append(takes, testkit.Must(l.Takes(shape, square)))
			}
			afterPass, err := l.AfterPass(shape)
			if (err == nil) != (passed != nil) {
				t.Fatalf("the outcomes after a pass give %v", err)
			}
			var remoteness []uint8
			if job.Kind == "remoteness" {
				remoteness = testkit.Must(l.Remoteness(shape))
			}
			if k < 6 && slices.ContainsFunc(append(takes, outcomes.AliceWinsFirst, outcomes.BobWinsFirst), func(b retro.Bits) bool { return b != nil && b[0]>>(1<<k) != 0 }) {
				t.Fatalf("%v has bits past its last colouring", shape)
			}
			for i := range min(1<<k, sample) {
				c := uint64(i)
				if 1<<k > sample {
					c = rng.Uint64N(1 << k)
				}
				board := shape.Board(c)
				if got, want := outcomes.Outcome(c), plain.Outcome(board); got != want {
					t.Fatalf("portable %v: %v is %v, want %v", portable, board, got, want)
				}
				if passed != nil && afterPass.Outcome(c) != passed.Outcome(board) {
					t.Fatalf("after a pass %v is %v, want %v", board, afterPass.Outcome(c), passed.Outcome(board))
				}
				for square, colour := range board.Colours() {
					if want := !plain.WinsFirst(board.Take(square), retro.Player(colour).Opponent()); takes[square].Has(c) != want {
						t.Fatalf("portable %v: taking square %d of %v wins: want %v", portable, square, board, want)
					}
				}
				if job.Kind == "remoteness" && int(remoteness[c]) != plain.Remoteness(board, retro.Alice) {
					t.Fatalf("%v has remoteness %d, want %d", board, remoteness[c], plain.Remoteness(board, retro.Alice))
				}
			}
		})
	}
}

const everyColouring = 1 << 30

func TestStripsAndRectanglesMatchMinimax(t *testing.T) {
	for _, shape := range upTo(testkit.Sized(7, 10, 12), retro.Strip, retro.Rectangle) {
		checkAgainstMinimax(t, Job{Shapes: []retro.Shape{shape}}, everyColouring)
	}
}

func TestEveryRuleSetAndFamilyMatchesMinimax(t *testing.T) {
	shapes := upTo(testkit.Sized(5, 6, 8), retro.Polyomino)
	shapes = append(shapes, upTo(testkit.Sized(6, 7, 8), retro.Ring, retro.Strip, retro.Rectangle)...)
	shapes = append(shapes, listing.Inside(retro.RectangleShape(2, testkit.Sized(3, 4, 4)))...)
	shapes = append(shapes, retro.Sum(retro.RingShape(3).Board(0), retro.StripShape(2).Board(0)).Shape())
	for _, rules := range retro.AllRules() {
		t.Run(rules.String(), func(t *testing.T) { checkAgainstMinimax(t, Job{rules, shapes, "remoteness"}, everyColouring) })
	}
}

func TestSamplesOfLargerShapesMatchMinimax(t *testing.T) {
	shapes := parseShapes("1x11", "ring11", "3x4", "##-##/#####/-#-#-", "###-##/#-#-#-/###--#")
	if testkit.Long() {
		shapes = append(shapes, parseShapes("1x15", "2x7", "ring14", "4x4")...)
	}
	for _, rules := range retro.AllRules() {
		t.Run(rules.String(), func(t *testing.T) {
			checkAgainstMinimax(t, Job{rules, shapes[:testkit.Sized(1, len(shapes), len(shapes))], "outcomes"}, testkit.Sized(2, 3, 20))
			checkAgainstMinimax(t, Job{rules, shapes[:testkit.Sized(1, 2, 5)], "remoteness"}, testkit.Sized(1, 3, 10))
		})
	}
}

func TestKnownCensus(t *testing.T) {
	for _, rules := range retro.AllRules()[:retro.PartisanPass] { // the rest are in graphs.tsv
		job, want := Job{Rules: rules}, map[retro.Shape]retro.Census{}
		for _, row := range testkit.Known(t, "census") {
			shape, most := parseShapes(row["shape"])[0], testkit.Sized(16, 18, 25)
			if shape.Family() == retro.Strip {
				most = testkit.Sized(20, 24, 28)
			}
			if row["rules"] == rules.String() && shape.Squares() <= most {
				job.Shapes = append(job.Shapes, shape)
				want[shape] = retro.Census{retro.L: row.Int(t, "L"), retro.R: row.Int(t, "R"), retro.N: row.Int(t, "N"), retro.P: row.Int(t, "P")}
			}
		}
		if len(want) < 20 {
			t.Fatalf("only %d shapes are known under %v rules", len(want), rules)
		}
		eachShape(t, job, Options{Workers: 3}, func(l *Layer, shape retro.Shape) {
			if got := testkit.Must(l.Outcomes(shape)).Census(); got != want[shape] {
				t.Errorf("%v, %v: census %v, want %v", shape, rules, got, want[shape])
			}
		})
	}
}

// Tables of several tiles are past minimax, but a board is won just if some move wins it.
func TestTakesAddUpToOutcomesInTiledTables(t *testing.T) {
	if testing.Short() {
		t.Skip("needs large tables")
	}
	job := Job{Shapes: []retro.Shape{retro.RingShape(tileBits + 2)}}
	eachShape(t, job, Options{Workers: 4, Portable: true}, func(l *Layer, shape retro.Shape) {
		k, outcomes := l.Squares(), testkit.Must(l.Outcomes(shape))
		var takes []retro.Bits
		for square := range k {
			takes = append(takes, testkit.Must(l.Takes(shape, square)))
		}
		for c := uint64(0); c < 1<<k; c += 101 {
			var wins [2]bool
			for square := range k {
				owner := c >> (k - 1 - square) & 1
				wins[owner] = wins[owner] || takes[square].Has(c)
			}
			if got, want := outcomes.Outcome(c), retro.OutcomeOf(wins[retro.Alice], wins[retro.Bob]); got != want {
				t.Fatalf("%v is %v, but its moves make it %v", shape.Board(c), got, want)
			}
		}
	})
}

func TestPlansDoNotDependOnWorkers(t *testing.T) {
	job := Job{Shapes: append(upTo(8, retro.Polyomino), retro.RectangleShape(4, 4))}
	one := testkit.Must(NewPlan(t.Context(), job, 1))
	if many := testkit.Must(NewPlan(t.Context(), job, 8)); many.ID() != one.ID() {
		t.Error("one worker and eight make different plans")
	}
	for name, other := range map[string]Job{
		"rules": {Rules: retro.Impartial, Shapes: job.Shapes}, "remoteness": {Shapes: job.Shapes, Kind: "remoteness"}, "shapes": {Shapes: job.Shapes[:100]},
		"play": {Shapes: job.Shapes, Kind: "places"},
	} {
		if testkit.Must(NewPlan(t.Context(), other, 0)).ID() == one.ID() {
			t.Errorf("the ID ignores the %s", name)
		}
	}
}

func TestPlanningReportsEachLayer(t *testing.T) {
	listed := 0
	testkit.Must(NewPlanWithProgress(t.Context(), Job{Shapes: parseShapes("2x3")}, 1, func() { listed++ }))
	if listed != 7 {
		t.Errorf("%d of the 7 layers were reported", listed)
	}
}

func TestMisuseIsAnError(t *testing.T) {
	strip := retro.StripShape(4)
	var late *Layer
	errs := map[string]error{}
	eachShape(t, Job{Shapes: []retro.Shape{strip}}, Options{}, func(l *Layer, _ retro.Shape) {
		late = l
		_, errs["does not hold 2x2"] = l.Outcomes(retro.RectangleShape(2, 2))
		_, errs["does not hold 1x3"] = l.Outcomes(retro.StripShape(3))
		_, errs["no square 4"] = l.Takes(strip, 4)
		_, errs["did not ask"] = l.Remoteness(strip)
		_, errs["kind of play"] = l.Places(strip)
	})
	_, errs["after its yield"] = late.Outcomes(strip)
	_, errs["64 squares"] = NewPlan(t.Context(), Job{Shapes: parseShapes("8x8")}, 0)
	_, errs["the limit is 31"] = NewPlan(t.Context(), Job{Shapes: parseShapes("1x32"), Kind: "bidding"}, 0)
	p := smallPieces(t, Job{Shapes: parseShapes("1x16")})
	errs["at least"] = p.Solve(t.Context(), Options{Memory: 1}, nil)
	errs["a store to spill to"] = p.Solve(t.Context(), Options{Memory: int64(p.Cost().Bytes)}, nil)
	errs["no store"] = p.SolveShare(t.Context(), Options{}, 1, 0, 1)
	errs["no layer 17"] = p.Stored(t.Context(), Options{Store: newMapStore()}, 17, nil)
	errs["no task 2"] = p.SolveShare(t.Context(), Options{Store: newMapStore()}, 1, 2, 2)
	errs["of layer 4"] = p.SolveShare(t.Context(), Options{Store: newMapStore()}, 5, 0, 1)
	for want, err := range errs {
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestAnEmptyJobYieldsNothing(t *testing.T) {
	for _, job := range []Job{{}, {Shapes: []retro.Shape{{}}}} {
		err := testkit.Must(NewPlan(t.Context(), job, 0)).Solve(t.Context(), Options{}, func(*Layer) error { return context.Canceled })
		if err != nil || Estimate(job).Positions != 1 {
			t.Errorf("got %v and %v positions", err, Estimate(job).Positions)
		}
	}
}
