package pages

import (
	"slices"
	"strings"

	"negative/internal/document"
	"negative/reports/conjecture"
)

const (
	indexTitle = "Negative: results"
	usualRange = "A range covers strips under partisan rules unless it says otherwise."

	// mostListed is how many verdicts, in full sentences, leave room on one screen for the rest.
	mostListed = 6
)

// listResults fills the index, once the other pages are made.
func (p *page) listResults() {
	if len(p.pages) == 1 {
		p.Paragraph("There are no results yet.")
	}

	if len(p.verdicts) > mostListed {
		p.Table(p.verdictRows)
		p.Paragraph("Only cases that meet a conjecture's hypothesis are tested. " + usualRange)
		p.Fold("Each conjecture in words", func() { p.List(p.verdicts) })
	} else if len(p.verdicts) > 0 {
		p.List(p.verdicts)
		p.Paragraph(usualRange)
	}

	if len(p.tables) > 0 {
		p.Heading(2, "Tables")
		p.List(p.tables)
	}

	if len(p.census) > 0 {
		p.tableUnder(2, "Census", p.censusSummary())
		p.Paragraph(outcomeKey)
	}
	if len(p.topics) > 0 {
		p.Heading(2, "More")
		p.List(p.topics)
	}
}

// entry is the index's item for a conjecture or a table. What it is about, if that is not nil, goes on a second line.
func entry(name, sentence span, caveats []string, about span) span {
	text := textf("**%s** %s.", name, sentence)
	if len(caveats) > 0 {
		text = textf("%s Its page has %s.", text, plural(len(caveats), "caveat"))
	}
	if about != nil {
		text = append(text, document.Break, about)
	}
	return text
}

// inWords returns a description or, failing that, the formula of a claim. It is nil if there is neither.
func inWords(spec conjecture.Spec) span {
	switch {
	case document.OneLine(spec.Description) != "":
		return document.Emphasis{spec.Description}
	case spec.Claim == "":
		return nil
	case spec.Given != "":
		return textf("If %s, then %s", code(spec.Given), code(spec.Claim))
	}
	return code(spec.Claim)
}

// listVerdict gives a verdict an item and a short row. The index shows one or the other.
func (s *site) listVerdict(v conjecture.Verdict, name span) {
	s.verdicts.Add(0, entry(name, sentence(v), v.Caveats, inWords(v.Spec)))
	caveats := ", with " + plural(len(v.Caveats), "caveat")
	verdict := textf("**%s**%s", standing(v), onlyIf(len(v.Caveats) > 0, words(caveats)))
	var failed span = v.Counterexamples
	if len(v.Spec.Terms) > 0 {
		failed = plural(v.Counterexamples, "total")
	}
	s.verdictRows.Add(name, verdict, v.Range, plural(v.Tested, v.Noun),
		onlyIf(v.Counterexamples > 0, failed), onlyIf(v.Undecided > 0, v.Undecided), bindings(v.Bindings))
}

// censusSummary has a row for each family under each rule set or, if those would be too many for
// one screen, a row for each rule set.
func (s *site) censusSummary() *table {
	const mostRows = 6
	t := newTable("Rules", "Shapes", ">Boards")
	var extents []string
	var total censusLine
	for i, g := range s.census {
		extents = append(extents, g.extent())
		for _, line := range g.lines {
			total.add(line.shapes, line.census)
		}
		if len(s.census) > mostRows && i+1 < len(s.census) && s.census[i+1].rules == g.rules {
			continue // the next family shares this row
		}
		t.Add(rulesName(g.rules), strings.Join(extents, ", "), total.boards())
		for _, o := range allOutcomes {
			t.Extend(onlyIf(slices.Contains(outcomes(g.rules), o), total.percent(o)), ">%s", o)
		}
		extents, total = nil, censusLine{}
	}
	return t
}
