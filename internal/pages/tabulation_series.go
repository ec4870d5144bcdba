package pages

import (
	"fmt"
	"math/big"
	"slices"
	"strings"

	"negative/internal/document"
	"negative/internal/lang"
	"negative/internal/plot"
	"negative/internal/usertext"
	"negative/reports/conjecture"
)

// This file finds the sequences in a table, and plots them.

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

// mostPlotted is the most results that each get a line of a plot.
const mostPlotted = 8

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
