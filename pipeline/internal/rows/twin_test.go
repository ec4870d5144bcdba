package rows_test

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"negative/internal/formats"
	"negative/internal/oracle"
	"negative/internal/symmetry"
	"negative/pipeline/internal/rows"
	"negative/retro"
)

var oracles = map[retro.Rules]*oracle.Minimax{}

func minimax(rules retro.Rules) *oracle.Minimax {
	if oracles[rules] == nil {
		oracles[rules] = oracle.NewMinimax(rules)
	}
	return oracles[rules]
}

// Values and presses only pass through this package, so these stand in for them.
func mockValue(b retro.Board) string { return fmt.Sprintf("{%d|*}", strings.Count(b.String(), "B")) }
func mockPresses(colouring uint64) uint8 {
	return []uint8{0, 7, retro.Unsolvable}[colouring%3]
}

func outcomesOf(rules retro.Rules, s retro.Shape) (words inMemory[uint64]) {
	for p := retro.Alice; p == retro.Alice || p == retro.Bob && !rules.Symmetric(); p++ {
		wins := retro.NewBits(s.Squares())
		for c := range uint64(1) << s.Squares() {
			if minimax(rules).WinsFirst(s.Board(c), p) {
				wins.Set(c)
			}
		}
		words = append(words, wins...)
	}
	return words
}

// solve builds a span's tables with minimax.
func solve(s rows.Span) (rows.Source, error) {
	m, n := minimax(s.Rules), s.Shape.Squares()
	takes := make([]retro.Bits, n)
	for square := range takes {
		takes[square] = retro.NewBits(n)
	}
	var remoteness, presses inMemory[uint8]
	var ids inMemory[uint32]
	for c := range uint64(1) << n {
		b := s.Shape.Board(c)
		for square, colour := range b.Colours() {
			if owner := retro.Player(colour); !m.WinsFirst(b.Take(square), owner.Opponent()) {
				takes[square].Set(c)
			}
		}
		remoteness, presses = append(remoteness, uint8(m.Remoteness(b, retro.Alice))), append(presses, mockPresses(c))
		ids = append(ids, uint32(c))
	}
	source := rows.Source{Outcomes: outcomesOf(s.Rules, s.Shape)}
	if pass, ok := s.Rules.Pass(); ok {
		source.AfterPass = outcomesOf(pass.To, s.Shape)
	}
	source.Add(rows.Bytes(remoteness, func(b *formats.Boards) *[]int32 { return &b.AliceRemoteness }),
		rows.Bytes(presses, func(b *formats.LightsOut) *[]int32 { return &b.Presses }),
		rows.Bytes(remoteness, func(b *formats.LightsOut) *[]int32 { return &b.WhitePresses }))
	for _, plane := range takes {
		source.Takes = append(source.Takes, inMemory[uint64](plane))
	}
	if s.Rules == retro.Impartial {
		source.Add(rows.Bytes(remoteness, func(b *formats.Boards) *[]int32 { return &b.Grundy }))
	}
	if s.Rules == retro.Partisan {
		source.Add(rows.Labels(ids, func(id uint32) (string, error) { return mockValue(s.Shape.Board(uint64(id))), nil }, valueColumn),
			rows.ValuesAfter(func(c uint64, square int) (string, error) { return mockValue(s.Shape.Board(c).Take(square)), nil }))
	}
	return source, nil
}

func valueColumn(b *formats.Boards) *formats.Labels { return &b.Value }

func label(l *formats.Labels, name string) { l.IDs = append(l.IDs, l.Add(name)) }

func text(t *formats.Texts, s string) {
	t.Data = append(t.Data, s...)
	t.Ends = append(t.Ends, int32(len(t.Data)))
}

func valueUnder(rules retro.Rules, b retro.Board) string {
	if rules != retro.Partisan {
		return ""
	}
	return mockValue(b)
}

// plain builds a batch a row at a time.
func plain[B formats.Batch](spans []rows.Span, add func(*B, retro.Rules, retro.Board)) *B {
	batch := new(B)
	for _, s := range spans {
		for c := s.From; c < s.To; c++ {
			add(batch, s.Rules, s.Shape.Board(c))
		}
	}
	return batch
}

func plainBoard(t *formats.Boards, rules retro.Rules, b retro.Board) {
	m := minimax(rules)
	winning := func(p retro.Player) (moves int64) {
		for _, square := range m.WinningMoves(b, p) {
			if square != retro.Pass {
				moves |= 1 << (b.Squares() - 1 - square)
			}
		}
		return moves
	}
	passWins := func(p retro.Player) int32 {
		if _, ok := rules.Pass(); !ok {
			return formats.Null
		} else if slices.Contains(m.WinningMoves(b, p), retro.Pass) {
			return 1
		}
		return 0
	}
	grundy := int32(formats.Null)
	if rules == retro.Impartial {
		grundy = int32(m.Remoteness(b, retro.Alice))
	}
	label(&t.Rules, rules.String())
	label(&t.ShapeName, b.Shape().Name())
	label(&t.Family, b.Shape().Family().String())
	t.Height = append(t.Height, int32(b.Height()))
	t.Width = append(t.Width, int32(b.Width()))
	t.Squares = append(t.Squares, int32(b.Squares()))
	t.Number = append(t.Number, b.Number())
	text(&t.Board, b.String())
	t.Lowest = append(t.Lowest, symmetry.Lowest(b))
	label(&t.Outcome, m.Outcome(b).String())
	t.AliceWinsFirst = append(t.AliceWinsFirst, m.WinsFirst(b, retro.Alice))
	t.AliceWinsSecond = append(t.AliceWinsSecond, !m.WinsFirst(b, retro.Bob))
	t.AliceMoves = append(t.AliceMoves, winning(retro.Alice))
	t.BobMoves = append(t.BobMoves, winning(retro.Bob))
	label(&t.Value, valueUnder(rules, b))
	t.Grundy = append(t.Grundy, grundy)
	t.AliceRemoteness = append(t.AliceRemoteness, int32(m.Remoteness(b, retro.Alice)))
	t.AlicePassWins = append(t.AlicePassWins, passWins(retro.Alice))
	t.BobPassWins = append(t.BobPassWins, passWins(retro.Bob))
	t.Place = append(t.Place, formats.Null)
	label(&t.Bidding, "")
	t.BiddingFloat = append(t.BiddingFloat, formats.Null)
}

