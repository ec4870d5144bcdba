package pages

import (
	"cmp"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"negative/internal/document"
	"negative/internal/lang"

	"negative/internal/lists"
	"negative/internal/plot"
	"negative/internal/usertext"
	"negative/reports/conjecture"
)

// This file finds the sequences in a table, and makes plots and b-files of them.

// A sequence has a result or a count for some sizes.
type sequence struct {
	name    string // in a legend
	about   string // plain text
	terms   map[int]string
	isCount bool // whether a size that has no term has 0
}

func newSequence(name, about string, isCount bool) sequence {
	return sequence{name: name, about: about, terms: map[int]string{}, isCount: isCount}
}

// The most results that each get a line of a plot, and a b-file.
const mostPlotted, mostFiled = 8, 16

// familySequence returns an expression's result for each n.
func familySequence(t conjecture.Table, expression int) sequence {
	s := newSequence("", t.Of[expression], false)
	for _, row := range t.Rows {
		s.terms[row.Squares] = row.Results[expression]
	}
	return s
}

// resultSequences returns the number of cases of each size that have each tuple of results, unless
// there are too many tuples or the table has no x.
func resultSequences(t conjecture.Table, summaries []lang.Summary, most int) (sequences []sequence) {
	if !hasX(t.Variables) {
		return nil
	}
	places := map[string]int{}                           // of the sequences, by their tuples
	for _, summary := range slices.Backward(summaries) { // the largest size has the most, in their order
		for _, row := range summary.Rows {
			tuple := strings.Join(row.Results, "\n")
			if _, known := places[tuple]; !known {
				if len(sequences) == most {
					return nil
				}
				var equations []string
				for j, result := range row.Results {
					equations = append(equations, t.Of[j]+" is "+result)
				}
				places[tuple] = len(sequences)
				name := usertext.Clip(strings.Join(row.Results, ", "))
				sequences = append(sequences, newSequence(name, "cases in which "+usertext.List(equations, "and"), true))
			}
			sequences[places[tuple]].terms[row.Squares] = fmt.Sprint(row.Cases)
		}
	}
	return sequences
}

// spreadSequences returns what the summaries say of an expression.
func spreadSequences(t conjecture.Table, summaries []lang.Summary, expression int) (distinct, least, greatest, total sequence) {
	of := t.Of[expression]
	distinct, total = newSequence("", "distinct results of "+of, true), newSequence("", "total of "+of, true)
	least, greatest = newSequence("Least", "least "+of, false), newSequence("Greatest", "greatest "+of, false)
	for _, s := range summaries {
		if spread := s.Spreads[expression]; s.Cases > 0 {
			distinct.terms[s.Squares], total.terms[s.Squares] = fmt.Sprint(spread.Distinct), spread.Total
			least.terms[s.Squares], greatest.terms[s.Squares] = spread.Least, spread.Greatest
		}
	}
	return distinct, least, greatest, total
}

// line returns a sequence as points, at the sizes that are wholly decided, unless a term is no number.
func (s sequence) line(t conjecture.Table, asShare bool) plot.Series {
	line := plot.Series{Name: s.name}
	for _, size := range t.BySize {
		if size.Tested == 0 || size.Undecided > 0 {
			continue
		}
		term, has := s.terms[size.Squares]
		if !has {
			term = "0"
		}
		number, ok := new(big.Rat).SetString(term)
		if !ok {
			return plot.Series{}
		}
		y, _ := number.Float64()
		if asShare {
			y /= float64(size.Tested)
		}
		line.Add(size.Squares, y)
	}
	return line
}

