package proof

import (
	"errors"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"negative/internal/lang"
	"negative/internal/proof/infer"
	"negative/internal/testkit"
	"negative/reports/laws/checker"
)

func claimInN(claim, given, rules string, from int) *lang.Question {
	return testkit.Must(compile(lang.Spec{Claim: claim, Given: given, Rules: rules, NFrom: &from}, nil))
}

var familyLine = regexp.MustCompile(`(?m)^family .*`)

func TestClaimsAboutFamiliesAreProved(t *testing.T) {
	manual := string(testkit.Must(os.ReadFile(testkit.Root(t) + "/docs/certificates.md")))
	for _, c := range []struct {
		claim, given, rules string
		from                int
		law                 string // which the manual shows, if it is a whole line
	}{
		{`value(repeat("AABAB", n + 2)) == value(repeat("AABAB", n)) + 2`, "", "", 4, "family - AABAB - periodic 5 2 2"},
		{`(outcome(repeat("B", n)) == "P") == (n % 6 == 0)`, "", "impartial", 1, "family - B - growing 3 6 4 19"},
		{`grundy(concat("A", repeat("B", n - 1))) == 2 * div(n, 3)`, "", "", 1, "growing"},
		{`outcome(concat("A", repeat("B", n)) + "BBA") == "N"`, "n > 4", "impartial", 0, "growing"},
		{`value(repeat("A", n)) == div(n - 1, 3) + 1 - (n - 1) % 3`, "", "", 4, "periodic"},
		{`let b = concat("B", repeat("A", n)); -1 == concat(b, "B") - concat(b, "AAA", "B")`, "", "", 1, "periodic"},
		{`outcome(swap(repeat("AAAABB", n))) == ["R", "P"][n % 2]`, "", "", 1, "periodic"},
		{`wins_second(concat(repeat("AB", n), "A", repeat("BA", n)))`, "n in 1..4", "impartial", -3, "periodic"},
		{`outcome(repeat("AB", n)) == "N"`, "n <= 12 && n not in [7, 8]", "", 1, "calculated"},
		{`n * 2 % 2 == 0`, "", "", -5, "calculated"},
	} {
		proof := testkit.Must(Prove(t.Context(), claimInN(c.claim, c.given, c.rules, c.from)))
		if proof.Status != Proved || !strings.Contains(proof.Certificate, c.law) {
			t.Errorf("%s: %s. %s\n%s", c.claim, proof.Status, proof.Reason, proof.Certificate)
		}
		if strings.HasPrefix(c.law, "family") && !strings.Contains(manual, c.law) {
			t.Errorf("the manual does not show %q", c.law)
		}
	}
}

func TestOpenClaimsSayWhy(t *testing.T) {
	for _, c := range []struct{ claim, rules, reason string }{
		{`value(repeat("AABAB", n + 2)) == value(repeat("AABAB", n)) + 2`, "", "fails at n = 1,"},
		{`value(repeat("A", n)) < 300`, "", "fails at n = 898,"},
		{`grundy(concat("A", repeat("B", n))) != 1000`, "", "fails at n = 1499,"},
		{`n % 100000 >= 0`, "", "more than 50,000 cases"},
		{`wins_first(repeat("A", 5 - n)) || n < 6`, "", "undefined"},
		{`birthday(repeat("A", n * n)) >= 0`, "", "no rule for n * n"},
		{`outcome(repeat("B", n)) != "L"`, "impartial-misere", "under impartial-misere rules"},
		{`outcome(repeat("B", n)) != "L" || grundy(repeat("B", n)) < 2`, "", "two sets of rules"},
	} {
		if proof := testkit.Must(Prove(t.Context(), claimInN(c.claim, "", c.rules, 1))); proof.Status != Open || !strings.Contains(proof.Reason, c.reason) {
			t.Errorf("%s: %s, %q; want it open with %q", c.claim, proof.Status, proof.Reason, c.reason)
		}
	}
}

func TestAlteredProofsOfFamiliesAreRefused(t *testing.T) {
	for _, c := range []struct {
		claim, law string
		changes    []string
	}{
		{`value(repeat("A", n + 6)) == value(repeat("A", n + 3)) + 1`, "periodic", []string{
			"+ 1", "+ 2", "n + 6", "n + 7", `"n_from":1`, `"n_from":0`, "3 partisan", "3 impartial", "family - A -", "family - A B", "periodic 4 3 1", "calculated 0 30 0",
		}},
		{`outcome(repeat("AAB", n)) == "L"`, "family - AAB - at-least 1 3 0", []string{
			"at-least 1 3 0", "at-least 1 2 0", "at-least 1 3 0", "at-least 1 3 1", "at-least 1 3 0", "at-least 2 3 0", "at-least 1 3 0", "at-least 1 3 -1",
			"at-least", "at-most", `\"L\"`, `\"N\"`, "family - AAB -", "family B AAB B", `outcome(repeat(\"AAB\", n)) == \"L\"`, `value(repeat(\"AAB\", n)) < 9`,
		}},
		{`value(concat(repeat("AAABBB", n), repeat("AB", 23))) == value(concat("AAABBB", repeat("AAABBB", n), repeat("AB", 23)))`, "rewritten 0 1 0", []string{
			"rewritten 0 1 0", "rewritten 0 1 1", "rule AAABBB - 0\n", "", "family - AAABBB", "family B AAABBB",
		}},
		{`value(concat("AAAAB", repeat("AB", n))) == value(repeat("AB", n + 1)) + 1`, "theorem", []string{
			"n + 1", "n + 2", `repeat(\"AB\", n))`, `repeat(\"BA\", n))`, "n + 1", "n * 1 + 1 + n",
		}},
	} {
		if c.law != "periodic" && !testkit.Long() {
			continue
		}
		proof := testkit.Must(Prove(t.Context(), claimInN(c.claim, "", "", 1)))
		if proof.Status != Proved || !strings.Contains(proof.Certificate, c.law) {
			t.Fatalf("%s: %s. %s %q", c.claim, proof.Status, proof.Reason, familyLine.FindAllString(proof.Certificate, -1))
		}
		for change := range slices.Chunk(c.changes, 2) {
			if _, err := infer.CheckCertificate(t.Context(), strings.Replace(proof.Certificate, change[0], change[1], 1)); !errors.Is(err, checker.ErrRejected) {
				t.Errorf("%s, with %q for %q: %v", c.claim, change[1], change[0], err)
			}
		}
	}
}
