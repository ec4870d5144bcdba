package sweep

import (
	"reflect"
	"testing"

	"negative/internal/lang"
	"negative/internal/testkit"
	"negative/pipeline/internal/config"
	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/work"
	"negative/retro"
)

func quietEnv(t *testing.T, memory int64) work.Env {
	env := work.Env{Workers: 2, Memory: memory, Display: work.NewDisplay(nil)}
	t.Cleanup(env.Display.Close)
	return env
}

func question(asked config.Question) Question {
	q := testkit.Must(Ask(&config.Settings{Definitions: map[string]string{"good(b)": "wins_first(b)"}}, asked, nil))
	return q.To(q.UpTo)
}

func TestPassesChangeNoAnswer(t *testing.T) {
	env := quietEnv(t, 1<<30)
	for _, asked := range []config.Question{
		{Spec: lang.Spec{Claim: `good(concat(x, y)) || squares(x) < 4`, UpTo: 5}},
		{Spec: lang.Spec{Total: `good(x)`, Terms: []int64{1, 2, 4, 8, 9}, UpTo: 5}},
		config.NewTable(lang.Spec{UpTo: 5}, []string{`outcome(concat(x, repeat("A", n)))`, "good(x)"}),
	} {
		q := question(asked)
		fixed := testkit.Must(q.withFixedBounds())
		passes := []pass{{1, tablesOf(fixed, 1)}, {3, tablesOf(fixed, 3)}, {5, q.Tables}}
		for _, first := range []bool{false, true} {
			options := lang.Options{StopAtFirst: first}
			got, want := testkit.Must(q.settle(t.Context(), env, nil, passes, options)), testkit.Must(q.settle(t.Context(), env, nil, passes[2:], options))
			if !reflect.DeepEqual(got, want) {
				t.Errorf("in passes it %s, and in one go it %s", got.Sentence(), want.Sentence())
			}
		}
	}
}

func TestLongCheckComesToSmallSizesFirst(t *testing.T) {
	env := quietEnv(t, 64<<30)
	q := question(config.Question{Spec: lang.Spec{Claim: "good(x)", UpTo: 34}})
	passes, added := testkit.Must(q.passes(nil, env)), 0.0
	for _, p := range passes[:len(passes)-1] {
		added += gatherCost(p.tables, nil, env).Seconds
	}
	whole := gatherCost(q.Tables, nil, env).Seconds + q.Price(q.UpTo).Seconds
	if len(passes) < 2 || gatherCost(passes[0].tables, nil, env).Seconds > 1 || added > whole/10 {
		t.Errorf("%d passes, from size %d, add %g s to %g s", len(passes), passes[0].upTo, added, whole)
	}
}

func TestMappedTablesChangeNoAnswer(t *testing.T) {
	env, q := quietEnv(t, 1<<30), question(config.NewTable(lang.Spec{UpTo: 14}, []string{"outcome(x)", `outcome(concat("AB", reverse(x)))`}))
	settings := config.Settings{Sweeps: []config.Sweep{{Family: new(retro.Strip), UpTo: 16}}}
	s := testkit.Must(New(settings, testkit.Must(dataset.Survey(t.TempDir()))))
	testkit.Check(t, s.build(t.Context(), env, s.Files))
	tight := quietEnv(t, int64(tableBytes(q.Tables)))
	if len(q.Tables.Without(toMap(q.Tables, tight))) > 0 || len(toMap(q.Tables, env)) > 0 {
		t.Fatal("the tables should be mapped just when memory is short")
	}
	var tables gathered
	defer tables.close()
	testkit.Check(t, tables.replace(t.Context(), tight, q.Tables, s.Data))
	got := testkit.Must(q.Table(testkit.Must(q.Check(t.Context(), tables.MemoryTables, testkit.Must(q.Units(q.UpTo)), lang.Options{}))))
	if want := testkit.Must(q.Settle(t.Context(), env, nil)); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
