package search

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"negative/internal/lang"
	"negative/internal/lists"
	"negative/internal/proof/infer"
	"negative/internal/proof/infer/clause"
	"negative/reports/laws/checker"
	"negative/retro"
)

// This file looks for involutions. It cuts a board's rows into parts in each way that a symmetry might need, and asks the checker.

// An involution is a map of a board, with the parts that its rows are cut into.
type involution struct {
	infer.Rectangle
	flips   bool
	columns string // "keep", "rotate" or the axis
	parts   [][]infer.Row

	proved checker.Involution
}

// withInvolutions returns what is left of a claim once each board that has an involution is reduced, and those involutions.
func withInvolutions(ctx context.Context, f lang.Formula, rules retro.Rules) (_ lang.Formula, found []involution) {
	reduced := infer.Reduced(f, rules, func(r infer.Rectangle) *checker.Involution {
		if r.Board.Name == "" && len(r.Rows) == 1 {
			return nil // a fixed strip is simply worked out
		}
		for _, v := range involutionsToTry(r) {
			theorem, err := checker.Check(ctx, heading(latestVersion, rules)+v.line())
			if err != nil {
				continue
			}
			v.proved = theorem.Involutions[0]
			if !slices.ContainsFunc(found, func(other involution) bool { return other.line() == v.line() }) {
				found = append(found, v)
			}
			return &v.proved
		}
		return nil
	})
	return reduced, found
}

func involutionsToTry(r infer.Rectangle) (tries []involution) {
	add := func(columns string, cuts []length) {
		v := involution{Rectangle: r, columns: columns}
		for _, row := range r.Rows {
			v.parts = append(v.parts, cutInto(row, cuts))
		}
		if slices.ContainsFunc(v.parts, func(parts []infer.Row) bool { return parts == nil }) {
			return
		}
		tries = append(tries, v)
		if v.flips = len(r.Rows) > 1; v.flips {
			tries = append(tries, v)
		}
	}
	whole := lengthOf(r.Rows[0])
	mirrored := aboutMiddle(whole)
	if r.Rings {
		add("rotate", []length{whole.half()})
		inner := aboutMiddle(whole.minus(length{2}))
		add(fmt.Sprint(len(inner)+1), slices.Concat([]length{{1}}, inner))
		for end := 1; end < len(r.Rows[0]); end++ { // a reflection turns some beginning round, and the rest too
			first := lengthOf(r.Rows[0][:end])
			head, tail := aboutMiddle(first), aboutMiddle(whole.minus(first))
			add(fmt.Sprint(len(head)-1), slices.Concat(head, tail[:len(tail)-1]))
		}
	} else {
		add(fmt.Sprint(len(mirrored)-1), mirrored[:len(mirrored)-1])
	}
	add("keep", nil)
	return tries
}

// A length counts letters, xs and ys: first those that stand alone, and then those that are repeated.
type length [6]int

func lengthOf(row infer.Row) (l length) {
	for _, f := range row {
		counts := l[:3]
		if f.Repeats {
			counts = l[3:]
		}
		for i := range len(f.Word) {
			counts[1+slices.IndexFunc(clause.Unfilled[:], f.Word[i:i+1].Uses)]++
		}
	}
	return l
}

func (l length) minus(other length) length {
	for i := range l {
		l[i] -= other[i]
	}
	return l
}

func (l length) half() length {
	for i := range l {
		l[i] /= 2
	}
	return l
}

// aboutMiddle returns the lengths of two equal parts and, between them, the one or two letters in the middle.
func aboutMiddle(whole length) []length {
	middle := slices.Repeat([]length{{1}}, 2-whole[0]&1)
	side := []length{whole.minus(length{len(middle)}).half()}
	return slices.Concat(side, middle, side)
}

// cutInto returns parts of some lengths, and then the rest of the row, or nil.
func cutInto(row infer.Row, lengths []length) (parts []infer.Row) {
	for _, l := range lengths {
		head, tail := cutAfter(row, l)
		if lengthOf(head) != l {
			return nil
		}
		parts, row = append(parts, head), tail
	}
	return append(parts, row)
}

// cutAfter takes from a row the unknowns and repeats that a length has, and then moves letters across the cut.
func cutAfter(row infer.Row, l length) (head, tail infer.Row) {
	tail = slices.Clone(row)
	for lacks := l; len(tail) > 0 && slices.Max(lacks[1:]) > 0; lacks = l.minus(lengthOf(head)) {
		next, symbols := tail[0], lacks[3]+lacks[4]+lacks[5]
		if next.Repeats && 0 < symbols && symbols < len(next.Word) {
			next.Word, tail[0].Word = next.Word[:symbols], next.Word[symbols:]
		} else {
			tail = tail[1:]
		}
		head = append(head, next)
	}
	for range l[0] - lengthOf(head)[0] {
		head, tail = moveSymbol(head, tail)
	}
	for range lengthOf(head)[0] - l[0] {
		longer, shorter := moveSymbol(backwards(tail), backwards(head))
		head, tail = backwards(shorter), backwards(longer)
	}
	return head, tail
}

