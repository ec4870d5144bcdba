package infer_test

import (
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"negative/internal/lang"
	"negative/internal/proof/infer"
	"negative/internal/testkit"
	"negative/reports/laws/checker"
)

func TestTheTrustedPackagesImportNoSearch(t *testing.T) {
	trusted := []string{"negative/reports/laws/checker", "negative/internal/proof/infer", "negative/internal/proof/infer/clause"}
	imports := func(name string) []string {
		all := strings.Fields(string(testkit.Must(exec.Command("go", "list", "-deps", name).Output())))
		return slices.DeleteFunc(all, func(path string) bool { return !strings.HasPrefix(path, "negative/") })
	}
	// Package cgt words its errors with usertext, and typesets with valuetex. Neither has a part in any arithmetic.
	want := []string{"negative/internal/usertext", "negative/internal/valuetex", "negative/retro/cgt", trusted[0]}
	if got := imports(trusted[0]); !slices.Equal(got, want) {
		t.Errorf("the checker is made of %v, want %v", got, want)
	}
	paths := imports(trusted[1])
	for _, path := range paths {
		if strings.HasPrefix(path, "negative/internal/proof") && !slices.Contains(trusted, path) {
			t.Errorf("infer imports %s", path)
		}
	}
	if !slices.Contains(paths, trusted[2]) {
		t.Errorf("the list of imports lacks %s: %v", trusted[2], paths)
	}
}

// Each certificate is written out here, with no search. A refused claim is false or undefined in some case, or is about
// other rules or shapes than the certificate.
func TestOnlyWhatFollowsIsAccepted(t *testing.T) {
	type spec = lang.Spec
	const all, prefix = `repeat("A", n)`, `value(concat("A", x)) + 2 >= value(concat("B", x))`
	for _, c := range []struct {
		rules, proof      string
		accepted, refused []spec
	}{
		{
			rules: "partisan", proof: "statement 1 A B 2\ntheorem 2 Ax-Bx >= -2\ncase x y not:1 1:x,-",
			accepted: []spec{
				{Claim: prefix},
				{Claim: prefix, Given: `lowest(x)`},
				{Claim: prefix, Given: `mean(x) > 0`}, // which version 2 leaves out of the clauses
				{Claim: `!(value(concat("A", x)) + 2 >= value(concat("B", x))) == false`},
			},
			refused: []spec{
				{Claim: `value(concat("A", x)) + 1 >= value(concat("B", x))`},
				{Claim: `value(concat("A", x)) + 2 > value(concat("B", x))`},
				{Claim: `value(concat("A", x)) + 2 == value(concat("B", x))`},
				{Claim: `value(concat("A", x)) + 2 >= value(concat("B", y))`},
				{Claim: prefix + ` && lowest(x)`},
				{Claim: prefix + ` && squares(x) < 7`},
				{Claim: prefix, Given: `x[1] == "A"`},
				{Claim: prefix, Rules: "impartial"},
				{Claim: `value(concat("A", x)) + 2 >= value(concat("B", x)) + n`},
				{Total: "1", Terms: []int64{2}},
			},
		},
		{
			rules: "partisan", proof: "theorem 1 x-x >= 0",
			accepted: []spec{{Claim: `value(x) >= value(x)`}},
			refused:  []spec{{Claim: `value(x) >= value(x)`, Over: "rings"}, {Claim: `value(x) >= value(x)`, Over: "rectangles"}},
		},
		{
			rules: "partisan", proof: "family - A - periodic 4 3 1",
			accepted: []spec{
				{Claim: `value(repeat("A", n + 3)) == value(` + all + `) + 1`, NFrom: new(4)},
				{Claim: `value(` + all + `) > 100`, Given: `n > 400`},
				{Claim: `is_integer(value(` + all + `)) && mean(value(` + all + `)) <= n`},
			},
			refused: []spec{
				{Claim: `value(repeat("A", n + 3)) == value(` + all + `) + 1`, NFrom: new(0)},
				{Claim: `value(repeat("A", n + 3)) == value(` + all + `)`, NFrom: new(4)},
				{Claim: `value(` + all + `) < 300`},
				{Claim: `value(` + all + `) > 100`, Given: `n > 200`},
				{Claim: `value(` + all + `) >= 0 && n != 123456`},
				{Claim: `value(` + all + `) >= 0 && n % 1000 != 999`},
				{Claim: `value(repeat("A", n - 5)) >= 0`},
				{Claim: `value(swap(` + all + `)) >= 0`},
				{Claim: `is_integer(value(` + all + `))`, Rules: "impartial"},
			},
		},
		{
			rules: "partisan", proof: "family - AB - calculated 0 7 0",
			accepted: []spec{{Claim: `outcome(repeat("AB", n)) == "N"`, Given: `n < 7`}},
			refused:  []spec{{Claim: `outcome(repeat("AB", n)) == "N"`, Given: `n < 8`}, {Claim: `outcome(repeat("AB", n)) == "N"`}},
		},
		{
			rules: "impartial", proof: "family - B - growing 3 6 4 19",
			accepted: []spec{{Claim: `(outcome(repeat("B", n)) == "P") == (n % 6 == 0)`, Rules: "impartial"}},
			refused: []spec{
				{Claim: `(outcome(repeat("B", n)) == "P") == (n % 3 == 0)`, Rules: "impartial"},
				{Claim: `(outcome(repeat("B", n)) == "P") == (n % 6 == 0)`},
			},
		},
	} {
		check := func(s spec) error {
			claim := infer.Claim{Spec: s}
			_, err := infer.CheckCertificate(t.Context(), fmt.Sprintf("negative certificate 2 %s\nconjecture %s\n%s\n", c.rules, claim, c.proof))
			return err
		}
		for _, s := range c.accepted {
			if err := check(s); err != nil {
				t.Errorf("%+v: %v", s, err)
			}
		}
		for _, s := range c.refused {
			if err := check(s); !errors.Is(err, checker.ErrRejected) || !strings.Contains(err.Error(), "does not follow") {
				t.Errorf("%+v: got %v, want that it does not follow", s, err)
			}
		}
	}
}
