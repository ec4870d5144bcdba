package values_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"negative/internal/solver/search"
	"negative/internal/solver/values"
	"negative/internal/testkit"
	"negative/retro"
)

// These tables have many blocks, with parts that line up with a row and parts that do not.
func TestLargeGrundyTablesAgreeWithSearch(t *testing.T) {
	n := testkit.Sized(15, 20, 23)
	shapes := []retro.Shape{retro.RectangleShape(2, 7), retro.RingShape(n - 1), retro.StripShape(n)}
	random, solver := rand.New(rand.NewPCG(3, 4)), search.New(search.Options{})
	portable := grundy(t, shapes, values.Options{Portable: true})
	for i, table := range grundy(t, shapes, values.Options{Workers: 3}) {
		if !slices.Equal(table.Values, portable[i].Values) {
			t.Errorf("%s has other values without vector instructions", table.Shape.Name())
		}
		for range 30 {
			c := random.IntN(len(table.Values))
			b := table.Shape.Board(uint64(c))
			if want := testkit.Must(solver.Grundy(t.Context(), b)); int(table.Values[c]) != want {
				t.Fatalf("%s has %d, want %d", b, table.Values[c], want)
			}
		}
	}
}