// moveSymbol moves the first symbol of the tail to the head, if it can be brought out from behind any repeats.
func moveSymbol(head, tail infer.Row) (_, _ infer.Row) {
	at := slices.IndexFunc(tail, func(f infer.Factor) bool { return !f.Repeats })
	if at < 0 {
		return head, tail
	}
	symbol, rest := tail[at], slices.Concat(tail[:at], tail[at+1:])
	for i, f := range rest[:at] {
		if f.Word[:1] != symbol.Word {
			return head, tail
		}
		rest[i].Word = f.Word[1:] + symbol.Word
	}
	return append(head, symbol), rest
}

func backwards(row infer.Row) (reversed infer.Row) {
	for _, f := range slices.Backward(row) {
		reversed = append(reversed, infer.Factor{Word: f.Reverse(), Repeats: f.Repeats})
	}
	return reversed
}

// board writes the parts, with a separator between those of a row and another between the rows.
func (v involution) board(part func(infer.Row) string, beside, below string) string {
	return strings.Join(lists.Map(v.parts, func(row []infer.Row) string { return strings.Join(lists.Map(row, part), beside) }), below)
}

// line writes the involution as a certificate does.
func (v involution) line() string {
	shape, rows := "strips", "keep"
	if v.Rings {
		shape = "rings"
	}
	if v.flips {
		rows = "flip"
	}
	board := v.board(func(part infer.Row) string { return cmp.Or(part.String(), "-") }, ",", "/")
	if rows := strings.Join(v.Texts(), "/"); rows != v.board(infer.Row.String, "", "/") {
		board += " " + rows
	}
	return fmt.Sprintln("\ninvolution", shape, rows, v.columns, board)
}

// InvolutionText states an involution that the checker has accepted, in a sentence.
func InvolutionText(v checker.Involution) string {
	shape, worth := "strips", cmp.Or(strings.Join(v.Fixed, " + "), "0")
	if v.Rings {
		shape = "rings"
	}
	if v.Middle {
		worth = "its middle row"
	}
	return fmt.Sprintf("The board of %s %s is worth %s.", shape, strings.Join(v.Rows, "/"), worth)
}

// involutionTheorem states and proves the theorem that the checker relies on.
func involutionTheorem(rules retro.Rules) Passage {
	condition, legal := "neighbours", "of the other player's colour"
	if rules.Impartial() {
		condition, legal = "not neighbours", "a $B$"
	}
	p := Passage{
		Heading: "Involution",
		States: "Take a symmetry of a board that is its own inverse. Suppose that each square that it moves has the colour of its image " +
			"exactly when the two are " + condition + ". Then the board has the value of the squares that it fixes, with the edges among them.",
	}
	p.add(0, "The second player wins the board less a copy of its fixed squares, "+
		"by answering a moved square with its image, and a fixed square with its copy.")
	p.add(0, "By the condition on colours, once a moved square is taken its image is %s, so the answer is legal.", legal)
	p.add(0, "A fixed square is a neighbour of both squares of a pair or of neither, so it keeps the colour of its copy. "+
		"The two squares of each other pair are flipped equally often, so the condition holds again.")
	return p
}

// tell adds to a proof what the involution shows of its board.
func (v involution) tell(p *Passage, claim phraser) {
	count := nPlus(-claim.NFrom)
	parts := v.board(func(part infer.Row) string {
		var texts []string
		for i := 0; i < len(part); i++ {
			w, repeats := part[i].Word, part[i].Repeats
			for !repeats && i+1 < len(part) && !part[i+1].Repeats {
				i++
				w += part[i].Word
			}
			text := claimNames.word(w)
			if repeats {
				text = power(text, count)
			}
			texts = append(texts, text)
		}
		return "$" + cmp.Or(strings.Join(texts, "·"), "∅") + "$"
	}, ", ", "; then ")

	var maps []string
	if v.flips {
		maps = append(maps, "reverse the order of the rows")
	}
	switch {
	case v.columns == "rotate":
		maps = append(maps, "move each square half way round its ring")
	case v.columns != "keep" && v.Rings && v.columns != fmt.Sprint(len(v.parts[0])-1):
		axis, _ := strconv.Atoi(v.columns)
		maps = append(maps, fmt.Sprintf("reverse the first %d parts as one strip, and the others as another", axis+1))
	case v.columns != "keep":
		maps = append(maps, "reflect from left to right")
	}
	fixed := "no square, so the board is worth $0$"
	if v.proved.Middle {
		fixed = "the middle row, so the board has its value"
	} else if v.proved.Fixed != nil {
		fixed = fmt.Sprintf("only $%s$, so the board has that value", strings.Join(v.proved.Fixed, " + "))
	}
	board := "$" + claim.formula(v.Board) + "$"
	if v.Board.Name == "tile" && v.Board.Args[1].Name != "" {
		board += ", with its columns as rows,"
	}
	p.add(0, "Write %s in parts, row by row: %s. Now %s. That meets the condition of Involution, and fixes %s.",
		board, parts, strings.Join(maps, ", and "), fixed)
}
