package rows_test

import (
	"bytes"
	"context"
	"errors"
	"io"
	"math"
	"strings"
	"testing"

	"negative/internal/formats"
	"negative/pipeline/internal/rows"
	"negative/retro"
)

// noise is a table of any size that holds no memory.
type noise uint64

func (n noise) word(i uint64) uint64 {
	x := (i + uint64(n)<<50) * 0x9e3779b97f4a7c15
	x = (x ^ x>>29) * 0xbf58476d1ce4e5b9
	return x ^ x>>32
}

func (n noise) has(colouring uint64) bool { return n.word(colouring/64)>>(colouring%64)&1 == 1 }

func (n noise) Read(dst []uint64, first int64) error {
	if len(dst) > formats.BatchRows/64 {
		return errors.New("more was read than a batch needs")
	}
	for i := range dst {
		dst[i] = n.word(uint64(first) + uint64(i))
	}
	return nil
}

const noisyOutcomes noise = 99

func noisy(s rows.Span) (rows.Source, error) {
	source := rows.Source{Outcomes: noisyOutcomes}
	for square := range s.Shape.Squares() {
		source.Takes = append(source.Takes, noise(square))
	}
	return source, nil
}

func TestHugeShapesAcrossBatchesAndPowersOfTwo(t *testing.T) {
	for _, s := range []rows.Span{
		{Shape: shape("1x40"), From: 1<<31 - 70, To: 1<<31 + 70},
		{Shape: shape("5x8"), From: 1<<32 - 70, To: 1<<32 + 70},
		{Shape: shape("ring62"), From: 1<<62 - 70, To: 1 << 62},
	} {
		spans, n := []rows.Span{s}, s.Shape.Squares()
		boards := read[formats.Boards](t, write(t, rows.Boards, spans, noisy)[0])
		moves := read[formats.Moves](t, write(t, rows.Moves, spans, noisy)[0])
		for row := range int(s.To - s.From) {
			c := s.From + uint64(row)
			b := s.Shape.Board(c)
			var wins uint64
			for i, square := range append(b.Moves(s.Rules, retro.Alice), b.Moves(s.Rules, retro.Bob)...) {
				bit, takes := uint64(1)<<(n-1-square), noise(square)
				if takes.has(c) {
					wins |= bit
				}
				after, at := retro.OutcomeOf(!takes.has(c|bit), !takes.has(c&^bit)), row*n+i
				if moves.OutcomeAfter.At(at) != after.String() || moves.BoardAfter.At(at) != b.Take(square).String() {
					t.Fatalf("the move on square %d of %s is wrong", square, b)
				}
			}
			outcome := retro.OutcomeOf(noisyOutcomes.has(c), noisyOutcomes.has(b.Swap().Colouring()))
			if boards.Number[row] != b.Number() || boards.Board.At(row) != b.String() || boards.Outcome.At(row) != outcome.String() ||
				uint64(boards.AliceMoves[row]) != wins&^c || uint64(boards.BobMoves[row]) != wins&c {
				t.Fatalf("the row of %s is wrong", b)
			}
		}
	}
}

func TestSeveralBatches(t *testing.T) {
	if testing.Short() {
		t.Skip("writes a third of a million rows")
	}
	spans := []rows.Span{whole(retro.Partisan, shape("1x3")), {Shape: shape("1x30"), From: 7 << 16, To: 12<<16 + 5}}
	var first, second bytes.Buffer
	for _, w := range []io.Writer{&first, &second} {
		if err := rows.Boards.Write(t.Context(), formats.Outputs{Parquet: w}, spans, noisy, nil); err != nil {
			t.Fatal(err)
		}
	}
	if !bytes.Equal(first.Bytes(), second.Bytes()) {
		t.Error("two writes differ")
	}
	if err := rows.Boards.Check(t.Context(), save(t, first.Bytes()), math.MaxInt, spans, noisy); err != nil {
		t.Error(err)
	}
}

type damage[B formats.Batch] struct {
	open  rows.Opener
	spoil func(*B)
	want  string
}

