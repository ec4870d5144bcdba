package checker

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"negative/retro/cgt"
)

// A word is a strip made of the letters A and B and the unknown strips x and y. After an unknown,
// ' swaps its colours and ~ reverses it.
type word string

var (
	symbol   = regexp.MustCompile(`[AB]|[xy]'?~?`)
	wordText = regexp.MustCompile(`^(?:` + symbol.String() + `)+$`)
	termText = regexp.MustCompile(`[-+]?[^-+]+`)
)

func readWord(text string) (word, error) {
	if text != "-" && !wordText.MatchString(text) {
		return "", fmt.Errorf("%.40q is not a strip of A, B, x and y, or - for none", text)
	}
	if w := word(strings.TrimPrefix(text, "-")); len(w.symbols()) <= maxSquares {
		return w, nil
	}
	return "", fmt.Errorf("a strip is longer than the limit of %d squares", maxSquares)
}

func (w word) symbols() []string { return symbol.FindAllString(string(w), -1) }

func (w word) known() bool { return !strings.ContainsAny(string(w), "xy") }

func (w word) each(change func(symbol string) string) word {
	return word(symbol.ReplaceAllStringFunc(string(w), change))
}

var (
	swapSymbol    = strings.NewReplacer("A", "B", "B", "A", "x'", "x", "y'", "y", "x", "x'", "y", "y'").Replace
	reverseSymbol = strings.NewReplacer("x'~", "x'", "y'~", "y'", "x~", "x", "y~", "y", "x'", "x'~", "y'", "y'~", "x", "x~", "y", "y~").Replace
)

func (w word) swapped() word { return w.each(swapSymbol) }

func (w word) reversed() word {
	symbols := w.each(reverseSymbol).symbols()
	slices.Reverse(symbols)
	return word(strings.Join(symbols, ""))
}

// A filling gives the words that stand for x and for y.
type filling [2]word

var unfilled = filling{"x", "y"}

func (w word) with(f filling) word {
	return w.each(func(symbol string) string {
		if word(symbol).known() {
			return symbol
		}
		filled := f[symbol[0]-'x']
		if strings.Contains(symbol, "'") {
			filled = filled.swapped()
		}
		if strings.Contains(symbol, "~") {
			filled = filled.reversed()
		}
		return string(filled)
	})
}

// A term is a word, or its negative if the sign is -1.
type term struct {
	sign int
	word
}

// An inequality says that a sum of terms and d is at least 0 or, if first, that Alice wins it moving first.
type inequality struct {
	terms []term
	d     cgt.Game
	first bool
}

func (q inequality) with(f filling) inequality {
	q.terms = slices.Clone(q.terms)
	for i, t := range q.terms {
		q.terms[i].word = t.with(f)
	}
	return q
}

// denial returns what holds if q does not: G is not at least 0 exactly when Alice wins −G moving first.
func (g *game) denial(q inequality) inequality {
	terms := slices.Clone(q.terms)
	for i := range terms {
		terms[i].sign *= -1
	}
	return inequality{terms, g.Neg(q.d), !q.first}
}

// A normalForm is an inequality with its terms cancelled and in order, and its known strips added to d.
type normalForm struct {
	terms string
	d     cgt.Game
	first bool
}

// normal uses that a strip equals its reverse, and that its negative is the strip with its colours
// swapped or, under impartial rules, itself. A known strip that is too long to solve stays a term.
func (g *game) normal(q inequality) normalForm {
	count := map[word]int{}
	for _, t := range q.terms {
		if t.known() && len(t.word) <= maxSquares {
			q.d = g.Add(q.d, g.Multiple(int64(t.sign), g.value(string(t.word))))
			continue
		}
		same := min(t.word, t.reversed())
		switch opposite := min(same.swapped(), same.swapped().reversed()); {
		case g.impartial || same == opposite:
			count[same] ^= 1
		case same < opposite:
			count[same] += t.sign
		default:
			count[opposite] -= t.sign
		}
	}
	maps.DeleteFunc(count, func(_ word, n int) bool { return n == 0 })
	terms := ""
	for _, w := range slices.Sorted(maps.Keys(count)) {
		terms += fmt.Sprintf("%+d%s", count[w], w)
	}
	return normalForm{terms, q.d, q.first}
}

// plainly reports whether an inequality holds because its terms cancel.
func (g *game) plainly(q inequality) bool {
	n := g.normal(q)
	if n.first {
		return n.terms == "" && !g.LessEq(n.d, 0)
	}
	return n.terms == "" && g.LessEq(0, n.d)
}

// readInequality reads a sum such as xy-x-y, then >= or |>, then a value.
func (g *game) readInequality(sum, relation, value string) (q inequality, err error) {
	terms := termText.FindAllString(sum, -1)
	if relation != ">=" && relation != "|>" || strings.Join(terms, "") != sum || len(terms) > maxSquares {
		return q, fmt.Errorf(`%.60q is not an inequality such as "xy-x-y >= -2" or "xAB |> 0"`, sum+" "+relation+" "+value)
	}
	for i := 0; i < len(terms) && sum != "0"; i++ {
		t := term{sign: 1}
		if terms[i][0] == '-' {
			t.sign = -1
		}
		if t.word, err = readWord(strings.TrimLeft(terms[i], "+-")); err != nil {
			return q, err
		}
		q.terms = append(q.terms, t)
	}
	bound, err := g.Parse(value)
	q.d, q.first = g.Neg(bound), relation == "|>"
	return q, err
}