// tableCharts plots the share of each result if there are few, and else what there is of each
// expression: its least and greatest, and how many results it has.
func tableCharts(t conjecture.Table, summaries []lang.Summary) (charts []plot.Chart) {
	add := func(c plot.Chart, of string, sequences ...sequence) {
		c.Title += usertext.Clip(document.OneLine(of))
		c.X = string(sizeName(t.Variables))
		for _, s := range sequences {
			c.Series = append(c.Series, s.line(t, c.Percent))
		}
		charts = append(charts, c)
	}
	if few := resultSequences(t, summaries, mostPlotted); len(few) > 0 {
		add(plot.Chart{Y: "Share of cases", Percent: true}, strings.Join(t.Of, ", "), few...)
		return charts
	}
	for i, of := range t.Of {
		if !hasX(t.Variables) {
			add(plot.Chart{Y: "Result", Signed: true}, of, familySequence(t, i))
			continue
		}
		distinct, least, greatest, _ := spreadSequences(t, summaries, i)
		add(plot.Chart{Title: "Extremes of ", Y: "Result", Signed: true}, of, greatest, least)
		mostDistinct := 0
		for _, s := range summaries {
			mostDistinct = max(mostDistinct, s.Spreads[i].Distinct)
		}
		if mostDistinct > mostPlotted {
			add(plot.Chart{Title: "Distinct results of ", Y: "Distinct results", Log: mostDistinct > 100}, of, distinct)
		}
	}
	return charts
}

// integers returns a sequence's terms up to the first size that is not wholly decided, unless one is
// no integer or one is missing between two others. A b-file may have no holes.
func (s sequence) integers(t conjecture.Table) (first int, terms []int64) {
	if len(t.BySize) == 0 {
		return 0, nil
	}
	first, end := t.BySize[0].Squares, t.BySize[len(t.BySize)-1].Squares+1
	if i := slices.IndexFunc(t.BySize, func(size lang.Size) bool { return size.Undecided > 0 }); i >= 0 {
		end = t.BySize[i].Squares
	}
	for size := first; size < end; size++ {
		text, has := s.terms[size]
		term, err := strconv.ParseInt(text, 10, 64)
		switch {
		case !has && !s.isCount && terms == nil:
			first++
		case !has && !s.isCount:
		case has && err != nil || first+len(terms) < size:
			return 0, nil
		default:
			terms = append(terms, term)
		}
	}
	return first, terms
}

// tableSequences writes an OEIS b-file for each sequence of integers in a table, and links to them.
func (p *page) tableSequences(t conjecture.Table, summaries []lang.Summary, folder string) {
	sequences := resultSequences(t, summaries, mostFiled)
	for i, kind := range t.Types {
		if !hasX(t.Variables) {
			sequences = append(sequences, familySequence(t, i))
			continue
		}
		distinct, least, greatest, total := spreadSequences(t, summaries, i)
		if kind == "integer" || kind == "number" || kind == "value" {
			sequences = append(sequences, least, greatest)
		}
		if kind == "integer" {
			sequences = append(sequences, total)
		}
		if kind != "condition" && kind != "outcome" {
			sequences = append(sequences, distinct)
		}
	}
	links := newTable("Sequence", "b-file")
	for i, name := range usertext.FileNames("sequence", sequences, func(s sequence) string { return "b-" + s.about }) {
		first, terms := sequences[i].integers(t)
		about := sequences[i].about
		if file := p.bFile(folder+name, ascii(capital(about)+", "+scope(t)), first, terms); file != nil {
			links.Add(about, file)
		}
	}
	p.sequenceLinks(2, links)
}

// scope says what the terms of a table's sequences range over.
func scope(t conjecture.Table) string {
	parts := lists.Map(statement(t.Spec, nil, t.Variables, t.Definitions), document.OneLine)
	if slices.Contains(t.Variables, "y") {
		parts = append(parts, fmt.Sprint("y_up_to ", cmp.Or(t.Spec.YUpTo, t.Spec.UpTo)))
	}
	if !hasX(t.Variables) {
		return "by n (" + strings.Join(parts, "; ") + ")"
	}
	if slices.Contains(t.Variables, "n") {
		parts = append(parts, fmt.Sprintf("n from %d to %d", *cmp.Or(t.Spec.NFrom, new(1)), *cmp.Or(t.Spec.NUpTo, new(0))))
	}
	return "by the squares of x (" + strings.Join(parts, "; ") + ")"
}

// ascii returns text as one line that a b-file can hold.
func ascii(s string) string {
	return strings.Map(func(r rune) rune {
		if r > '~' {
			return '?'
		}
		return r
	}, document.OneLine(usertext.Plain(s)))
}
