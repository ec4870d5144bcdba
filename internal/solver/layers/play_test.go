package layers

import (
	"math/rand/v2"
	"testing"

	"negative/internal/listing"
	"negative/internal/oracle"
	"negative/internal/solver/search"
	"negative/internal/testkit"
	"negative/retro"
)

func TestPlacesAndBiddingMatchMinimax(t *testing.T) {
	shapes := upTo(testkit.Sized(5, 6, 7), retro.Polyomino)
	shapes = append(shapes, upTo(testkit.Sized(7, 8, 10), retro.Ring, retro.Strip, retro.Rectangle)...)
	shapes = append(shapes, listing.Inside(retro.RectangleShape(2, 3))...)
	plain := oracle.NewMinimax(retro.Partisan)
	for _, portable := range []bool{false, true} {
		eachShape(t, Job{Shapes: shapes, Kind: "places"}, Options{Portable: portable}, func(l *Layer, shape retro.Shape) {
			for c, place := range testkit.Must(l.Places(shape)) {
				if b := shape.Board(uint64(c)); int(place) != plain.Place(b) {
					t.Fatalf("%v has place %d, want %d", b, place, plain.Place(b))
				}
			}
		})
	}
	eachShape(t, Job{Shapes: shapes, Kind: "bidding"}, Options{}, func(l *Layer, shape retro.Shape) {
		for c, entry := range testkit.Must(l.Bidding(shape)) {
			if b, got := shape.Board(uint64(c)), retro.BiddingValue(entry, l.Squares()); got != plain.Bidding(b) {
				t.Fatalf("%v has bidding value %v, want %v", b, got, plain.Bidding(b))
			}
		}
	})
}

// The long cases have tables of several tiles, which the workers share.
func TestLargerTablesOfEveryPlayMatchTheTopDownSolver(t *testing.T) {
	shapes := parseShapes("1x14", "ring13", "3x4", "#######-######")
	if testkit.Long() {
		shapes = append(shapes, retro.RingShape(tileBits+1), retro.StripShape(tileBits+1))
	}
	solver, random := search.New(search.Options{}), rand.New(rand.NewPCG(3, 4))
	for _, job := range []Job{{Kind: "places"}, {Kind: "bidding"}, {Rules: retro.PartisanPass}, {Rules: retro.ImpartialPass}, {Rules: retro.Button}} {
		job.Shapes = shapes
		eachShape(t, job, Options{Workers: 3}, func(l *Layer, shape retro.Shape) {
			var agree func(uint64, retro.Board) bool
			switch job.Kind {
			case "places":
				places := testkit.Must(l.Places(shape))
				agree = func(c uint64, b retro.Board) bool {
					return int(places[c]) == testkit.Must(solver.Place(t.Context(), b))
				}
			case "bidding":
				entries := testkit.Must(l.Bidding(shape))
				agree = func(c uint64, b retro.Board) bool {
					return retro.BiddingValue(entries[c], l.Squares()) == testkit.Must(solver.Bidding(t.Context(), b))
				}
			default:
				outcomes := testkit.Must(l.Outcomes(shape))
				agree = func(c uint64, b retro.Board) bool {
					return outcomes.Outcome(c) == testkit.Must(solver.Outcome(t.Context(), job.Rules, b))
				}
			}
			for range max(200>>max(l.Squares()-10, 0), 3) {
				if c := random.Uint64N(1 << l.Squares()); !agree(c, shape.Board(c)) {
					t.Fatalf("%v, %s: the solvers differ on %v", job.Rules, job.Kind, shape.Board(c))
				}
			}
		})
	}
}
