package formats_test

import (
	"bytes"
	"errors"
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"negative/internal/formats"
	"negative/internal/testkit"
)

// inBothFormats returns the bytes of a Parquet and an Arrow file.
func inBothFormats(t *testing.T, write func(formats.Outputs) error) [][]byte {
	t.Helper()
	var parquet, arrow bytes.Buffer
	testkit.Check(t, write(formats.Outputs{Parquet: &parquet, Arrow: &arrow}))
	return [][]byte{parquet.Bytes(), arrow.Bytes()}
}

func rowFiles[R formats.Row](t *testing.T, rows []R) [][]byte {
	return inBothFormats(t, func(out formats.Outputs) error {
		n, err := formats.WriteRows(out, slices.Values(rows))
		if n != int64(len(rows)) {
			t.Errorf("wrote %d rows of %d", n, len(rows))
		}
		return err
	})
}

func roundTrip[R interface {
	formats.Row
	comparable
}](t *testing.T, rows ...R) {
	t.Helper()
	for _, rows := range [][]R{rows, nil} {
		for _, data := range rowFiles(t, rows) {
			if got, err := formats.ReadRows[R](testkit.Save(t, "table", data)); err != nil || !slices.Equal(got, rows) {
				t.Errorf("%s of %T: %d rows came back as %d or changed: %v", data[:4], rows, len(rows), len(got), err)
			}
		}
	}
}

func TestRowsRoundTrip(t *testing.T) {
	roundTrip(t, formats.CensusRow{Rules: "partisan", Boards: math.MaxInt64}, formats.CensusRow{Outcome: "P", Squares: -3, Boards: math.MinInt64})
	roundTrip(t, formats.CoverageRow{ShapeName: "##/#-", Solved: true, RowsWritten: 8}, formats.CoverageRow{HasValues: true})
	roundTrip(t, formats.ValueRow{Value: "{2||1|0}", MeanFloat: -0.125, AtomicWeight: "0"}, formats.ValueRow{Value: strings.Repeat("*", 999)})
	roundTrip(t, formats.CounterexampleRow{Number: formats.Null, Bindings: `{"n":3}`}, formats.CounterexampleRow{Number: 1 << 62, Board: "AB"})
	many := make([]formats.VerdictRow, 1<<16+3)
	for i := range many {
		many[i] = formats.VerdictRow{Conjecture: "misère", Tested: int64(i), Smallest: strconv.Itoa(i)[1:]}
	}
	if testing.Short() {
		many = many[:100]
	}
	roundTrip(t, many...)
}

// randomNumbers are constant, in runs, or scattered, over a range of a random number of bits.
func randomNumbers[T int32 | int64](r *rand.Rand, n int, least, limit T) []T {
	numbers, run := make([]T, n), 1+r.IntN(2)*r.IntN(2*n)
	spread := max(1, int64(limit)>>r.IntN(64))
	for i := range numbers {
		if numbers[i] = least + T(r.Int64N(spread)); i%run != 0 {
			numbers[i] = numbers[i-1]
		}
	}
	return numbers
}

func randomBoards(r *rand.Rand, n int) *formats.Boards {
	labels := func() (l formats.Labels) {
		for range 1 + r.IntN(600) {
			l.Add(strconv.Itoa(r.IntN(3000))[1:])
		}
		l.IDs = randomNumbers(r, n, 0, int32(len(l.Names)))
		return l
	}
	bools := func() (bs []bool) {
		for range n {
			bs = append(bs, r.IntN(2) == 0)
		}
		return bs
	}
	var texts formats.Texts
	for _, number := range randomNumbers[int64](r, n, 0, math.MaxInt64) {
		texts.Data = append(texts.Data, strconv.FormatInt(number, 2)[1:]...)
		texts.Ends = append(texts.Ends, int32(len(texts.Data)))
	}
	int32s := func(least int32) []int32 { return randomNumbers(r, n, least, math.MaxInt32) }
	int64s := func(least int64) []int64 { return randomNumbers(r, n, least, math.MaxInt64) }
	b := &formats.Boards{
		Rules: labels(), ShapeName: labels(), Family: labels(), Height: int32s(0), Width: int32s(-9), Squares: int32s(1),
		Number: int64s(0), Board: texts, Lowest: bools(), Outcome: labels(), AliceWinsFirst: bools(), AliceWinsSecond: bools(),
		AliceMoves: int64s(0), BobMoves: int64s(-5), Value: labels(), Grundy: int32s(formats.Null), AliceRemoteness: int32s(formats.Null),
	}
	if r.IntN(2) == 0 { // or they are all null
		b.AlicePassWins, b.BobPassWins, b.Place, b.Bidding = int32s(formats.Null), int32s(formats.Null), int32s(formats.Null), labels()
		for _, n := range int32s(formats.Null) {
			b.BiddingFloat = append(b.BiddingFloat, float64(n))
		}
	}
	formats.FillNulls(b)
	return b
}

