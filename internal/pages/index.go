package pages

import (
	"fmt"
	"slices"
	"strings"

	"negative/reports/conjecture"
	"negative/retro"
)

const indexTitle = "Negative: results"

// writeIndex comes last, so that it can link to whichever pages there are.
func (s *site) writeIndex(fileNames, tableNames []string) {
	p := s.newPage(indexPage, indexTitle)
	defer p.save()
	defer p.cite()
	if len(s.files) == 0 {
		p.paragraph("There are no results yet.")
		return
	}

	if len(s.Verdicts) <= mostListed {
		p.listVerdicts(fileNames)
		if len(s.Verdicts) > 0 {
			p.paragraph(usualRange)
		}
	} else {
		p.tabulateVerdicts(fileNames)
		p.folded("Each conjecture in words", func() { p.listVerdicts(fileNames) })
	}

	p.listTables(tableNames)

	if len(s.census) > 0 {
		p.heading(2, "Census")
		p.table(s.censusSummary())
		p.paragraph(outcomeKey)
	}

	var others []string
	for _, other := range []struct{ path, title, about string }{
		{censusPage, "Census", "outcomes by size and shape, with plots and sequences for the OEIS"},
		{valuesPage, "Values", s.valuesSummary()},
		{lightsOutPage, "Lights Out", "the fewest presses on " + plural(len(s.LightsOut), "shape")},
		{placesPage, places.title, "who comes first, second and third on " + plural(len(s.Places), "shape")},
		{biddingPage, bidding.title, "whom the bidding values of " + plural(len(s.Bidding), "shape") + " favour"},
		{lawsPage, "Laws", s.lawsSummary()},
	} {
		if s.files[other.path] != nil {
			others = append(others, fmt.Sprintf("%s: %s.", p.link(other.title, other.path), other.about))
		}
	}
	if len(others) > 0 {
		p.heading(2, "More")
		p.list(others)
	}
}

const usualRange = "A range covers strips under partisan rules unless it says otherwise."

// mostListed is how many verdicts, in full sentences, leave room on one screen for the rest.
const mostListed = 6

func (p *page) listVerdicts(fileNames []string) {
	var verdicts []string
	for i, v := range p.site.Verdicts {
		item := fmt.Sprintf("**%s** %s.", p.link(title(v), conjecturePage(fileNames[i])), sentence(v))
		if len(v.Caveats) > 0 {
			item += fmt.Sprintf(" Its page has %s.", plural(len(v.Caveats), "caveat"))
		}
		if words := inWords(v.Spec); words != "" {
			item += "\\\n  " + words
		}
		verdicts = append(verdicts, item)
	}
	p.list(verdicts)
}

// tabulateVerdicts gives each verdict one short row.
func (p *page) tabulateVerdicts(fileNames []string) {
	t := newTable("Conjecture", "Verdict", "Range", ">Tested", ">Failed", ">Undecided", "Smallest")
	for i, v := range p.site.Verdicts {
		verdict, failed, undecided := "**"+string(v.Status)+"**", "", ""
		if v.Proved {
			verdict = "**" + v.ProvedFor() + "**"
		}
		if len(v.Caveats) > 0 {
			verdict += ", with " + plural(len(v.Caveats), "caveat")
		}
		if v.Counterexamples > 0 && len(v.Spec.Terms) > 0 {
			failed = plural(v.Counterexamples, "total")
		} else if v.Counterexamples > 0 {
			failed = count(v.Counterexamples)
		}
		if v.Undecided > 0 {
			undecided = count(v.Undecided)
		}
		t.add(p.link(title(v), conjecturePage(fileNames[i])), verdict, text(v.Range),
			plural(v.Tested, v.Noun), failed, undecided, bindings(v.Bindings))
	}
	p.table(t.withoutBlanks())
	p.paragraph("Only cases that meet a conjecture's hypothesis are tested. " + usualRange)
}

// inWords returns a conjecture's description or, failing that, its formula.
func inWords(spec conjecture.Spec) string {
	if words := text(spec.Description); words != "" {
		return italic(words)
	}
	if spec.Given != "" && spec.Claim != "" {
		return "If " + code(spec.Given) + ", then " + code(spec.Claim)
	}
	return code(spec.Claim)
}

// censusSummary has a row for each family under each rule set or, if those would be too many for
// one screen, a row for each rule set.
func (s *site) censusSummary() *table {
	const mostRows = 6
	type row struct {
		rules  retro.Rules
		shapes []string
		census retro.Census
	}
	var rows []row
	for _, g := range s.census {
		if len(rows) == 0 || rows[len(rows)-1].rules != g.rules || len(s.census) <= mostRows {
			rows = append(rows, row{rules: g.rules})
		}
		last := &rows[len(rows)-1]
		last.shapes = append(last.shapes, g.extent())
		for _, line := range g.lines {
			addCensus(&last.census, line.census)
		}
	}
	t := newTable("Rules", "Shapes", ">Boards", ">L", ">R", ">N", ">P")
	for _, r := range rows {
		cells := []string{rulesName(r.rules), strings.Join(r.shapes, ", "), count(boards(r.census))}
		for _, o := range allOutcomes {
			cell := ""
			if slices.Contains(outcomes(r.rules), o) {
				cell = percent(r.census[o], boards(r.census))
			}
			cells = append(cells, cell)
		}
		t.add(cells...)
	}
	return t.withoutBlanks()
}
