package verify

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"

	"negative/internal/usertext"
	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/layout"
	"negative/pipeline/internal/solve"
	"negative/retro"
	"negative/retro/cgt"
	"negative/retro/search"
)

// The size of the sample: the boards of each table, and the moves that one of them may take.
const (
	sampleBoards = 8
	sampleSteps  = 1 << 20
)

// A wrongBoard is a fault in a table that one board shows.
type wrongBoard struct {
	board retro.Board
	cause string
}

func (w wrongBoard) Error() string { return w.cause }

func wrong(b retro.Board, format string, args ...any) error {
	return wrongBoard{b, fmt.Sprintf(format, args...)}
}

// An entries is one shape's table of any kind: a function from a colouring to a comparable entry.
type entries struct {
	at   func(colouring uint64) uint32
	text func(entry uint32) string
}

func numbers[T uint8 | cgt.Game](table []T, text func(uint32) string) entries {
	return entries{func(c uint64) uint32 { return uint32(table[c]) }, text}
}

func decimal(entry uint32) string { return fmt.Sprint(entry) }

func readEntries(r *dataset.Reader, f *layout.File, s retro.Shape) (entries, error) {
	switch f.Kind {
	case layout.Values:
		table, err := dataset.Require(r.Values(s))
		return numbers(table, func(g uint32) string { return r.Store().Brief(cgt.Game(g), 80) }), err
	case layout.Grundy:
		table, err := dataset.Require(r.Grundy(s))
		return numbers(table, decimal), err
	case layout.Remoteness:
		table, err := dataset.Require(r.Remoteness(f.Group.Rules, s))
		return numbers(table, decimal), err
	case layout.Presses:
		table, err := dataset.Require(r.Presses(s))
		return entries{
			func(c uint64) uint32 { return uint32(table.Free[c])<<8 | uint32(table.White[c]) },
			func(both uint32) string { return fmt.Sprintf("%d presses, %d white-only", both>>8, both&255) },
		}, err
	}
	table, err := dataset.Require(r.Outcomes(f.Group.Rules, s))
	return entries{
		func(c uint64) uint32 { return uint32(table.AliceWinsFirst[c>>6] >> (c & 63) & 1) },
		func(wins uint32) string { return [...]string{"a loss", "a win"}[wins] + " for Alice moving first" },
	}, err
}

// heldTables returns the dataset's tables that nothing is known to be wrong with.
func (v *verifier) heldTables() (files []*layout.File) {
	for _, f := range v.Data.Held(v.Files) {
		if !f.Kind.IsRows() && f.Kind != layout.Takes {
			files = append(files, f)
		}
	}
	return files
}

// tables checks each table's symmetries, its values' signs, and a sample of its boards.
func (v *verifier) tables(ctx context.Context) (err error) {
	files := v.heldTables()
	task := v.Display.Start("checking tables", "boards", float64(layout.BoardsOf(files)))
	defer func() { task.End(err) }()
	var solved, tooHard int
	for i, f := range files {
		if entry, _ := v.Data.File(f.Paths[0]); entry.Rows != f.Boards() {
			v.blame(f.Paths[0], "", "it covers %d boards, and manifest.json says %d", f.Boards(), entry.Rows)
			continue
		}
		sample := sampler{rand: rand.New(rand.NewPCG(v.seed, uint64(i)))}
		if err := v.judge(ctx, f, v.table(ctx, f, &sample)); err != nil {
			return err
		}
		solved, tooHard = solved+sample.solved, tooHard+sample.tooHard
		task.Add(float64(f.Boards()))
	}
	v.checked("the symmetries of %s, and each value's sign against its outcome", usertext.Plural(len(files), "table"))
	v.checked("%s solved again from the top down (seed %d; %d more were too hard)", usertext.Plural(solved, "board"), v.seed, tooHard)
	return nil
}

// judge records what checking a table found.
func (v *verifier) judge(ctx context.Context, f *layout.File, err error) error {
	var fault wrongBoard
	if !errors.As(err, &fault) {
		return v.blameFor(f.Paths[0], err)
	}
	if !v.outcomesAreWrong(ctx, f.Group, fault.board.Shape()) || f.Kind == layout.Outcomes {
		v.blame(f.Paths[0], fault.board.String(), "%v", err)
	}
	return nil
}

func (v *verifier) table(ctx context.Context, f *layout.File, sample *sampler) (err error) {
	defer cgt.Catch(&err)
	reader := v.Data.Reader(cgt.NewStore(v.Memory))
	defer reader.Close()
	sample.solver = search.New(search.Options{Store: reader.Store(), Memory: v.Memory / 4, Steps: sampleSteps})
	picks := map[int]int{}
	for range sampleBoards {
		picks[sample.rand.IntN(len(f.Spans))]++
	}
	for i, s := range f.Spans {
		table, err := readEntries(reader, f, s.Shape)
		if err == nil {
			err = symmetric(ctx, v.Workers, s.Shape, table)
		}
		if err == nil {
			err = signs(reader, f, s.Shape, table)
		}
		for n := 0; n < picks[i] && err == nil; n++ {
			err = sample.check(ctx, f, s.Shape.Board(sample.rand.Uint64N(s.To)), table)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// signs checks that each value gives its board's outcome.
func signs(r *dataset.Reader, f *layout.File, s retro.Shape, table entries) error {
	if f.Kind != layout.Values && f.Kind != layout.Grundy {
		return nil
	}
	outcomes, err := r.Outcomes(f.Group.Rules, s)
	if outcomes == nil { // they are damaged, and blamed already
		return err
	}
	outcomeOf := solve.ValueOutcome(r.Store())
	if f.Kind == layout.Grundy {
		outcomeOf = func(g cgt.Game) retro.Outcome { return solve.GrundyOutcome(uint8(g)) }
	}
	for c := range uint64(1) << s.Squares() {
		if outcomeOf(cgt.Game(table.at(c))) != outcomes.Outcome(c) {
			return wrong(s.Board(c), "it gives %s for %s, whose outcome is %s", table.text(table.at(c)), s.Board(c), outcomes.Outcome(c))
		}
	}
	return nil
}

// outcomesAreWrong settles a disagreement between a shape's outcomes and some other file, by
// solving the shape again. If they are wrong it blames them, with the first wrong board.
func (v *verifier) outcomesAreWrong(ctx context.Context, g *layout.Group, s retro.Shape) bool {
	reader := v.Data.Reader(nil)
	defer reader.Close()
	stored, _ := reader.Outcomes(g.Rules, s)
	if stored == nil || g.Puzzle {
		return false
	}
	tables, err := solve.Gather(ctx, v.Env, layout.Wants{g.Key: {s: layout.WantOutcomes}}, nil)
	if err != nil {
		return false // too large to tell; the caller's message names the disagreement
	}
	right, _ := tables.Outcomes(g.Rules, s)
	for c := range uint64(1) << g.Squares {
		if stored.AliceWinsFirst.Has(c) != right.AliceWinsFirst.Has(c) {
			v.blame(layout.TablePath(g.Key, layout.Outcomes), s.Board(c).String(),
				"it gives the outcome %s for %s, which is %s", stored.Outcome(c), s.Board(c), right.Outcome(c))
			return true
		}
	}
	return false
}
