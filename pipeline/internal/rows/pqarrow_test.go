//go:build pqarrow

// The tag keeps pqarrow, which is slow to build, out of the plain test run.

package rows_test

import (
	"bytes"
	"io"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/ipc"
	"github.com/apache/arrow/go/v17/parquet"
	"github.com/apache/arrow/go/v17/parquet/compress"
	"github.com/apache/arrow/go/v17/parquet/pqarrow"
	"golang.org/x/sync/errgroup"

	"negative/internal/formats"
	"negative/internal/testkit"
	"negative/pipeline/internal/rows"
)

// onAllCores has every core write a file, and returns the time taken and one file's size.
func onAllCores(b *testing.B, write func(io.Writer) error) (time.Duration, float64) {
	var group errgroup.Group
	sizes, start := make([]counter, runtime.GOMAXPROCS(0)), time.Now()
	for i := range sizes {
		group.Go(func() error { return write(&sizes[i]) })
	}
	if err := group.Wait(); err != nil {
		b.Fatal(err)
	}
	return time.Since(start), float64(sizes[0])
}

// encodeWithPqarrow writes columns that are already built, with the encodings that we use.
func encodeWithPqarrow(w io.Writer, records []arrow.Record) error {
	properties := parquet.NewWriterProperties(parquet.WithDataPageSize(1<<30),
		parquet.WithCompression(compress.Codecs.Zstd), parquet.WithCompressionLevel(1),
		parquet.WithDictionaryFor("number", false), parquet.WithEncodingFor("number", parquet.Encodings.DeltaBinaryPacked),
		parquet.WithDictionaryFor("board", false),
		parquet.WithDictionaryFor("alice_moves", false), parquet.WithDictionaryFor("bob_moves", false))
	file := testkit.Must(pqarrow.NewFileWriter(records[0].Schema(), w, properties, pqarrow.DefaultWriterProps()))
	for _, record := range records {
		if err := file.Write(record); err != nil {
			return err
		}
	}
	return file.Close()
}

// BenchmarkBoardsAgainstPqarrow compares making and encoding the rows of 1x20 with what pqarrow takes
// just to encode them. The ratio is of rates, so higher is better.
func BenchmarkBoardsAgainstPqarrow(b *testing.B) {
	spans, open := solvedStrip(b, 20)
	var built bytes.Buffer
	if err := rows.Boards.Write(b.Context(), formats.Outputs{Arrow: &built}, spans, open, nil); err != nil {
		b.Fatal(err)
	}
	var records []arrow.Record
	reader := testkit.Must(ipc.NewFileReader(bytes.NewReader(built.Bytes())))
	for i := range reader.NumRecords() {
		records = append(records, testkit.Must(reader.RecordAt(i)))
	}
	var ratios, rates []float64
	var ourSize, theirSize float64
	count := float64(rows.Boards.Count(spans...))
	for b.Loop() {
		var ours, theirs time.Duration
		ours, ourSize = onAllCores(b, func(w io.Writer) error {
			return rows.Boards.Write(b.Context(), formats.Outputs{Parquet: w}, spans, open, nil)
		})
		theirs, theirSize = onAllCores(b, func(w io.Writer) error { return encodeWithPqarrow(w, records) })
		ratios, rates = append(ratios, theirs.Seconds()/ours.Seconds()), append(rates, count/ours.Seconds())
	}
	median := func(xs []float64) float64 { slices.Sort(xs); return xs[len(xs)/2] }
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(ratios), "x-pqarrow")
	b.ReportMetric(median(rates)/1e6, "Mrows/s/core")
	b.ReportMetric(ourSize/count, "B/row")
	b.ReportMetric(theirSize/count, "pqarrow-B/row")
}
