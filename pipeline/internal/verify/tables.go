package verify

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"

	"negative/internal/solver/search"
	"negative/internal/usertext"
	"negative/pipeline/internal/ask"
	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/kinds"
	"negative/pipeline/internal/layout"
	"negative/pipeline/internal/rows"
	"negative/pipeline/internal/work"
	"negative/retro"
	"negative/retro/cgt"
)

// The size of the sample: the boards of each table, and the moves that one of them may take.
const (
	sampleBoards = 8
	sampleSteps  = 1 << 20
)

// wrong returns an error that says what a table gives for a board, and goes on to say what is right.
func wrong(b retro.Board, table kinds.Entries, format string, right any) error {
	return &rows.Mismatch{Board: b, Message: fmt.Sprintf("it gives %s for %s, "+format, table.Text(table.At(b.Colouring())), b, right)}
}

// heldTables returns the dataset's tables that nothing is known to be wrong with.
func (v *verifier) heldTables() layout.Files {
	return slices.DeleteFunc(v.HeldFiles(), func(f *layout.File) bool { return f.Kind.Read == nil })
}

// tables checks each table's symmetries, its values' signs, and a sample of its boards.
func (v *verifier) tables(ctx context.Context) (err error) {
	files := v.heldTables()
	task := v.Display.Start("checking tables", "boards", float64(files.Boards()))
	defer task.End(&err)
	var sample sampler
	for i, f := range files {
		if entry, _ := v.Data.File(f.Path); entry.Rows != f.Boards() {
			v.blame(f.Path, "it covers %d boards, and manifest.json says %d", f.Boards(), entry.Rows)
			continue
		}
		sample.rand = rand.New(rand.NewPCG(v.seed, uint64(i)))
		if err := v.judge(ctx, f, v.table(ctx, f, &sample)); err != nil {
			return err
		}
		task.Add(float64(f.Boards()))
	}
	v.checked("the symmetries of %s, and each value's sign against its outcome", usertext.Plural(len(files), "table"))
	v.checked("%s solved again from the top down (seed %d; %d more were too hard)",
		usertext.Plural(sample.solved, "board"), v.seed, sample.tooHard)
	return nil
}

// judge records the error from checking a table. If the shape's outcomes are what is wrong, it blames
// those, and not another table that only disagrees with them.
func (v *verifier) judge(ctx context.Context, f *layout.File, err error) error {
	fault, hasBoard := errors.AsType[*rows.Mismatch](err)
	if !hasBoard {
		return v.blameFor(f.Path, err)
	}
	if !v.outcomesAreWrong(ctx, f.Key, fault.Board.Shape()) || f.Kind == kinds.Outcomes {
		v.blameBoard(f.Path, fault.Board.String(), "%v", err)
	}
	return nil
}

func (v *verifier) table(ctx context.Context, f *layout.File, sample *sampler) (err error) {
	defer cgt.Catch(&err)
	store := cgt.NewStore(v.Memory)
	reader := v.Data.Reader(store)
	defer reader.Close()
	solver := search.New(search.Options{Store: store, Memory: v.Memory / 4, Steps: sampleSteps})
	picks := map[int][]uint64{} // colourings, by the index of their shape
	for range sampleBoards {
		i := sample.rand.IntN(len(f.Spans))
		picks[i] = append(picks[i], sample.rand.Uint64N(f.Spans[i].To))
	}
	var signs kinds.SignCheck
	if f.Kind.Signs != nil {
		signs = f.Kind.Signs(store)
	}
	workers, each := 1, v.Workers
	if signs == nil && f.Squares <= kinds.SmallTable {
		workers, each = each, 1
	}
	return work.Runs(ctx, workers, len(f.Spans), func(from, to int) error {
		section, err := reader.Section(f.Kind, f.Spans[from])
		for i := from; i < to && err == nil; i++ {
			section.Shape = f.Spans[i].Shape
			var table any
			if table, err = f.Kind.Read(section); err != nil {
				break
			}
			entries := f.Kind.Entries(table, f.Rules, store)
			if err = symmetric(ctx, each, section.Shape, entries); err == nil && signs != nil {
				err = checkSigns(reader, f.Spans[i], signs, table, entries)
			}
			for n := 0; n < len(picks[i]) && err == nil; n++ {
				err = sample.check(ctx, solver, section.Shape.Board(picks[i][n]), entries)
			}
		}
		return err
	})
}

// checkSigns checks that each value gives its board's outcome.
func checkSigns(r *dataset.Reader, s rows.Span, signs kinds.SignCheck, table any, entries kinds.Entries) error {
	outcomes, err := retro.Outcomes.Get(r.Cached(), s.Rules, s.Shape)
	if outcomes == nil { // they are damaged, and blamed already
		return err
	}
	if c, _, differs := signs(table, outcomes); differs {
		return wrong(s.Shape.Board(c), entries, "whose outcome is %s", outcomes.Outcome(c))
	}
	return nil
}

// A sampler solves boards again from the top down, which shares no method with the sweep.
type sampler struct {
	rand            *rand.Rand
	mu              sync.Mutex // is held for a check
	solved, tooHard int
}

func (s *sampler) check(ctx context.Context, solver *search.Solver, b retro.Board, table kinds.Entries) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	right, err := table.Again(ctx, solver, b)
	if errors.Is(err, search.ErrTooHard) {
		s.tooHard++
		return nil
	} else if err != nil {
		return err
	}
	s.solved++
	if table.At(b.Colouring()) != right {
		return wrong(b, table, "and solving that again gives %s", table.Text(right))
	}
	return nil
}

// outcomesAreWrong settles a disagreement between a shape's outcomes and some other file, by
// solving the shape again. If they are wrong it blames them, with the first wrong board.
func (v *verifier) outcomesAreWrong(ctx context.Context, g layout.Key, s retro.Shape) bool {
	reader := v.Data.Reader(nil)
	defer reader.Close()
	stored, _ := retro.Outcomes.Get(reader.Cached(), g.Rules, s)
	if stored == nil || g.Puzzle {
		return false
	}
	tables, err := ask.Gather(ctx, v.Env, layout.Wants{g: {s: kinds.Outcomes.Set()}}, dataset.Empty(""), nil)
	if err != nil {
		return false // too large to tell; the caller's message names the disagreement
	}
	right, _ := retro.Outcomes.Get(tables, g.Rules, s)
	for c := range uint64(1) << g.Squares {
		if stored.AliceWinsFirst.Has(c) != right.AliceWinsFirst.Has(c) || !g.Rules.Symmetric() && stored.Outcome(c) != right.Outcome(c) {
			v.blameBoard(layout.TablePath(g, kinds.Outcomes), s.Board(c).String(),
				"it gives the outcome %s for %s, which is %s", stored.Outcome(c), s.Board(c), right.Outcome(c))
			return true
		}
	}
	return false
}
