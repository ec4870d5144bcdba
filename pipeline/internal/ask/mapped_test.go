package ask_test

import (
	"reflect"
	"testing"

	"negative/internal/lang"
	"negative/internal/progress"
	"negative/internal/testkit"
	"negative/pipeline/internal/ask"
	"negative/pipeline/internal/config"
	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/sweep"
	"negative/pipeline/internal/work"
	"negative/retro"
)

func TestMappedTablesChangeNoAnswer(t *testing.T) {
	env := work.Env{Workers: 2, Memory: 1 << 30, Display: progress.NewDisplay(nil)}
	defer env.Display.Close()
	settings := config.Settings{Sweeps: []config.Sweep{{Family: new(retro.Strip), UpTo: 16}}}
	s := testkit.Must(sweep.New(settings, testkit.Must(dataset.Survey(t.TempDir())), env, sweep.ToGrow))
	testkit.Check(t, s.Build(t.Context(), s.Files))

	q := testkit.Must(lang.Compile(lang.NewTable(lang.Spec{UpTo: 14}, []string{"outcome(x)", `outcome(concat("AB", reverse(x)))`}), nil))
	tables, tight := ask.TablesOf(q), env
	tight.Memory = int64(tables.Bytes())
	if len(tables.Without(ask.ToMap(tables, tight))) > 0 || len(ask.ToMap(tables, env)) > 0 {
		t.Fatal("the tables should be mapped just when memory is short")
	}
	got := testkit.Must(ask.NewRunner(tight, s.Data, s.Wants).Answer(t.Context(), q, ask.Wish{}))
	if want := testkit.Must(ask.NewRunner(env, dataset.Empty(""), nil).Answer(t.Context(), q, ask.Wish{})); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got.Table, want.Table)
	}
}
