package proof

import (
	"flag"
	"fmt"
	"os"
	"regexp"
	"slices"
	"testing"

	"negative/internal/proof/search"

	"negative/internal/proof/mine"
	"negative/internal/testkit"
	"negative/retro"
)

var update = flag.Bool("update", false, "write the certificates in the folder proofs again")

func TestShippedRulesAreThoseOfTheFindings(t *testing.T) {
	findings := testkit.Must(os.ReadFile(testkit.Root(t) + "/docs/findings-tables.md"))
	counts := regexp.MustCompile(fmt.Sprintf(`up to %d squares gave \d+ prefix rules \((\d+) proved\)`, shipped.Tested)).FindAllSubmatch(findings, -1)
	for i, rules := range []retro.Rules{retro.Partisan, retro.Impartial} {
		if *update {
			values := testkit.Must(mine.ReadValues(t.Context(), solvedStrips(t, rules, shipped.Tested), rules, shipped.Tested))
			s := search.NewRuleSearch(values, shipped)
			s.Run()
			proved := slices.DeleteFunc(s.Found, func(r mine.Rule) bool { return !s.Proved(r) })
			testkit.Must(0, os.WriteFile(fmt.Sprintf("proofs/%s.proof", rules), []byte(s.Certificate(proved...)), 0o666))
		} else if got := len(testkit.Must(NewReducer(t.Context(), rules)).rules); fmt.Sprint(got) != string(counts[i][1]) {
			t.Errorf("%d %s rules are shipped, and the findings prove %s", got, rules, counts[i][1])
		}
	}
}

func TestARuleOfTenSquaresExplainsAStrip(t *testing.T) {
	reducer := testkit.Must(NewReducer(t.Context(), retro.Partisan))
	if steps := testkit.Must(reducer.Reduce(retro.MustParseBoard("AAABBAABBAABAB"))).Steps; len(steps) == 0 || steps[0].Strip != "AAABBAABAB" {
		t.Errorf("%+v", steps)
	}
}
