package kinds

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/bits"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"negative/internal/formats"
	"negative/internal/pack"
	"negative/internal/progress"
	"negative/internal/solver/search"
	"negative/internal/testkit"
	"negative/pipeline/internal/config"
	"negative/pipeline/internal/work"
	"negative/retro"
	"negative/retro/cgt"
)

// stored returns a shape's section in a new pack.
func stored(t *testing.T, rules retro.Rules, s retro.Shape, store *cgt.Store, write func(*pack.Writer, []retro.Shape) error) Section {
	t.Helper()
	var file bytes.Buffer
	w := pack.NewWriter(&file)
	testkit.Check(t, errors.Join(write(w, []retro.Shape{s}), w.Close()))
	p := testkit.Must(pack.Open(testkit.Save(t, "pack", file.Bytes())))
	t.Cleanup(func() { p.Close() })
	return Section{Pack: p, Rules: rules, Shape: s, Forms: NewForms(store)}
}

// Each kind that a sweep can ask for is solved, stored and read back, and every entry is worked out again.
func TestEveryKindOfTable(t *testing.T) {
	env := work.Env{Workers: 2, Memory: 1 << 30, Display: progress.NewDisplay(nil)}
	defer env.Display.Close()
	shape, store := retro.RectangleShape(2, 3), cgt.NewStore(0)
	solver := search.New(search.Options{Store: store})
	for _, kind := range slices.DeleteFunc(slices.Clone(All), func(k *Kind) bool { return k.Solve == nil }) {
		checked := 0
		for _, rules := range retro.AllRules() {
			sweep := config.Sweep{Rules: rules, RowsUpTo: 6, Remoteness: true, LightsOut: true, ThreePlayers: true, Bidding: true}
			if rules.HasValues() {
				sweep.ValuesUpTo = 6
			}
			if !kind.Asked(sweep, 6) {
				continue
			}
			job := Job{Kind: kind, Rules: rules, Family: shape.Family(), Shapes: []retro.Shape{shape}}
			if cost := job.Cost(env, true); cost.Memory <= 0 || cost.Seconds <= 0 {
				t.Errorf("%s costs %+v", job, cost)
			}
			testkit.Check(t, kind.Solve(t.Context(), &SolverRun{Job: job, Env: env, Sizes: []int{6}, Store: store, Yield: func(solved Solved) error {
				if solved.Kind != kind {
					return nil
				}
				table, err := kind.Read(stored(t, rules, shape, store, solved.Write))
				if err != nil || !reflect.DeepEqual(table, testkit.Must(solved.Table(shape))) {
					return fmt.Errorf("%s came back changed: %w", job, err)
				}
				entries := kind.Entries(table, rules, store)
				for c := range uint64(1) << 6 {
					if right := testkit.Must(entries.Again(t.Context(), solver, shape.Board(c))); entries.At(c) != right {
						return fmt.Errorf("%s gives %s for %s, which is %s", job, entries.Text(entries.At(c)), shape.Board(c), entries.Text(right))
					}
				}
				checked++
				return nil
			}}))
		}
		if checked == 0 {
			t.Errorf("no table of %s was checked", kind.Name)
		}
	}
}

func arrays[E pack.Element](array []E) func(*pack.Writer, []retro.Shape) error {
	return sections(func(w *pack.Writer, _ retro.Shape) error { return pack.WriteArrays(w, array) })
}

func TestKindsAreToldApart(t *testing.T) {
	for i, k := range All {
		if k.Mark&(k.Mark-1) != 0 {
			t.Errorf("the mark of %s is not one bit", k.Name)
		}
		for _, earlier := range All[:i] {
			bothValues := k == Values && earlier == Grundy // which no shape has together
			if k.Name == earlier.Name || k.Order == earlier.Order || k.Mark&earlier.Mark != 0 && !bothValues {
				t.Errorf("%s and %s share a name, an order or a mark", earlier.Name, k.Name)
			}
		}
	}
}

func TestOtherContentsAreDamage(t *testing.T) {
	shape := retro.StripShape(2)
	for _, kind := range All {
		if kind.Read == nil {
			continue
		}
		if _, err := kind.Read(stored(t, retro.Partisan, shape, cgt.NewStore(0), arrays([]byte{1, 2, 3}))); !errors.Is(err, formats.ErrDamaged) {
			t.Errorf("three bytes read as %s give %v", kind.Name, err)
		}
	}
	if _, err := Outcomes.Read(stored(t, retro.Partisan, shape, nil, arrays([]uint64{1 << 4}))); !errors.Is(err, formats.ErrDamaged) {
		t.Errorf("a bit past the last board gives %v", err)
	}
}

func TestCensusInRunsEqualsTheWhole(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, rules := range []retro.Rules{retro.Partisan, retro.Impartial, retro.Button} {
		words := make([]uint64, Section{Shape: retro.StripShape(23)}.outcomeWords(rules))
		for i := range words {
			words[i] = random.Uint64() | random.Uint64()
		}
		table := outcomeTable(rules, 23, words)
		if got := testkit.Must(Census(t.Context(), 3, stored(t, rules, retro.StripShape(23), nil, arrays(words)))); got != table.Census() {
			t.Errorf("%s: got %v, want %v", rules, got, table.Census())
		}
	}
}

func storedValues(t *testing.T, from, into *cgt.Store, games []cgt.Game) Section {
	return stored(t, retro.Partisan, retro.StripShape(bits.Len(uint(len(games)))-1), into, func(w *pack.Writer, shapes []retro.Shape) error {
		return NewForms(from).write(w, shapes, func(retro.Shape) ([]cgt.Game, error) { return games, nil })
	})
}

func TestValuesDoNotDependOnTheStore(t *testing.T) {
	games := func(s *cgt.Store) []cgt.Game {
		hot := s.FromOptions([]cgt.Game{s.Integer(3)}, []cgt.Game{s.Integer(-1)})
		return []cgt.Game{hot, s.Integer(1), s.Integer(7), hot}
	}
	used, fresh, store := cgt.NewStore(0), cgt.NewStore(0), cgt.NewStore(0)
	used.Integer(7)
	section, other := storedValues(t, used, store, games(used)), storedValues(t, fresh, store, games(fresh))
	if testkit.Must(formats.DigestFile(section.Pack.Path())) != testkit.Must(formats.DigestFile(other.Pack.Path())) {
		t.Error("two stores give different bytes")
	}
	forms := testkit.Must(section.ReadForms())
	if got := testkit.Must(readValues(section)); len(forms) != 3 || !slices.Equal(got.([]cgt.Game), games(store)) {
		t.Errorf("%v from %d forms", got, len(forms))
	}
	section.Forms.byPack.Store(packName{retro.Strip, 2}, func() ([]cgt.Game, error) { return forms[:2], nil })
	if _, err := readValues(section); !errors.Is(err, formats.ErrDamaged) {
		t.Errorf("an id past the forms: %v", err)
	}
}

func TestAStoppedStoreIsNotDamage(t *testing.T) {
	source, games := cgt.NewStore(0), make([]cgt.Game, 1<<17)
	for i := range games {
		games[i] = source.Integer(int64(i))
	}
	section := storedValues(t, source, nil, games)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for want, store := range map[error]*cgt.Store{cgt.ErrMemory: cgt.NewStore(1), context.Canceled: source.WithContext(ctx)} {
		section.Forms = NewForms(store)
		if _, err := section.ReadForms(); !errors.Is(err, want) || errors.Is(err, formats.ErrDamaged) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
}
