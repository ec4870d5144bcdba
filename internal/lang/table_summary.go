package lang

import (
	"cmp"
	"math/big"
	"slices"
	"strings"

	"negative/internal/lists"
	"negative/internal/usertext"
	"negative/retro/cgt"
)

// This file sums up a table, and puts it into English.

// Sentence says what the table covers, in words that can follow its name: "counts 510 boards up to
// 8 squares".
func (t Table) Sentence() string {
	v := t.facts()
	verb := "counts "
	if t.Each {
		verb = "has a row for each of "
	}
	if t.Spec.Sample > 0 {
		verb += "a sample of "
	}
	return verb + usertext.Plural(v.Tested, v.noun()) + v.meeting()
}

// Caveats gives, in whole sentences, what limits the table.
func (t Table) Caveats() []string {
	caveats := t.facts().caveats()
	if t.FirstUndecided != nil && t.Each {
		caveats = append(caveats, "A result that is undecided is null, and a case whose hypothesis is undecided has no row.")
	} else if t.FirstUndecided != nil {
		caveats = append(caveats, "What is undecided is in no row, so the counts of those sizes may be too low.")
	}
	if t.Spec.Sample > 0 && !t.Each {
		caveats = append(caveats, "The cases were drawn at random, so a rare result may be missing. "+
			"Each share has a 95% interval, which allows for any undecided case to have that result or not.")
	}
	return caveats
}

// facts returns what a table has in common with a verdict.
func (t Table) facts() Verdict {
	v := Verdict{UpTo: t.Spec.UpTo, Spec: t.Spec, Variables: t.Variables, FirstUndecided: t.FirstUndecided, Notes: t.Notes}
	for _, size := range t.BySize {
		v.Tested, v.Undecided = v.Tested+size.Tested, v.Undecided+size.Undecided
	}
	return v
}

// Arguments returns the arguments of "negative tabulate" that give this table again, unquoted.
func (t Table) Arguments() (args []string) {
	for _, expression := range Stated(t) {
		args = append(args, Spec{Claim: expression}.arguments(nil)...)
	}
	if t.Each {
		args = append(args, "--each")
	}
	return append(args, t.Spec.arguments(t.Definitions)...)
}

// A Summary sums up the rows of one size of x or, without x, those of all n.
type Summary struct {
	Squares          int // 0 without x
	Rows             []Row
	Cases, Undecided int64
	Spreads          []Spread // one for each expression
}

// A Spread sums up the results of one expression.
type Spread struct {
	Distinct int
	// Least and Greatest are those of integers, numbers or values. Each is "" if there is none, as values need
	// not be comparable, and "?" if the values are too large to compare.
	Least, Greatest string
	// Total is that of integers, or the number of cases in which a condition holds, and otherwise "".
	Total string
}

// Summaries returns the table's summaries, by size.
func (t Table) Summaries() (summaries []Summary) {
	rest, bySize := t.Rows, slices.Contains(t.Variables, "x")
	for _, size := range t.BySize {
		if bySize {
			count := 0
			for count < len(rest) && rest[count].Squares == size.Squares {
				count++
			}
			summaries, rest = append(summaries, Summary{Squares: size.Squares, Rows: rest[:count]}), rest[count:]
		} else if summaries == nil {
			summaries = []Summary{{Rows: t.Rows}}
		}
		last := &summaries[len(summaries)-1]
		last.Cases, last.Undecided = last.Cases+size.Tested, last.Undecided+size.Undecided
	}
	for i, s := range summaries {
		for column := range t.Of {
			summaries[i].Spreads = append(summaries[i].Spreads, t.spread(s.Rows, column))
		}
	}
	return summaries
}

// Commonest returns at most a given number of the rows, those with the most cases, in their order.
func (s Summary) Commonest(most int) (rows []Row) {
	places := make([]int, len(s.Rows))
	for i := range places {
		places[i] = i
	}
	slices.SortFunc(places, func(a, b int) int { return cmp.Or(cmp.Compare(s.Rows[b].Cases, s.Rows[a].Cases), a-b) })
	for _, i := range slices.Sorted(slices.Values(places[:min(most, len(places))])) {
		rows = append(rows, s.Rows[i])
	}
	return rows
}

