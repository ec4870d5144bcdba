package verify

import (
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"negative/internal/pack"
	"negative/internal/progress"
	"negative/internal/testkit"
	"negative/pipeline/internal/config"
	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/kinds"
	"negative/pipeline/internal/sweep"
	"negative/pipeline/internal/work"
	"negative/retro"
)

// A fault of a solver would pass a second solution by that solver, so this runs only the check by another.
func TestEachSolverIsCheckedByAnother(t *testing.T) {
	for name, by := range map[string]kinds.Solver{"3x3": kinds.OneByOne, "4x4": kinds.ByLayers, "1x9": kinds.ByAbsorption} {
		c := testkit.Must(config.Read("test.toml", strings.NewReader("[[sweep]]\nrows_up_to = 0\nshapes = ['"+name+"']")))
		env := work.Env{Workers: 2, Memory: 1 << 30, Display: progress.Quiet}
		v := &verifier{Sweep: testkit.Must(sweep.New(c.Settings, dataset.Empty(t.TempDir()), env, sweep.ToGrow))}
		if got := v.Groups.Jobs()[0].Parts()[0].Solver; got != by {
			t.Fatalf("%s goes to solver %d, want %d", name, got, by)
		}
		testkit.Check(t, v.Build(t.Context(), v.Files))
		check := v.inScratch(v.solveByRivals)
		testkit.Check(t, check(t.Context()))
		if len(v.Problems) > 0 || !strings.HasPrefix(v.Checked[0], "1 table") {
			t.Fatalf("%s: a sound table gives %+v", name, v.Result)
		}

		const wrong = 5
		f, reader := v.Files[0], v.Data.Reader(nil)
		wins := slices.Clone(testkit.Must(dataset.ReadAs(reader, retro.Outcomes, f.Spans[0])).AliceWinsFirst)
		testkit.Check(t, reader.Close())
		wins[0] ^= 1 << wrong
		testkit.Check(t, v.Data.Write(f.Path, f.Recipe, func(file io.Writer) (int64, error) {
			w := pack.NewWriter(file)
			return f.Boards(), errors.Join(pack.WriteSection(w, name, wins), w.Close())
		}))
		testkit.Check(t, check(t.Context()))
		if len(v.Problems) != 1 || v.Problems[0].Board != f.Spans[0].Shape.Board(wrong).String() {
			t.Errorf("%s: a wrong table gives %+v", name, v.Problems)
		}
	}
}
