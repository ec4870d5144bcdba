package clause

import (
	"slices"
	"strings"

	"negative/retro"
	"negative/retro/cgt"
)

// This file reads values as totals, and strips as words. A result that is not ok must not be used.

// maxNimber is the largest Grundy value that a strip's can be compared with.
const maxNimber = 1000

// played returns the sum whose value, outcome or winner a call asks for.
func (t *translator) played(call *tree) (sum total, ok bool) {
	if call.Args[0].Type != "board" {
		return t.sum(call.Args[0])
	}
	return t.boardSum(call.Args[0], call.Args[1].Constant)
}

func (t *translator) boardSum(board *tree, rules any) (sum total, ok bool) {
	sum, ok = t.board(board)
	ok = t.under(rules) && ok && (sum.rings == nil || t.Rules == retro.Partisan)
	t.Rings = t.Rings || ok && sum.rings != nil
	return sum, ok
}

// grundy reads a Grundy value as its nimber.
func (t *translator) grundy(n *tree) (sum total, ok bool) {
	if k, fixed := n.Constant.(int64); fixed && 0 <= k && k <= maxNimber {
		return t.fixed(t.store.Nimber(int(k))), true
	}
	if n.Name == "xor" && n.Args[0].Type == "integer" && t.corollaries && t.visit() { // and not of a list
		left, okLeft := t.grundy(n.Args[0])
		right, okRight := t.grundy(n.Args[1])
		sum, t.NimSums = left.plus(t.store, right), true
		return sum, okLeft && okRight && sum.fits()
	}
	if n.Name != "grundy" || n.Args[1].Constant != retro.Partisan && n.Args[1].Constant != retro.Impartial {
		return sum, false
	}
	return t.boardSum(n.Args[0], retro.Impartial)
}

func (t *translator) fixed(value cgt.Game) (sum total) {
	sum.Plus = value
	if _, isNumber := t.store.AsNumber(value); !isNumber {
		sum.games = 1
	}
	return sum
}

func (a total) fits() bool { return len(a.Terms)+len(a.rings) <= maxTerms }

func (t *translator) sum(n *tree) (sum total, ok bool) {
	if !t.visit() || n.Type != "value" {
		return sum, false
	}
	switch n.Name {
	case "":
		plus, err := t.store.Parse(n.Constant.(string))
		return t.fixed(plus), err == nil
	case "value":
		return t.played(n)
	case "nimber":
		return t.grundy(n.Args[0])
	case "mean", "left_stop", "right_stop":
		return t.measure(n)
	case "+", "-":
		for i, arg := range n.Args {
			term, ok := t.sum(arg)
			if !ok {
				return sum, false
			}
			if n.Name == "-" && i == len(n.Args)-1 {
				term = term.negative(t.store)
			}
			sum = sum.plus(t.store, term)
		}
		return sum, sum.fits()
	case "*":
		at := slices.IndexFunc(n.Args, func(arg *tree) bool { return arg.Type == "integer" })
		if at < 0 {
			return sum, false
		}
		times, fixed := n.Args[at].Constant.(int64)
		term, ok := t.sum(n.Args[1-at])
		if !ok || !fixed || times < -maxTerms || times > maxTerms {
			return sum, false
		}
		if times < 0 {
			term, times = term.negative(t.store), -times
		}
		for range times {
			sum = sum.plus(t.store, term)
		}
		return sum, sum.fits()
	}
	return sum, false
}