func batchFiles(t *testing.T, batches ...*formats.Boards) [][]byte {
	return inBothFormats(t, func(out formats.Outputs) error {
		w := testkit.Must(formats.NewBatchWriter[formats.Boards](out))
		for _, b := range batches {
			testkit.Check(t, w.Write(b))
		}
		return w.Close()
	})
}

// Arrow's decoders share no code with our encoders of pages.
func TestRandomBatchesRoundTrip(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	var batches []*formats.Boards
	for _, n := range []int{1, 2, 7, 8, 9, 31, 32, 33, 64, 65, 66, 256, 257, 258, 513, 1500} {
		batches = append(batches, randomBoards(r, n), randomBoards(r, n))
	}
	for _, data := range batchFiles(t, batches...) {
		reader, got := testkit.Must(formats.OpenBatches[formats.Boards](testkit.Save(t, "table", data))), new(formats.Boards)
		defer reader.Close()
		for i, want := range batches {
			if n := testkit.Must(reader.Read(got, formats.Len(want))); n != formats.Len(want) {
				t.Fatalf("%s, batch %d: %d rows", data[:4], i, n)
			}
			if d := formats.Compare(got, want); d != nil {
				t.Fatalf("%s, batch %d: %+v", data[:4], i, d)
			}
		}
		if n := testkit.Must(reader.Read(got, 1)); n != 0 {
			t.Errorf("%s has rows to spare", data[:4])
		}
	}
}

func TestRaggedBatchIsRefused(t *testing.T) {
	w := testkit.Must(formats.NewBatchWriter[formats.Moves](formats.Outputs{Parquet: io.Discard}))
	if err := w.Write(&formats.Moves{Number: []int64{5}}); err == nil || !strings.Contains(err.Error(), "number") {
		t.Error(err)
	}
}

func TestAnotherTableIsRefused(t *testing.T) {
	for _, data := range rowFiles(t, []formats.CensusRow{{}}) {
		if _, err := formats.ReadRows[formats.VerdictRow](testkit.Save(t, "table", data)); !errors.Is(err, formats.ErrDamaged) ||
			!strings.Contains(err.Error(), `column 1 is "rules" (utf8) and should be "conjecture"`) {
			t.Error(err)
		}
	}
}

func TestDamagedTablesNeverCrash(t *testing.T) {
	step := testkit.Sized(211, 23, 1)
	for _, data := range batchFiles(t, randomBoards(rand.New(rand.NewPCG(5, 6)), 20)) {
		testkit.EachDamage(t, "table", data, step, func(path string, at int, cut bool) {
			r, err := formats.OpenBatches[formats.Boards](path)
			if err == nil {
				_, err = r.Read(new(formats.Boards), 100)
				r.Close()
			}
			if (cut || err != nil) && (!errors.Is(err, formats.ErrDamaged) || !strings.Contains(err.Error(), path)) {
				t.Errorf("%s, byte %d, cut %t: %v", data[:4], at, cut, err)
			}
		})
	}
}

var errFull = errors.New("the disk is full")

// A smallDisk fails once its room is used.
type smallDisk struct{ room int }

func (d *smallDisk) Write(p []byte) (int, error) {
	if d.room -= len(p); d.room < 0 {
		return 0, errFull
	}
	return len(p), nil
}

// Arrow alone panics on an early failure and drops a late one.
func TestTablesReportEveryFailure(t *testing.T) {
	rows := slices.Values([]formats.CensusRow{{Rules: "partisan", Boards: 2}})
	for name, outputs := range map[string]func(io.Writer) formats.Outputs{
		"Parquet": func(w io.Writer) formats.Outputs { return formats.Outputs{Parquet: w} },
		"Arrow":   func(w io.Writer) formats.Outputs { return formats.Outputs{Arrow: w} },
	} {
		var whole strings.Builder
		if _, err := formats.WriteRows(outputs(&whole), rows); err != nil {
			t.Fatal(err)
		}
		for _, room := range []int{0, 3, 9, whole.Len() / 3, whole.Len() / 2, whole.Len() - 20, whole.Len() - 5, whole.Len() - 1} {
			if _, err := formats.WriteRows(outputs(&smallDisk{room}), rows); !errors.Is(err, errFull) {
				t.Errorf("%s with room for %d of %d bytes: %v", name, room, whole.Len(), err)
			}
		}
	}
}
