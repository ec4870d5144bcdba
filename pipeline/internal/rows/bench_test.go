package rows_test

import (
	"testing"

	"negative/internal/formats"
	"negative/internal/solver/layers"
	"negative/internal/testkit"
	"negative/pipeline/internal/rows"
	"negative/retro"
)

// solvedStrip returns the span and the tables of a strip.
func solvedStrip(b *testing.B, squares int) ([]rows.Span, rows.Opener) {
	strip := retro.StripShape(squares)
	var source rows.Source
	plan := testkit.Must(layers.NewPlan(b.Context(), layers.Job{Shapes: []retro.Shape{strip}}, 0))
	err := plan.Solve(b.Context(), layers.Options{From: squares}, func(l *layers.Layer) error {
		source.Outcomes = inMemory[uint64](testkit.Must(l.Outcomes(strip)).AliceWinsFirst)
		for square := range squares {
			source.Takes = append(source.Takes, inMemory[uint64](testkit.Must(l.Takes(strip, square))))
		}
		return nil
	})
	if err != nil {
		b.Fatal(err)
	}
	return []rows.Span{whole(retro.Partisan, strip)}, func(rows.Span) (rows.Source, error) { return source, nil }
}

type counter int64

func (c *counter) Write(p []byte) (int, error) { *c += counter(len(p)); return len(p), nil }

func BenchmarkWrite(b *testing.B) {
	for _, c := range []struct {
		name    string
		table   rows.Table
		squares int
		arrow   bool
	}{
		{"boards/parquet", rows.Boards, 20, false},
		{"boards/arrow", rows.Boards, 20, true},
		{"moves/parquet", rows.Moves, 16, false},
	} {
		b.Run(c.name, func(b *testing.B) {
			spans, open := solvedStrip(b, c.squares)
			var size counter
			out := formats.Outputs{Parquet: &size}
			if c.arrow {
				out = formats.Outputs{Arrow: &size}
			}
			for b.Loop() {
				if err := c.table.Write(b.Context(), out, spans, open, nil); err != nil {
					b.Fatal(err)
				}
			}
			count := float64(b.N) * float64(c.table.Count(spans...))
			b.ReportMetric(count/b.Elapsed().Seconds()/1e6, "Mrows/s")
			b.ReportMetric(float64(size)/count, "B/row")
		})
	}
}
