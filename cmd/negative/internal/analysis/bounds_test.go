package analysis

import (
	"errors"
	"math/rand/v2"
	"testing"

	"negative/internal/solver/search"
	"negative/internal/testkit"
	"negative/retro"
)

// TestBoundsHoldTheValue solves exactly the boards for which a low effort has only bounds.
func TestBoundsHoldTheValue(t *testing.T) {
	a, exact, random := analyserWith(t, 1<<30, noTables), search.New(search.Options{}), rand.New(rand.NewPCG(1, 8))
	store, cut, decided, unsolved := exact.Store(), 0, 0, 0
	a.Brief = true
	for i := range 48 {
		shape := retro.MustParseBoard([]string{"A^20", "A^30", "A^17+A^9", "A^60"}[i%4]).Shape()
		colours, white := make([]retro.Colour, shape.Squares()), []float64{0.5, 0.5, 0.5, 0.06, 0.3, 0.5, 0.7, 0.94}[i%8]
		for at := range colours {
			if random.Float64() < white {
				colours[at] = retro.B
			}
		}
		b := shape.Paint(colours)
		value := testkit.Must(exact.Value(t.Context(), retro.Partisan, b))
		a.Effort = []float64{1e-4, 3e-4, 1e-3}[random.IntN(3)]
		testkit.Must(0, a.clear())
		bounds := testkit.Must(a.bounds(t.Context(), b.Components()))
		if lower, upper := store.Number(bounds.Lower), store.Number(bounds.Upper); lower == value || upper == value || !store.LessEq(lower, value) || !store.LessEq(value, upper) {
			t.Errorf("%s is %s, and has the bounds %s", b, store.String(value), bounds)
		}
		if len(bounds.Blocks) > len(b.Components()) {
			cut++
		}

		testkit.Must(0, a.clear())
		switch solved, err := a.SolveOrBound(t.Context(), b); {
		case errors.As(err, new(*Unsolved)) && errors.Is(err, search.ErrSteps):
			unsolved++
		case err != nil || solved.Outcome != retro.Outcome(store.Outcome(value)):
			t.Errorf("%s is %s, and the answer is %+v, %v", b, store.String(value), solved, err)
		case solved.Bounds != nil:
			decided++
		}
	}
	if cut < 30 || decided == 0 || unsolved == 0 {
		t.Errorf("%d boards were cut, %d decided and %d left unsolved", cut, decided, unsolved)
	}
}
