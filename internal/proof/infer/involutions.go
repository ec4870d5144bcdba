package infer

import (
	"cmp"
	"slices"
	"strings"

	"negative/internal/lang"
	"negative/internal/proof/infer/clause"
	"negative/reports/laws/checker"
	"negative/retro"
)

// This file puts, in the place of a board that has an involution, the squares that it fixes.

// mostFactors bounds the length of a row, and the number of rows.
const mostFactors = 256

// A Factor is a word or, if it Repeats, as many copies of it as n is above its least.
type Factor struct {
	clause.Word
	Repeats bool
}

// A Row is the strip that some factors make.
type Row []Factor

// String writes the row as a certificate does.
func (r Row) String() (text string) {
	for _, f := range r {
		if f.Repeats {
			text += "(" + f.String() + ")"
		} else {
			text += f.String()
		}
	}
	return text
}

// A Rectangle is a board of a claim, read as rows of single symbols and repeats. Nothing says yet that they are equally long.
type Rectangle struct {
	Board *lang.Tree
	Rows  []Row
	Rings bool // whether the ends of each row are joined
}

// Texts returns the rows as a certificate writes them.
func (r Rectangle) Texts() (texts []string) {
	for _, row := range r.Rows {
		texts = append(texts, row.String())
	}
	return texts
}

// Has reports whether an involution is stated of the board.
func (r Rectangle) Has(v checker.Involution) bool {
	return v.Rings == r.Rings && slices.Equal(v.Rows, r.Texts())
}

// Reduced returns a claim that implies the given one. Each board that it solves under the rules, and that find gives an
// involution of, is replaced by the fixed squares.
func Reduced(f lang.Formula, rules retro.Rules, find func(Rectangle) *checker.Involution) lang.Formula {
	r := reducer{arithmetic: withoutLaws(f), overStrips: f.Strips, find: find}
	f.Claim = substitute(f.Claim, func(t *lang.Tree) *lang.Tree {
		if !slices.Contains(solvers, t.Name) || t.Args[0].Type != "board" {
			return nil
		}
		if written, _ := t.Args[1].Constant.(retro.Rules); RulesAsked(t.Name, written) != rules {
			return nil
		}
		return &lang.Tree{Name: t.Name, Type: t.Type, Text: t.Text, Args: []*lang.Tree{r.reduce(t.Args[0]), t.Args[1]}}
	})
	for _, row := range r.rings { // a shorter ring is undefined
		isLong := call("condition", ">=", call("integer", "squares", row), &lang.Tree{Type: "integer", Constant: int64(shortestRing)})
		f.Claim = call("condition", "&&", isLong, f.Claim)
	}
	if r.changed {
		isGone := func(name string) bool { return !mentions(f.Claim, name) && !mentions(f.Given, name) }
		f.Variables = slices.DeleteFunc(slices.Clone(f.Variables), isGone)
	}
	return f
}

// solvers are the functions whose result depends only on the value of a board.
var solvers = []string{"value", "grundy", "outcome", "wins_first", "wins_second"}

type reducer struct {
	arithmetic *Inference
	overStrips bool // whether x and y are strips
	find       func(Rectangle) *checker.Involution
	rings      []*lang.Tree // rows of the boards that were replaced, which may be too short to be rings
	changed    bool
}

func (r *reducer) reduce(board *lang.Tree) *lang.Tree {
	if board.Name == "+" {
		return call("board", "+", r.reduce(board.Args[0]), r.reduce(board.Args[1]))
	}
	rectangle, flat := Rectangle{Board: board}, board
	if board.Name == "ring" || board.Name == "cylinder" {
		rectangle.Rings, flat = true, board.Args[0]
	} else if board.Name == "tile" && board.Args[1].Name != "" {
		flat = transposedTile(board)
	}
	rows := rowsOf(flat)
	if len(rows) == 0 || board.Name == "ring" && len(rows) > 1 {
		return board
	}
	for _, tree := range rows {
		row, ok := r.row(tree)
		if !ok {
			return board
		}
		rectangle.Rows = append(rectangle.Rows, row)
	}
	involution := r.find(rectangle)
	if involution == nil || !rectangle.Has(*involution) {
		return board
	}
	r.changed = true
	unrepeated := slices.DeleteFunc(slices.Clone(rectangle.Rows[0]), func(f Factor) bool { return f.Repeats })
	if rectangle.Rings && len(unrepeated) < shortestRing { // x and y have a square each
		r.rings = append(r.rings, rows[0])
	}
	switch middle := rows[len(rows)/2]; {
	case involution.Middle && rectangle.Rings:
		return r.reduce(call("board", "ring", middle))
	case involution.Middle:
		return r.reduce(middle)
	}
	return fixedBoard(strings.Join(involution.Fixed, "+"))
}