func checkNamesDamage[B formats.Batch](t *testing.T, table rows.Table, cases []damage[B]) {
	spans := []rows.Span{whole(retro.Partisan, shape("1x1")), whole(retro.Partisan, shape("1x4"))}
	sound := write(t, table, spans, solve)[0]
	for _, c := range cases {
		batch := read[B](t, sound)
		c.spoil(batch)
		var file bytes.Buffer
		w, err := formats.NewBatchWriter[B](formats.Outputs{Parquet: &file})
		if err != nil {
			t.Fatal(err)
		}
		if err := errors.Join(w.Write(batch), w.Close()); err != nil {
			t.Fatal(err)
		}
		path := save(t, file.Bytes())
		err = table.Check(t.Context(), path, math.MaxInt, spans, c.open)
		if !errors.Is(err, formats.ErrDamaged) || !strings.HasPrefix(err.Error(), path+": "+c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}

func TestCheckNamesTheWrongBoard(t *testing.T) {
	const aabb = 5 // an N board, which Alice wins only by taking the first square
	checkNamesDamage(t, rows.Boards, []damage[formats.Boards]{
		{withoutTakes, func(b *formats.Boards) { b.Outcome.IDs[aabb] = b.Outcome.Add("P") }, `row 6, board AABB: outcome is "P" but should be "N"`},
		{withoutTakes, func(b *formats.Boards) { b.Value.IDs[aabb], b.Height[9] = b.Value.Add(""), 2 }, "row 6, board AABB: value is null"},
		{withoutTakes, func(b *formats.Boards) { b.Board.Data[0] = 'B' }, `row 1, board A: board is "B"`},
		{withoutTakes, func(b *formats.Boards) { b.Grundy[aabb] = 0 }, "row 6, board AABB: grundy is 0 but should be null"},
		{withoutTakes, func(b *formats.Boards) { b.AliceMoves[aabb], b.Height[9] = 0, 2 }, "row 6, board AABB: alice_moves is 0"},
		{withoutTakes, func(b *formats.Boards) { b.BobMoves[aabb] = 0b1000 }, "row 6, board AABB: bob_moves is 8"},
		{withoutTakes, func(b *formats.Boards) { b.AliceRemoteness[aabb]++ }, "row 6, board AABB: alice_remoteness"},
		{solve, func(b *formats.Boards) { b.AliceMoves[aabb] = 0b0100 }, "row 6, board AABB: alice_moves is 4 but should be 8"},
	})
	const first = 2 + 3*4 // Alice's winning move on AABB
	checkNamesDamage(t, rows.Moves, []damage[formats.Moves]{
		{withoutTakes, func(m *formats.Moves) { m.Column[first] = 3 }, "row 15, board AABB: move_column is 3 but should be 1"},
		{withoutTakes, func(m *formats.Moves) { m.Winning[first] = false }, "row 15, board AABB: outcome_after"},
		{withoutTakes, func(m *formats.Moves) { m.Winning[first], m.OutcomeAfter.IDs[first] = false, m.OutcomeAfter.Add("R") }, "row 16, board AABB: winning is false"},
		{solve, func(m *formats.Moves) { m.ValueAfter.IDs[first] = m.ValueAfter.Add("7") }, `row 15, board AABB: value_after is "7"`},
	})
	checkNamesDamage(t, rows.LightsOut, []damage[formats.LightsOut]{
		{solve, func(l *formats.LightsOut) { l.Presses[aabb] = formats.Null }, "row 6, board AABB: presses is null but should be 0"},
	})
}

func TestCheckCountsRows(t *testing.T) {
	part := func(to uint64) []rows.Span { return []rows.Span{{Shape: shape("1x3"), To: to}} }
	for _, table := range []rows.Table{rows.Boards, rows.Moves, rows.LightsOut} {
		path := write(t, table, part(5), solve)[0]
		for to, want := range map[uint64]string{4: "it has more than its", 8: "before board BAB"} {
			if err := table.Check(t.Context(), path, math.MaxInt, part(to), withoutTakes); !errors.Is(err, formats.ErrDamaged) || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v, want %s", err, want)
			}
		}
		if err := table.Check(t.Context(), write(t, table, nil, nil)[0], math.MaxInt, nil, nil); err != nil {
			t.Errorf("an empty table: %v", err)
		}
	}
}

func TestWriteFails(t *testing.T) {
	spoilt := func(spoil func(*rows.Source)) rows.Opener {
		return func(s rows.Span) (rows.Source, error) {
			source, err := solve(s)
			spoil(&source)
			return source, err
		}
	}
	out, spans := formats.Outputs{Parquet: io.Discard}, []rows.Span{whole(retro.Partisan, shape("1x3"))}
	for want, open := range map[string]rows.Opener{
		"need its winning moves": withoutTakes,
		"too short":              spoilt(func(s *rows.Source) { s.Takes[1] = inMemory[uint64]{} }),
		"value of AAA: EOF": spoilt(func(s *rows.Source) {
			s.Columns = []rows.Column{rows.Labels(make(inMemory[uint32], 8), func(uint32) (string, error) { return "", io.EOF }, valueColumn)}
		}),
	} {
		if err := rows.Boards.Write(t.Context(), out, spans, open, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := rows.Boards.Write(ctx, out, spans, solve, nil); !errors.Is(err, context.Canceled) {
		t.Errorf("after cancelling: %v", err)
	}
}
