package ask

import (
	"reflect"
	"slices"
	"testing"

	"negative/internal/lang"
	"negative/internal/progress"
	"negative/internal/testkit"
	"negative/pipeline/internal/config"
	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/layout"
	"negative/pipeline/internal/work"
)

func quietEnv(t *testing.T, memory int64) work.Env {
	env := work.Env{Workers: 2, Memory: memory, Display: progress.NewDisplay(nil)}
	t.Cleanup(env.Display.Close)
	return env
}

func question(stated lang.Statement) *lang.Question {
	return testkit.Must(Compile(&config.Settings{Definitions: map[string]string{"good(b)": "wins_first(b)"}}, stated, nil))
}

func TestRoundsChangeNoAnswer(t *testing.T) {
	r := NewRunner(quietEnv(t, 1<<30), dataset.Empty(""), nil)
	for _, stated := range []lang.Statement{
		{Spec: lang.Spec{Claim: `good(concat(x, y)) || squares(x) < 4`, UpTo: 5}},
		{Spec: lang.Spec{Total: `good(x)`, Terms: []int64{1, 2, 4, 8, 9}, UpTo: 5}},
		lang.NewTable(lang.Spec{UpTo: 5}, []string{`outcome(concat(x, repeat("A", n)))`, "good(x)"}),
	} {
		for _, first := range []bool{false, true} {
			q, wish := question(stated), Wish{StopAtFirst: first}
			got, want := testkit.Must(r.inRounds(t.Context(), q, []int{1, 3, 5}, wish)), testkit.Must(r.inRounds(t.Context(), q, []int{5}, wish))
			if !reflect.DeepEqual(got, want) {
				t.Errorf("in rounds it %s, and in one go it %s", got.Sentence(), want.Sentence())
			}
		}
	}
}

func TestLongCheckComesToSmallSizesFirst(t *testing.T) {
	env := quietEnv(t, 64<<30)
	q := question(lang.Statement{Spec: lang.Spec{Claim: "good(x)", UpTo: 34}})
	solving := func(size int) float64 { return gatherCost(tablesOf(q.EndingAt(size)), nil, env).Seconds }
	rounds, added := NewRunner(env, dataset.Empty(""), nil).rounds(q), 0.0
	for _, size := range rounds[:len(rounds)-1] {
		added += solving(size)
	}
	if whole := solving(34) + q.Price().Seconds; len(rounds) < 2 || solving(rounds[0]) > 1 || added > whole/10 {
		t.Errorf("the rounds %v add %g s to %g s", rounds, added, whole)
	}
}

func TestKeptAnswerIsExtendedAndCut(t *testing.T) {
	data, env := testkit.Must(dataset.Survey(t.TempDir())), quietEnv(t, 1<<30)
	for _, stated := range []lang.Statement{
		{Spec: lang.Spec{Claim: `good(concat(x, y))`, UpTo: 5, YUpTo: 2}},
		lang.NewTable(lang.Spec{UpTo: 5}, []string{"outcome(x)"}),
	} {
		q := question(stated)
		testkit.Must(NewRunner(env, data, nil).Keep(t.Context(), q))
		for _, size := range []int{3, 8} {
			r, other := NewRunner(env, data, nil), q.EndingAt(size)
			_, owed, err := r.counted(other)
			if units := slices.Concat(owed...); err != nil || len(units) != max(size-5, 0) {
				t.Errorf("up to %d, it would count %v: %v", size, units, err)
			}
			got, want := testkit.Must(r.Keep(t.Context(), other)), testkit.Must(r.Answer(t.Context(), other, Wish{}))
			if layout.Recipe(got) != layout.Recipe(want) {
				t.Errorf("from the stored counts it %s, and afresh it %s", got.Sentence(), want.Sentence())
			}
		}
	}
}
