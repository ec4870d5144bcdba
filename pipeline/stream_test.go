package pipeline_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"negative/internal/testkit"
	"negative/pipeline"
	"negative/reports/conjecture"
)

const connected8 = "../testdata/known/connected8.g6.gz"

func TestClaimsAboutGraphsAreKnown(t *testing.T) {
	for _, row := range testkit.Known(t, "graph-conjectures") {
		spec := conjecture.Spec{Over: connected8, Rules: row["rules"], Given: row["given"], Claim: row["claim"]}
		v := must(pipeline.Check(t.Context(), pipeline.Question{Spec: spec}, pipeline.Options{}))(t)
		if v.Tested != row.Int(t, "tested") || v.Counterexamples != row.Int(t, "counterexamples") || len(v.Examples) != 3 {
			t.Errorf("%s %s", row["name"], v.Sentence())
		}
	}
	request := pipeline.Tabulation{Table: pipeline.Table{Spec: conjecture.Spec{Over: connected8}, Of: []string{"outcome(x)"}}}
	table, want := must(pipeline.Tabulate(t.Context(), request, pipeline.Options{Portable: true}))(t), testkit.Known(t, "small-graphs")[0]
	for _, row := range table.Rows {
		if row.Cases != want.Int(t, row.Results[0]) || len(table.Rows) != 4 {
			t.Errorf("%d boards are %s", row.Cases, row.Results[0])
		}
	}
}

// severalBatches returns random graphs of 7 vertices, some of them twice, and then a few of 6.
func severalBatches() string {
	var lines strings.Builder
	rng := rand.New(rand.NewPCG(26, 7))
	letter := func(spare int) byte { return byte('?' + rng.IntN(64>>spare)<<spare) }
	for range 70_000 {
		lines.Write([]byte{'F', letter(0), letter(0), letter(0), letter(3), '\n'})
	}
	for range 20 {
		lines.Write([]byte{'E', letter(0), letter(0), letter(3), '\n'})
	}
	return lines.String()
}

func TestAStreamGivesTheVerdictOfItsList(t *testing.T) {
	graphs := severalBatches()
	path := testkit.Save(t, "some.g6", []byte(graphs))
	for i, question := range []pipeline.Question{
		{Spec: conjecture.Spec{Given: "edges(x) > 6", Claim: `wins_first(x) || count(x, "B") > 1`}},
		{Spec: conjecture.Spec{Claim: `wins_first(x)`}, StopAtFirst: true},
		{Spec: conjecture.Spec{Claim: `edges(x) + count(x, "A") > n`, NUpTo: new(2), UpTo: 6}},
		{Spec: conjecture.Spec{Claim: `edges(x) > n`}}, // in which n goes as far as the largest graph
		{Spec: conjecture.Spec{Claim: `wins_first(x + y)`, YOver: "strips", YUpTo: 1}},
	} {
		question.Spec.Over = path
		got := must(pipeline.Check(t.Context(), question, pipeline.Options{Workers: 1 + i}))(t)
		question.Spec.Files = map[string]string{path: graphs}
		if want := must(pipeline.Check(t.Context(), question, pipeline.Options{}))(t); !reflect.DeepEqual(got, want) {
			t.Errorf("%s:\n got %+v\nwant %+v", question.Spec.Claim, got, want)
		}
	}
}

func TestABadLineLateInAStreamLeavesNoVerdict(t *testing.T) {
	path, out := testkit.Save(t, "some.g6", []byte(severalBatches()+"F??\n")), filepath.Join(t.TempDir(), "found.csv")
	question := pipeline.Question{Spec: conjecture.Spec{Over: path, Claim: `edges(x) > 3`}, Counterexamples: out}
	v, err := pipeline.Check(t.Context(), question, pipeline.Options{})
	if !errors.Is(err, pipeline.ErrRefused) || !strings.Contains(fmt.Sprint(err), "line 70021") || v.Status != "" {
		t.Errorf("it gives %q, with the error %v", v.Status, err)
	}
	if _, err := os.Stat(out); err == nil {
		t.Error("it left a list of counterexamples")
	}
}

func TestFirstListsOnlyTheSmallest(t *testing.T) {
	graphs := severalBatches()
	path, out := testkit.Save(t, "some.g6", []byte(graphs)), filepath.Join(t.TempDir(), "found.csv")
	for _, files := range []map[string]string{nil, {path: graphs}} {
		spec := conjecture.Spec{Over: path, Claim: `wins_first(x)`, Files: files}
		v := must(pipeline.Check(t.Context(), pipeline.Question{Spec: spec, StopAtFirst: true, Counterexamples: out}, pipeline.Options{}))(t)
		rows := strings.Split(strings.TrimSpace(string(must(os.ReadFile(out))(t))), "\n")[1:]
		if len(rows) != 1 || v.UpTo != 6 || !strings.Contains(rows[0], v.Smallest) {
			t.Errorf("it %s, and lists %d", v.Sentence(), len(rows))
		}
	}
}
