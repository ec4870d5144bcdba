package retro_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"negative/internal/oracle"
	"negative/internal/solver/layers"
	"negative/internal/solver/lightsout"
	"negative/internal/solver/search"
	"negative/internal/solver/values"
	"negative/internal/testkit"
	"negative/retro"
	"negative/retro/cgt"
)

// graphOf returns the shape of n squares in which a function says which are neighbours.
func graphOf(t *testing.T, n int, joined func(a, b int) bool) retro.Shape {
	t.Helper()
	neighbours, edges := make([][]int, n), 0
	for b := range n {
		for a := range b {
			if joined(a, b) {
				neighbours[a], edges = append(neighbours[a], b), edges+1
			}
		}
	}
	shape := oracle.GraphShape(neighbours)
	if got := len(slices.Concat(shape.Neighbours()...)); got != 2*edges {
		t.Fatalf("%v is a %v whose edges have %d ends, want %d", shape, shape.Family(), got, 2*edges)
	}
	return shape
}

// highDegree returns shapes with a square of over four neighbours, or that leaves over four parts.
// The strips make the planner meet graphs of low degree first.
func highDegree(t *testing.T) []retro.Shape {
	random := rand.New(rand.NewPCG(1, 2))
	star := graphOf(t, 7, func(a, _ int) bool { return a == 0 })
	return []retro.Shape{
		retro.StripShape(9), star, retro.LatticeShape(retro.King, 3, 3), retro.LatticeShape(retro.Torus, 3, 3), retro.LatticeShape(retro.Cylinder, 2, 4),
		graphOf(t, 6, func(_, _ int) bool { return true }),
		graphOf(t, 8, func(a, b int) bool { return a == 0 && b < 6 || a == b-5 }),    // five legs, two of them long
		graphOf(t, 7, func(a, b int) bool { return a == 0 || b == a+1 || b == a+5 }), // a wheel
		graphOf(t, 8, func(a, _ int) bool { return a == 3 || random.IntN(2) == 0 }),
		retro.Sum(graphOf(t, 6, func(_, b int) bool { return b == 5 }).Board(0), board("ring:AAA")).Shape(),
	}
}

// someColourings returns an even spread of a shape's colourings.
func someColourings(shape retro.Shape) (list []uint64) {
	for c := uint64(0); c < 1<<shape.Squares(); c += 1<<shape.Squares()/uint64(testkit.Sized(8, 16, 512)) | 1 {
		list = append(list, c)
	}
	return list
}

func TestOutcomesAtAnyDegree(t *testing.T) {
	shapes, solver := highDegree(t), search.New(search.Options{})
	for _, rules := range retro.AllRules() {
		plain, checked := oracle.NewMinimax(rules), 0
		plan := testkit.Must(layers.NewPlan(t.Context(), layers.Job{Rules: rules, Shapes: shapes, Kind: "remoteness"}, 0))
		err := plan.Solve(t.Context(), layers.Options{}, func(l *layers.Layer) error {
			for _, shape := range shapes {
				if shape.Squares() != l.Squares() {
					continue
				}
				checked++
				outcomes, remoteness := testkit.Must(l.Outcomes(shape)), testkit.Must(l.Remoteness(shape))
				for _, c := range someColourings(shape) {
					b := shape.Board(c)
					want := fmt.Sprint(plain.Outcome(b), plain.Remoteness(b, retro.Alice))
					layered := fmt.Sprint(outcomes.Outcome(c), remoteness[c])
					searched := fmt.Sprint(testkit.Must(solver.Outcome(t.Context(), rules, b)), testkit.Must(solver.Remoteness(t.Context(), rules, b, retro.Alice)))
					if layered != want || searched != want {
						return fmt.Errorf("%v is %s in layers and %s by search, want %s", b, layered, searched, want)
					}
				}
			}
			return nil
		})
		if err != nil || checked != len(shapes) {
			t.Fatalf("%v, after %d shapes: %v", rules, checked, err)
		}
	}
}