// board reads a board as the strips and rings that it is the sum of.
func (t *translator) board(n *tree) (sum total, ok bool) {
	if !t.visit() {
		return sum, false
	}
	switch n.Name {
	case "":
		for part := range strings.FieldsFuncSeq(n.Constant.(retro.Board).String(), func(r rune) bool { return r == '+' || r == '-' }) {
			if strings.Trim(part, "AB") != "" || len(part) > maxSymbols {
				return sum, false
			}
			sum = sum.plus(t.store, stripTotal(Word(part)))
		}
		return sum, sum.fits()
	case "#":
		before, after := t.filling[0], t.filling[1]
		sum = stripTotal(before.FlipLast()).plus(t.store, stripTotal(after.FlipFirst()))
		return sum, t.Taken != "" && t.shows(before.Reverse(), 1) && t.shows(after, 1)
	case "+":
		left, okLeft := t.board(n.Args[0])
		right, okRight := t.board(n.Args[1])
		sum = left.plus(t.store, right)
		return sum, okLeft && okRight && sum.fits()
	case "ring":
		return t.ring(n)
	case "swap", "reverse":
		sum, ok = t.board(n.Args[0])
		for _, terms := range [][]Term{sum.Terms, sum.rings} {
			for i, term := range terms {
				terms[i].Word = term.Turn(n.Name)
			}
		}
		return sum, ok
	}
	w, ok := t.word(n)
	return stripTotal(w), ok
}

func stripTotal(w Word) total { return total{Inequality: Inequality{Terms: []Term{{1, w}}}, games: 1} }

// word reads a board that is one strip, or empty.
func (t *translator) word(n *tree) (w Word, ok bool) {
	if !t.visit() {
		return "", false
	}
	switch n.Name {
	case "":
		if b := n.Constant.(retro.Board); b.Squares() > 0 {
			w = Word(b.String())
		}
		ok = strings.Trim(string(w), "AB") == ""
	case "x":
		w, ok = t.x(), true
	case "y":
		w, ok = t.filling[1], true
	case "swap", "reverse":
		w, ok = t.word(n.Args[0])
		w = w.Turn(n.Name)
	case "concat":
		for _, arg := range n.Args {
			part, ok := t.word(arg)
			if w += part; !ok || len(w) > maxSymbols {
				return "", false
			}
		}
		ok = true
	case "repeat":
		times, fixed := n.Args[1].Constant.(int64)
		w, ok = t.word(n.Args[0])
		if !fixed || times < 0 || times > maxSymbols {
			return "", false
		}
		w = Word(strings.Repeat(string(w), int(times)))
	case "[]", "[:]":
		w, ok = t.slice(n)
	}
	if !ok || len(w) > maxSymbols {
		return "", false
	}
	return w, true
}

// slice reads w[i], w[i:] or w[i:j].
func (t *translator) slice(n *tree) (_ Word, ok bool) {
	w, ok := t.word(n.Args[0])
	if !ok {
		return "", false
	}
	from, ok := n.Args[1].Constant.(int64)
	if !ok {
		return "", false
	}
	if n.Name == "[]" {
		return t.letter(w, from)
	}
	start, ok := t.place(w, from)
	if !ok || len(n.Args) == 2 {
		return w[start:], ok
	}
	to, ok := n.Args[2].Constant.(int64)
	if !ok {
		return "", false
	}
	end, ok := t.place(w, to)
	return w[start:max(start, end)], ok
}

// letter reads w[i], which is undefined past either end.
func (t *translator) letter(w Word, i int64) (_ Word, ok bool) {
	if i < 0 {
		w, i = w.Reverse(), -(i + 1)
	}
	if i >= maxSymbols || !t.shows(w, int(i)+1) || int(i) >= len(w) {
		return "", false
	}
	return w[i : i+1], true
}

// place finds a bound of a slice in a word. It must fall among the letters at either end.
func (t *translator) place(w Word, bound int64) (_ int, ok bool) {
	switch {
	case bound > maxSymbols || bound < -maxSymbols:
		return 0, false
	case bound < 0:
		return max(len(w)+int(bound), 0), t.shows(w.Reverse(), int(-bound))
	}
	return min(int(bound), len(w)), t.shows(w, int(bound))
}

// shows reports whether a word begins with n letters or has no unknown. If not, it wants the next square.
func (t *translator) shows(w Word, n int) bool {
	return w.Known() || w.Lead() >= n || t.want(w.Start(w.Lead()))
}

// want asks for the case to be split by the colour of a square, and returns false.
func (t *translator) want(end End) bool {
	if t.wanted == nil {
		t.wanted = &end
	}
	return false
}
