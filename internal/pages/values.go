package pages

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"negative/internal/document"
	"negative/internal/listing"
	"negative/internal/lists"
	"negative/internal/plot"
	"negative/internal/usertext"
	"negative/retro"
)

// A valueKind is one of the two summaries of values, with the words for it.
type valueKind struct {
	Values
	rules      retro.Rules
	noun, file string
	heading    string // for counts of different values
	about      span
}

// valuesUnder returns the summary of values under a rule set, and whether there is one. Its counts by size are
// sorted by family, and by size within each.
func (s *site) valuesUnder(rules retro.Rules) (valueKind, bool) {
	var kind valueKind
	switch {
	case !rules.HasValues():
	case !rules.Impartial():
		notation := document.OnScreen{words(" in CGSuite's plain notation")}
		about := textf("Values are canonical forms%s. Alice is Left, so a positive value favours her.", notation)
		kind = valueKind{Values: s.Values, noun: "value", file: "values", about: about}
	default:
		about := "The second player wins exactly those whose Grundy value is 0."
		kind = valueKind{Values: s.Grundy, noun: "Grundy value", file: "grundy", about: about}
	}
	kind.rules = rules
	kind.heading = "Distinct " + kind.noun + "s"
	kind.BySize = slices.SortedFunc(slices.Values(kind.BySize), func(a, b SizeValues) int {
		return cmp.Or(cmp.Compare(a.Family, b.Family), a.Squares-b.Squares)
	})
	return kind, kind.Boards > 0
}

func (k valueKind) distinctByShape() map[retro.Shape]int64 {
	distinct := map[retro.Shape]int64{}
	for _, row := range k.ByShape {
		if !listing.Numerous(row.Shape.Family()) {
			distinct[row.Shape] = row.Distinct
		}
	}
	return distinct
}

func (k valueKind) summary() string {
	return plural(k.Distinct, "distinct "+k.noun) + " among " + plural(k.Boards, "board")
}

func (s *site) writeValues() {
	var kinds []valueKind
	for _, rules := range retro.AllRules() {
		if kind, ok := s.valuesUnder(rules); ok {
			kinds = append(kinds, kind)
		}
	}
	if kinds == nil {
		return
	}
	p := s.newTopic(valuesPage, "Values", usertext.List(lists.Map(kinds, valueKind.summary), "and"))
	for _, kind := range kinds {
		p.Heading(2, rulesHeading(kind.rules))
		p.Paragraph("The sweep found %s. %s", kind.summary(), kind.about)
		p.distinctBySize(kind)
		p.distinctByShape(kind)
		p.ranking(kind, "commonest", kind.Commonest)
		p.ranking(kind, "hottest", kind.Hottest)
	}
}

// distinctBySize gives a row to each size, and a column to each family.
func (p *page) distinctBySize(kind valueKind) {
	if len(kind.BySize) == 0 {
		return
	}
	p.Heading(3, kind.heading+" by size")
	p.distinctChart(kind)
	cells := map[int]map[retro.Family]span{}
	var families []retro.Family
	for _, row := range kind.BySize {
		if cells[row.Squares] == nil {
			cells[row.Squares] = map[retro.Family]span{}
		}
		cells[row.Squares][row.Family] = textf("%s%s", onlyIf(row.Shapes > 1, textf("(%s) ", plural(row.Shapes, "shape"))), row.Distinct)
		families = append(families, row.Family)
	}
	families = slices.Compact(families)
	t := newTable(">Squares")
	for _, squares := range sortedKeys(cells) {
		t.Add(squares)
		for _, family := range families {
			t.Extend(cells[squares][family], ">%s", familyHeading(family))
		}
	}
	p.Table(t)
}

func (p *page) distinctByShape(kind valueKind) {
	t := newTable("Shape", ">Boards", words(">"+kind.heading))
	distinct := kind.distinctByShape()
	for _, shape := range slices.SortedFunc(maps.Keys(distinct), retro.Shape.Compare) {
		if !shape.Family().Thin() || len(kind.BySize) == 0 { // a thin shape is alone in its size
			t.Add(shape.Name(), colourings(shape), distinct[shape])
		}
	}
	p.tableUnder(3, kind.heading+" by shape", t)
}

func colourings(s retro.Shape) int64 { return 1 << s.Squares() }

func (p *page) distinctChart(kind valueKind) {
	c := plot.Chart{Title: kind.heading + " by size", X: "Squares", Y: kind.heading}
	for _, row := range kind.BySize {
		if name := familyHeading(row.Family); len(c.Series) == 0 || c.Series[len(c.Series)-1].Name != name {
			c.Series = append(c.Series, plot.Series{Name: name})
		}
		c.Series[len(c.Series)-1].Add(row.Squares, float64(row.Distinct))
		c.Log = c.Log || row.Distinct > 100
	}
	p.chart("plots/distinct-"+kind.file+".svg", c)
	if slices.ContainsFunc(kind.BySize, func(row SizeValues) bool { return !row.Family.Thin() }) {
		p.Note("Each count pools the shapes of that family and size that have values, which may not be all of them.")
	}
}

// boardsOf returns the number of a family's boards that have a value.
func (k valueKind) boardsOf(family retro.Family) (boards int64) {
	for _, row := range k.BySize {
		if row.Family == family {
			boards += row.Shapes << row.Squares
		}
	}
	return boards
}

// ranking gives each family a table, since their boards do not compare: one path is a strip, a tree and
// many polyominoes.
func (p *page) ranking(kind valueKind, superlative string, rows []ValueRow) {
	byFamily := map[retro.Family][]int{}
	for i, row := range rows {
		family := row.Smallest.Shape().Family()
		byFamily[family] = append(byFamily[family], i)
	}
	drawn := slices.IndexFunc(rows, func(row ValueRow) bool { return row.Thermograph != nil })
	for _, family := range sortedKeys(byFamily) {
		heading, boards := "The "+superlative+" "+kind.noun+"s", kind.Boards
		if len(byFamily) > 1 {
			heading += " of " + familyPlural(family)
			boards = kind.boardsOf(family)
		}
		p.Heading(3, heading)
		t := newTable(words(capital(kind.noun)), ">Temperature", ">Mean", ">Boards", ">Share", "Smallest board", "")
		anyClipped := false
		for _, i := range byFamily[family] {
			row := rows[i]
			anyClipped = anyClipped || isClipped(row.Value)
			picture := p.board(fmt.Sprintf("boards/%s-%s-%d.svg", superlative, kind.file, i+1), row.Smallest)
			t.Add(clipped(row.Value), result(row.Temperature), result(row.Mean), row.Boards, percent(row.Boards, boards),
				code(row.Smallest.String()), picture)
		}
		p.Table(t)
		if anyClipped {
			p.Paragraph("A value that ends in … is cut short; %s has it in full.", code("values.parquet"))
		}
		if superlative == "hottest" && slices.Contains(byFamily[family], drawn) {
			picture, err := plot.DrawThermograph(rows[drawn].Value, *rows[drawn].Thermograph)
			p.fail(err)
			p.Add(p.image("plots/thermograph.svg", "Thermograph of the hottest value", picture))
		}
	}
}