func TestPlacesAndBiddingAtAnyDegree(t *testing.T) {
	solver, plain := search.New(search.Options{}), oracle.NewMinimax(retro.Partisan)
	for _, shape := range highDegree(t) {
		var places []uint8
		var bids []uint32
		for kind, read := range map[string]func(*layers.Layer) error{
			"places":  func(l *layers.Layer) (err error) { places, err = l.Places(shape); return err },
			"bidding": func(l *layers.Layer) (err error) { bids, err = l.Bidding(shape); return err },
		} {
			plan := testkit.Must(layers.NewPlan(t.Context(), layers.Job{Shapes: []retro.Shape{shape}, Kind: kind}, 0))
			testkit.Check(t, plan.Solve(t.Context(), layers.Options{From: shape.Squares()}, read))
		}
		for _, c := range someColourings(shape) {
			b := shape.Board(c)
			want := fmt.Sprint(plain.Place(b), plain.Bidding(b))
			layered := fmt.Sprint(places[c], retro.BiddingValue(bids[c], shape.Squares()))
			searched := fmt.Sprint(testkit.Must(solver.Place(t.Context(), b)), testkit.Must(solver.Bidding(t.Context(), b)))
			if layered != want || searched != want {
				t.Fatalf("%v is %s in layers and %s by search, want %s", b, layered, searched, want)
			}
		}
	}
}

func TestValuesAtAnyDegree(t *testing.T) {
	shapes, store := highDegree(t), cgt.NewStore(0)
	tables, solver := retro.NewMemoryTables(store), search.New(search.Options{Store: store})
	for _, rules := range []retro.Rules{retro.Partisan, retro.Impartial} {
		if err := values.Fill(t.Context(), tables, rules, shapes, values.Options{}); err != nil {
			t.Fatal(err)
		}
		plain := oracle.NewMinimax(rules)
		for _, shape := range shapes {
			for _, c := range someColourings(shape) {
				b, filled := shape.Board(c), testkit.Must(retro.Values.Get(tables, retro.Partisan, shape))[c]
				if rules.Impartial() {
					filled = store.Nimber(int(testkit.Must(retro.Grundy.Get(tables, retro.Impartial, shape))[c]))
				}
				if want := plain.Value(store, b); filled != want || testkit.Must(solver.Value(t.Context(), rules, b)) != want {
					t.Fatalf("%v: a value of %v is not %s", rules, b, store.String(want))
				}
			}
		}
	}
}

// A broad board is searched on sets of squares, and its tables are large enough for the kernel.
func TestBroadBoardsAtAnyDegree(t *testing.T) {
	shape := retro.LatticeShape(retro.King, 2, 7)
	plan := testkit.Must(layers.NewPlan(t.Context(), layers.Job{Shapes: []retro.Shape{shape}}, 0))
	var table *retro.OutcomeTable
	err := plan.Solve(t.Context(), layers.Options{From: shape.Squares()}, func(l *layers.Layer) (err error) {
		table, err = l.Outcomes(shape)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	for i, c := range someColourings(shape) {
		b := shape.Board(c)
		searched := testkit.Must(search.New(search.Options{}).Outcome(t.Context(), retro.Partisan, b))
		if table.Outcome(c) != searched || i == 5 && searched != oracle.NewMinimax(retro.Partisan).Outcome(b) {
			t.Errorf("%v is %v in layers and %v by search, and one of them is wrong", b, table.Outcome(c), searched)
		}
	}
}

func TestLightsOutAtAnyDegree(t *testing.T) {
	for _, shape := range highDegree(t) {
		table := testkit.Must(lightsout.Table(t.Context(), shape))
		for whiteOnly, got := range map[bool][]uint8{false: table.Free, true: table.White} {
			want := slices.Repeat([]uint8{retro.Unsolvable}, 1<<shape.Squares())
			want[0] = 0
			for queue := []retro.Board{shape.Board(0)}; len(queue) > 0; queue = queue[1:] {
				for square := range shape.Squares() {
					if b := oracle.Press(queue[0], square); want[b.Colouring()] == retro.Unsolvable && (!whiteOnly || b.Colours()[square] == retro.B) {
						want[b.Colouring()], queue = want[queue[0].Colouring()]+1, append(queue, b)
					}
				}
			}
			if !slices.Equal(got, want) {
				t.Errorf("%v, white only %v: the fewest presses differ", shape, whiteOnly)
			}
		}
	}
}

func TestBoardsOfAnyGraphKeepTheirGame(t *testing.T) {
	plain := oracle.NewMinimax(retro.Partisan)
	for _, shape := range highDegree(t) {
		for _, c := range someColourings(shape)[:4] {
			b := retro.Sum(board("A/B"), shape.Board(c).Take(int(c)%shape.Squares()))
			for _, same := range []retro.Board{board(b.String()), b.Canonical(), b.Reverse(), retro.Sum(b.Components()...)} {
				if plain.Remoteness(same, retro.Bob) != plain.Remoteness(b, retro.Bob) {
					t.Fatalf("%v does not play as %v does", same, b)
				}
			}
		}
	}
}