func plainMoves(t *formats.Moves, rules retro.Rules, b retro.Board) {
	name := b.Shape().Name()
	for _, p := range []retro.Player{retro.Alice, retro.Bob} {
		for _, square := range b.Moves(rules, p) {
			after, next, place, changed := b.Take(square), minimax(rules.After(square)), retro.Place{}, ""
			if square == retro.Pass {
				changed = rules.After(square).String()
			} else {
				place = b.Places()[square]
			}
			label(&t.RulesAfter, changed)
			label(&t.Rules, rules.String())
			label(&t.ShapeName, name)
			t.Squares = append(t.Squares, int32(b.Squares()))
			t.Number = append(t.Number, b.Number())
			label(&t.Player, p.String())
			t.Row = append(t.Row, int32(place.Row))
			t.Column = append(t.Column, int32(place.Column))
			t.Winning = append(t.Winning, !next.WinsFirst(after, p.Opponent()))
			text(&t.BoardAfter, after.String())
			label(&t.OutcomeAfter, next.Outcome(after).String())
			label(&t.ValueAfter, valueUnder(rules, after))
		}
	}
}

func plainLightsOut(t *formats.LightsOut, rules retro.Rules, b retro.Board) {
	label(&t.ShapeName, b.Shape().Name())
	t.Squares = append(t.Squares, int32(b.Squares()))
	t.Number = append(t.Number, b.Number())
	t.Presses = append(t.Presses, []int32{0, 7, formats.Null}[b.Colouring()%3])
	t.WhitePresses = append(t.WhitePresses, int32(minimax(rules).Remoteness(b, retro.Alice)))
}

func save(t *testing.T, data []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "rows")
	if err := os.WriteFile(path, data, 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

// write returns the paths of a Parquet and an Arrow file.
func write(t *testing.T, table rows.Table, spans []rows.Span, open rows.Opener) []string {
	t.Helper()
	var parquet, arrow bytes.Buffer
	var reported int64
	progress := func(n int) { reported += int64(n) }
	if err := table.Write(t.Context(), formats.Outputs{Parquet: &parquet, Arrow: &arrow}, spans, open, progress); err != nil {
		t.Fatal(err)
	}
	if want := table.Count(spans...); reported != want {
		t.Errorf("%d rows were written and Count gives %d", reported, want)
	}
	return []string{save(t, parquet.Bytes()), save(t, arrow.Bytes())}
}

func read[B formats.Batch](t *testing.T, path string) *B {
	t.Helper()
	r, err := formats.OpenBatches[B](path)
	if err != nil {
		t.Fatal(err)
	}
	defer r.Close()
	batch := new(B)
	if _, err := r.Read(batch, 1<<30); err != nil {
		t.Fatal(err)
	}
	return batch
}

func shape(name string) retro.Shape {
	s, err := retro.ParseShape(name)
	if err != nil {
		panic(err)
	}
	return s
}

// withoutTakes gives only what a dataset's tables/ holds.
func withoutTakes(s rows.Span) (rows.Source, error) {
	source, err := solve(s)
	source.Takes, source.AfterPass = nil, nil
	return source, err
}

func equalsPlain[B formats.Batch](t *testing.T, table rows.Table, add func(*B, retro.Rules, retro.Board)) {
	var spans []rows.Span
	for _, rules := range retro.AllRules() {
		for _, name := range []string{"1x1", "1x2", "1x5", "2x2", "ring3", "ring5", "##/#-", "-#-/###", "#-#/--#"} {
			spans = append(spans, whole(rules, shape(name)))
		}
		if !testing.Short() {
			spans = append(spans, whole(rules, shape("2x3")), rows.Span{Rules: rules, Shape: shape("1x8"), From: 61, To: 195},
				rows.Span{Rules: rules, Shape: shape("1x8"), From: 195, To: 195}, rows.Span{Rules: rules, Shape: shape("1x8"), From: 195, To: 256})
		}
	}
	want := plain(spans, add)
	for _, path := range write(t, table, spans, solve) {
		got := read[B](t, path)
		if d := formats.Compare(got, want); d != nil || formats.Len(got) != formats.Len(want) {
			t.Errorf("%d rows, want %d; first difference %+v", formats.Len(got), formats.Len(want), d)
		}
		for _, open := range []rows.Opener{solve, withoutTakes} {
			if err := table.Check(t.Context(), path, math.MaxInt, spans, open); err != nil {
				t.Error(err)
			}
		}
	}
}

func TestRowsEqualPlainOnes(t *testing.T) {
	t.Run("boards", func(t *testing.T) { equalsPlain(t, rows.Boards, plainBoard) })
	t.Run("moves", func(t *testing.T) { equalsPlain(t, rows.Moves, plainMoves) })
	t.Run("lights_out", func(t *testing.T) { equalsPlain(t, rows.LightsOut, plainLightsOut) })
}
