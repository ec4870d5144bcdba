package checker

import (
	"os"
	"slices"
	"testing"

	"negative/internal/testkit"
)

// The files are of formats that releases have written, and must never be changed.
func TestEachVersionIsRead(t *testing.T) {
	check := func(name string) Theorem {
		return testkit.Must(Check(t.Context(), string(testkit.Must(os.ReadFile("testdata/"+name)))))
	}
	if got := check("version1.proof"); !got.Impartial || !slices.Equal(got.Rules, []Rule{{Prefix: "AA", Becomes: "-", Plus: "0"}}) {
		t.Errorf("version 1 proves %+v", got)
	}
	if got := check("version2.proof"); !slices.Equal(got.Clauses, []string{"Ax-Bx >= -2"}) || len(got.Families) != 1 {
		t.Errorf("version 2 proves %+v", got)
	}
	if got := check("version3.proof").Involutions; len(got) != 1 || got[0].Rows[0] != "xAx'~" || !slices.Equal(got[0].Fixed, []string{"A"}) {
		t.Errorf("version 3 proves %+v", got)
	}
}
