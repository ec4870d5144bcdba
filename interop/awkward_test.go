package interop

import (
	"bytes"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"negative/internal/formats"
	"negative/internal/testkit"
)

// writeTable writes a file in each format, where a dataset would have them.
func writeTable(t *testing.T, dir, name string, write func(formats.Outputs) error) {
	t.Helper()
	var parquet, arrow bytes.Buffer
	testkit.Check(t, write(formats.Outputs{Parquet: &parquet, Arrow: &arrow}))
	for path, file := range map[string]*bytes.Buffer{name + ".parquet": &parquet, "arrow/" + name + ".arrow": &arrow} {
		path = filepath.Join(dir, path)
		testkit.Check(t, errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, file.Bytes(), 0o666)))
	}
}

func writeRows[R formats.Row](t *testing.T, dir, name string, rows ...R) {
	writeTable(t, dir, name, func(out formats.Outputs) error {
		_, err := formats.WriteRows(out, slices.Values(rows))
		return err
	})
}

// fillBoards makes rows that are no game's, but need every encoding. Each batch uses the memory of the
// last, and has texts of its own, so bounds that point into that memory come out wrong.
func fillBoards(b *formats.Boards, r *rand.Rand, rows int) {
	formats.Reset(b)
	label := func(l *formats.Labels, names ...string) {
		l.Names = append(l.Names, names...)
		for range rows {
			l.IDs = append(l.IDs, r.Int32N(int32(len(names))))
		}
	}
	values := []string{""}
	for range rows / 3 {
		values = append(values, "{"+strconv.Itoa(r.IntN(1<<20))+"|*}")
	}
	label(&b.Rules, "misère")
	label(&b.ShapeName, "1x"+strconv.Itoa(rows))
	label(&b.Family, "strip", "ring", "")
	label(&b.Outcome, "L", "R", "N", "P")
	label(&b.Value, values...)
	number, step := []int64{1<<30 - 1<<28, 0, 1 << 30, 1 << 61}[rows%5%4], []int64{1, 1 << 19, 1 << 33, 300}[rows%4]
	for row := range rows {
		number += 1 + r.Int64N(step)
		b.Height, b.Width, b.Squares = append(b.Height, 1), append(b.Width, r.Int32N(200)), append(b.Squares, int32(row/100))
		b.Number = append(b.Number, number)
		b.Board.Data = strconv.AppendInt(b.Board.Data, number%(1<<22), 2)
		b.Board.Ends = append(b.Board.Ends, int32(len(b.Board.Data)))
		b.Lowest, b.AliceWinsFirst = append(b.Lowest, row/999%2 == 0), append(b.AliceWinsFirst, r.IntN(2) == 0)
		b.AliceWinsSecond = append(b.AliceWinsSecond, rows%2 == 0)
		b.AliceMoves, b.BobMoves = append(b.AliceMoves, r.Int64N(1<<62)), append(b.BobMoves, r.Int64N(9))
		b.BiddingFloat = append(b.BiddingFloat, []float64{formats.Null, 0, 0.625, 1}[row%(1+rows%4)])
		b.Grundy = append(b.Grundy, r.Int32N(1+int32(rows%7))+formats.Null)
		b.AliceRemoteness = append(b.AliceRemoteness, int32(row/50%3)+formats.Null)
	}
	formats.FillNulls(b)
}

// awkwardDataset writes what is hardest on readers: batches of many sizes, one of them far larger
// than an ordinary page, nulls, integers that floats cannot hold, and empty tables.
func awkwardDataset(t *testing.T) string {
	dir, batch := t.TempDir(), new(formats.Boards)
	for name, sizes := range map[string][]int{"a": {1, 2, 7, 8, 9, 63, 65, 129, 130, 257, 258, 1003, 1055}, "b": {}, "c": {formats.BatchRows / 2, 3}} {
		writeTable(t, dir, "boards/"+name, func(out formats.Outputs) error {
			w, err := formats.NewBatchWriter[formats.Boards](out)
			testkit.Check(t, err)
			r := rand.New(rand.NewPCG(7, uint64(len(sizes))))
			for _, rows := range sizes {
				fillBoards(batch, r, rows)
				err = errors.Join(err, w.Write(batch))
			}
			return errors.Join(err, w.Close())
		})
	}
	writeRows[formats.VerdictRow](t, dir, "verdicts")
	writeRows(t, dir, "values", formats.ValueRow{Value: "{2||1|0}", MeanFloat: 1.25}, formats.ValueRow{Value: "^", AtomicWeight: "1", MeanFloat: -0.5})
	writeRows(t, dir, "counterexamples", formats.CounterexampleRow{Rules: "partisan", Number: formats.Null, Bindings: `{"n":1}`},
		formats.CounterexampleRow{Rules: "impartial", ShapeName: "1x2", Squares: 2, Number: 5, Board: "AB", Bindings: "{}"})
	expected, err := json.Marshal(map[string][]any{
		"rules": {"partisan", "impartial"}, "shape_name": {nil, "1x2"}, "squares": {0, 2},
		"number": {nil, 5}, "board": {nil, "AB"}, "bindings": {`{"n":1}`, "{}"},
	})
	testkit.Check(t, errors.Join(err, os.WriteFile(filepath.Join(dir, "counterexamples.json"), expected, 0o666)))
	return dir
}
