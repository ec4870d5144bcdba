package config

import (
	"cmp"
	"context"
	"iter"
	"os"
	"slices"
	"strings"

	"negative/internal/graph"
	"negative/internal/lang"
	"negative/internal/usertext"
	"negative/pipeline/internal/work"
	"negative/retro"
)

// A Feed reads the graphs of a lone question in the background, and gives them a batch at a time.
type Feed struct {
	First []graph.Graph6 // the first batch

	batches chan []graph.Graph6
	err     error // is set before batches is closed
}

// batchGraphs is the graphs in a batch. That is enough to share among the workers, and to share subgraphs.
const batchGraphs = 1 << 15

// OpenFeed starts to read the file that x ranges over, until a context ends, and gives the spec the first batch.
// It returns nil if there is no such file, or no further batch. A file of boards is one batch.
func OpenFeed(ctx context.Context, spec *lang.Spec) (_ *Feed, err error) {
	_, given := spec.Files[spec.Over]
	path, _ := usertext.ParsePath(spec.Over) // [AddFiles] reports any fault
	if given || spec.Over == retro.Graph.Plural() || !slices.Contains(spec.FileNames(), spec.Over) {
		return nil, nil
	}
	if _, err := os.Stat(path); err != nil && path != lang.StandardInput {
		return nil, nil
	}
	file, err := openList(ctx, path)
	if err == nil && file.hasBoards {
		var text string
		text, err = file.boards(ctx)
		giveFile(spec, spec.Over, text)
	}
	if err != nil {
		return nil, cmp.Or(ctx.Err(), work.Refuse("%w", keyError{"over", err}))
	} else if file.hasBoards {
		return nil, nil
	}
	f := &Feed{batches: make(chan []graph.Graph6, 1)}
	go f.read(ctx, file.graphs)
	if f.First, err = f.Next(ctx); err != nil {
		return nil, err
	}
	giveGraphs(spec, f.First)
	if len(f.First) < batchGraphs {
		return nil, nil
	}
	return f, nil
}

func (f *Feed) read(ctx context.Context, graphs iter.Seq2[graph.Graph6, error]) {
	defer close(f.batches)
	var batch []graph.Graph6
	send := func() bool {
		slices.Sort(batch)
		select {
		case f.batches <- batch:
			batch = make([]graph.Graph6, 0, batchGraphs)
			return true
		case <-ctx.Done():
			f.err = ctx.Err()
			return false
		}
	}
	for g, err := range graphs {
		if err != nil {
			f.err = work.Refuse("%w", keyError{"over", err})
			return
		}
		if batch = append(batch, g); len(batch) == batchGraphs && !send() {
			return
		}
	}
	if len(batch) > 0 {
		send()
	}
}

// Next returns the next batch, in order of size and then of graph6. It is nil at the end.
func (f *Feed) Next(ctx context.Context) ([]graph.Graph6, error) {
	select {
	case batch, more := <-f.batches:
		if !more {
			return nil, f.err
		}
		return batch, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// GiveAll gives a spec all the batches, within the limits on a list.
func (f *Feed) GiveAll(ctx context.Context, spec *lang.Spec) error {
	var failure error
	all, err := graph.Collect(func(yield func(graph.Graph6, error) bool) {
		for batch := f.First; batch != nil; batch, failure = f.Next(ctx) {
			for _, g := range batch {
				if !yield(g, nil) {
					return
				}
			}
		}
	})
	if err != nil {
		return work.Refuse("%w", keyError{"over", err})
	}
	giveGraphs(spec, all)
	return failure
}

func giveGraphs(spec *lang.Spec, graphs []graph.Graph6) {
	var text strings.Builder
	for _, g := range graphs {
		text.WriteString(string(g))
		text.WriteByte('\n')
	}
	giveFile(spec, spec.Over, text.String())
}