func (t Table) spread(rows []Row, column int) Spread {
	results, kind := distinct(rows, column), t.Types[column]
	s := Spread{Distinct: len(results)}
	if kind == "integer" || kind == "condition" {
		var total, term big.Int
		for _, row := range rows {
			term.SetString(cmp.Or(truths[row.Results[column]], row.Results[column]), 10)
			total.Add(&total, term.Mul(&term, big.NewInt(row.Cases)))
		}
		s.Total = total.String()
	}
	switch {
	case len(results) == 0 || kind != "integer" && kind != "number" && kind != "value":
	case slices.ContainsFunc(results, func(result string) bool { return rankOf(result).number == nil }):
		s.Least, s.Greatest = extremeValues(results)
	default:
		s.Least, s.Greatest = slices.MinFunc(results, compareResults), slices.MaxFunc(results, compareResults)
	}
	return s
}

var truths = map[string]string{"false": "0", "true": "1"}

// distinct returns the different results in a column.
func distinct(rows []Row, column int) (results []string) {
	seen := map[string]bool{}
	for _, row := range rows {
		if result := row.Results[column]; !seen[result] {
			seen[result], results = true, append(results, result)
		}
	}
	return results
}

// extremeValues returns the one of some values that is at most every other, and the one that is at least.
func extremeValues(values []string) (least, greatest string) {
	const memory = 256 << 20 // which does not follow the machine, so that every machine says the same
	store, games := cgt.NewStore(memory), make([]cgt.Game, len(values))
	extreme := func(precedes func(g, h cgt.Game) bool) string {
		first := 0
		for i, g := range games {
			if precedes(g, games[first]) {
				first = i
			}
		}
		if slices.ContainsFunc(games, func(g cgt.Game) bool { return !precedes(games[first], g) }) {
			return ""
		}
		return values[first]
	}
	var err error
	for i := 0; i < len(values) && err == nil; i++ {
		games[i], err = store.Parse(values[i])
	}
	if err != nil || cgt.Try(func() {
		least, greatest = extreme(store.LessEq), extreme(func(g, h cgt.Game) bool { return store.LessEq(h, g) })
	}) != nil {
		return "?", "?"
	}
	return least, greatest
}

// Results returns the different results of one of the expressions, in the order of the rows of a size.
func (t Table) Results(expression int) []string {
	results := distinct(t.Rows, expression)
	sortBy(results, func(result string) []rank { return []rank{rankOf(result)} })
	return results
}

// Cross counts the cases of all sizes by the results of the first two expressions, in the order of
// [Table.Results]. It is nil unless there are just two, with x, and with results few enough to read.
func (t Table) Cross() (cases [][]int64) {
	const mostDown, mostAcross = 40, 12
	if len(t.Of) != 2 || !slices.Contains(t.Variables, "x") || len(distinct(t.Rows, 0)) > mostDown || len(distinct(t.Rows, 1)) > mostAcross {
		return nil
	}
	down, across := t.Results(0), t.Results(1)
	for range down {
		cases = append(cases, make([]int64, len(across)))
	}
	for _, row := range t.Rows {
		cases[slices.Index(down, row.Results[0])][slices.Index(across, row.Results[1])] += row.Cases
	}
	return cases
}

// sortRows puts the rows of one size in the order of their results.
func sortRows(rows []Row) {
	sortBy(rows, func(row Row) []rank { return lists.Map(row.Results, rankOf) })
}

// A rank orders results: numbers upwards, then L, R, N and P, then false and true, and any other
// text by its length.
type rank struct {
	number *big.Rat
	place  int
	text   string
}

var namedResults = []string{"L", "R", "N", "P", "false", "true"}

func rankOf(result string) rank {
	if strings.Trim(result, "-/0123456789") == "" {
		if number, ok := new(big.Rat).SetString(result); ok {
			return rank{number: number, place: -1}
		}
	}
	if place := slices.Index(namedResults, result); place >= 0 {
		return rank{place: place}
	}
	return rank{place: len(namedResults) + len(result), text: result}
}

func (r rank) compare(s rank) int {
	if r.number != nil && s.number != nil {
		return r.number.Cmp(s.number)
	}
	return cmp.Or(r.place-s.place, strings.Compare(r.text, s.text))
}

func compareResults(a, b string) int { return rankOf(a).compare(rankOf(b)) }

// sortBy sorts some items by their ranks, which it works out once for each.
func sortBy[T any](items []T, ranks func(T) []rank) {
	type ranked struct {
		item  T
		ranks []rank
	}
	all := lists.Map(items, func(item T) ranked { return ranked{item, ranks(item)} })
	slices.SortFunc(all, func(a, b ranked) int { return slices.CompareFunc(a.ranks, b.ranks, rank.compare) })
	for i := range all {
		items[i] = all[i].item
	}
}