// rowsOf returns an expression for each row of a board, or none. They may yet prove to be no strips.
func rowsOf(t *lang.Tree) (rows []*lang.Tree) {
	switch b, _ := t.Constant.(retro.Board); {
	case t.Name == "" && b.Squares() > 0 && strings.Trim(b.String(), "AB/") == "":
		for letters := range strings.SplitSeq(b.String(), "/") {
			rows = append(rows, fixedBoard(letters))
		}
	case t.Name == "stack":
		for _, arg := range t.Args {
			more := rowsOf(arg)
			if len(more) == 0 {
				return nil
			}
			rows = append(rows, more...)
		}
	case t.Name == "swap" || t.Name == "reverse":
		for _, row := range rowsOf(t.Args[0]) {
			rows = append(rows, call("board", t.Name, row))
		}
		if t.Name == "reverse" {
			slices.Reverse(rows)
		}
	case t.Name == "tile":
		for _, row := range rowsOf(t.Args[0]) {
			rows = append(rows, call("board", "repeat", row, t.Args[2]))
		}
		down, _ := t.Args[1].Constant.(int64)
		if down < 1 || down > mostFactors {
			return nil
		}
		rows = slices.Repeat(rows, int(down))
	default:
		rows = append(rows, t)
	}
	if len(rows) > mostFactors {
		return nil
	}
	return rows
}

// transposedTile turns the tiling of a fixed board, so that the number of its rows may be fixed. That changes no value.
func transposedTile(t *lang.Tree) *lang.Tree {
	b, _ := t.Args[0].Constant.(retro.Board)
	if b.Squares() == 0 || strings.Trim(b.String(), "AB/") != "" {
		return t
	}
	rows := strings.Split(b.String(), "/")
	columns := make([]string, len(rows[0]))
	for _, row := range rows {
		for j := range columns {
			columns[j] += row[j : j+1]
		}
	}
	return call("board", "tile", fixedBoard(strings.Join(columns, "/")), t.Args[2], t.Args[1])
}

// row reads an expression that is a strip in every case.
func (r *reducer) row(t *lang.Tree) (row Row, ok bool) {
	switch t.Name {
	case "":
		letters, isStrip := stripOf(t)
		for _, letter := range letters {
			row = append(row, Factor{Word: clause.Word(letter)})
		}
		ok = isStrip
	case "x", "y":
		row, ok = Row{{Word: clause.Unfilled[t.Name[0]-'x']}}, r.overStrips
	case "swap", "reverse":
		row, ok = r.row(t.Args[0])
		for i, f := range row {
			row[i].Word = f.Turn(t.Name)
		}
		if t.Name == "reverse" {
			slices.Reverse(row)
		}
	case "concat":
		for _, arg := range t.Args {
			more, isStrip := r.row(arg)
			if !isStrip {
				return nil, false
			}
			row, ok = append(row, more...), true
		}
	case "repeat":
		row, ok = r.repeated(t)
	}
	return row, ok && len(row.String()) <= mostFactors
}

// repeated reads repeat(w, a + bt). It refuses a count that is always 0, which could hide that w is undefined.
func (r *reducer) repeated(t *lang.Tree) (_ Row, ok bool) {
	unit, isStrip := r.row(t.Args[0])
	count, isLinear := r.arithmetic.evaluate(t.Args[1]).(Linear)
	isSmall := min(count.At, count.Step) >= 0 && max(count.At, count.Step) <= mostFactors
	if !isStrip || !isLinear || !isSmall || count == (Linear{}) {
		return nil, false
	}
	var word string
	for _, f := range unit {
		if f.Repeats && count.Step > 0 {
			return nil, false
		}
		word += string(f.Word)
	}
	row := slices.Repeat(unit, int(count.At))
	if more := strings.Repeat(word, int(count.Step)); more != "" {
		row = append(row, Factor{Word: clause.Word(more), Repeats: true})
	}
	return row, true
}

func fixedBoard(text string) *lang.Tree {
	return &lang.Tree{Type: "board", Constant: retro.MustParseBoard(cmp.Or(text, "-"))}
}
