package pages

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"negative/internal/listing"
	"negative/internal/plot"
	"negative/internal/usertext"
	"negative/retro"
)

// A valueKind is one of the two summaries of values, with the words for it.
type valueKind struct {
	Values
	noun, file string
	about      string
}

// valuesUnder returns the summary of values under a rule set, and whether there is one.
func (s *site) valuesUnder(rules retro.Rules) (valueKind, bool) {
	var kind valueKind
	notation := " in CGSuite's plain notation"
	if s.forPaper {
		notation = ""
	}
	switch {
	case !rules.HasValues():
	case !rules.Impartial():
		kind = valueKind{s.Values, "value", "values",
			"Values are canonical forms" + notation + ". Alice is Left, so a positive value favours her."}
	default:
		kind = valueKind{s.Grundy, "Grundy value", "grundy", "The second player wins exactly those whose Grundy value is 0."}
	}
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

// bySize returns the counts of distinct values by family, and by size within each.
func (k valueKind) bySize() []SizeValues {
	return slices.SortedFunc(slices.Values(k.BySize), func(a, b SizeValues) int {
		return cmp.Or(cmp.Compare(a.Family, b.Family), a.Squares-b.Squares)
	})
}

func (k valueKind) summary() string {
	return fmt.Sprintf("%s among %s", plural(k.Distinct, "distinct "+k.noun), plural(k.Boards, "board"))
}

func (s *site) valuesSummary() string {
	var phrases []string
	for _, rules := range retro.AllRules() {
		if kind, ok := s.valuesUnder(rules); ok {
			phrases = append(phrases, kind.summary())
		}
	}
	return series(phrases)
}

func (s *site) writeValues() {
	if s.valuesSummary() == "" {
		return
	}
	p := s.newPage(valuesPage, "Values")
	defer p.save()
	for _, rules := range retro.AllRules() {
		kind, ok := s.valuesUnder(rules)
		if !ok {
			continue
		}
		p.heading(2, rulesHeading(rules))
		p.paragraph("The sweep found %s. %s", kind.summary(), kind.about)
		p.distinctValues(kind)
		p.ranking(kind, "commonest", kind.Commonest)
		p.ranking(kind, "hottest", kind.Hottest)
	}
}

func (p *page) distinctValues(kind valueKind) {
	if len(kind.BySize) > 0 {
		p.heading(3, "Distinct "+kind.noun+"s by size")
		p.distinctChart(kind)
		t := newTable(">Squares")
		cells := map[int][]string{}
		var families []retro.Family
		for _, row := range kind.bySize() {
			if !slices.Contains(families, row.Family) {
				families, t.columns = append(families, row.Family), append(t.columns, ">"+capital(familyPlural(row.Family)))
			}
		}
		for _, row := range kind.BySize {
			if cells[row.Squares] == nil {
				cells[row.Squares] = make([]string, len(families))
			}
			cell := count(row.Distinct)
			if row.Shapes > 1 {
				cell = fmt.Sprintf("(%s) %s", plural(row.Shapes, "shape"), cell)
			}
			cells[row.Squares][slices.Index(families, row.Family)] = cell
		}
		for _, squares := range slices.Sorted(maps.Keys(cells)) {
			t.add(append([]string{count(squares)}, cells[squares]...)...)
		}
		p.table(t.withoutBlanks())
	}

	t := newTable("Shape", ">Boards", ">Distinct "+kind.noun+"s")
	distinct := kind.distinctByShape()
	for _, shape := range slices.SortedFunc(maps.Keys(distinct), retro.Shape.Compare) {
		if !shape.Family().Thin() || len(kind.BySize) == 0 { // a thin shape is alone in its size
			t.add(shape.Name(), count(colourings(shape)), count(distinct[shape]))
		}
	}
	if len(t.rows) > 0 {
		p.heading(3, "Distinct "+kind.noun+"s by shape")
		p.table(t)
	}
}

func colourings(s retro.Shape) int64 { return 1 << s.Squares() }

func (p *page) distinctChart(kind valueKind) {
	c := plot.Chart{Title: "Distinct " + kind.noun + "s by size", X: "Squares", Y: "Distinct " + kind.noun + "s"}
	for _, row := range kind.bySize() {
		if name := capital(familyPlural(row.Family)); len(c.Series) == 0 || c.Series[len(c.Series)-1].Name != name {
			c.Series = append(c.Series, plot.Series{Name: name})
		}
		s := &c.Series[len(c.Series)-1]
		s.Points = append(s.Points, plot.Point{X: row.Squares, Y: float64(row.Distinct)})
		c.Log = c.Log || row.Distinct > 100
	}
	p.chart("plots/distinct-"+kind.file+".svg", c)
	if slices.ContainsFunc(kind.BySize, func(row SizeValues) bool { return !row.Family.Thin() }) {
		p.paragraph("%s", italic("Each count pools the shapes of that family and size that have values, which may not be all of them."))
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
	for _, family := range slices.Sorted(maps.Keys(byFamily)) {
		heading, boards := "The "+superlative+" "+kind.noun+"s", kind.Boards
		if len(byFamily) > 1 {
			heading += " of " + familyPlural(family)
			boards = kind.boardsOf(family)
		}
		p.heading(3, heading)
		t := newTable(capital(kind.noun), ">Temperature", ">Mean", ">Boards", ">Share", "Smallest board", "")
		clipped := false
		for _, i := range byFamily[family] {
			row := rows[i]
			clipped = clipped || usertext.Clip(row.Value) != row.Value
			picture := p.board(fmt.Sprintf("boards/%s-%s-%d.svg", superlative, kind.file, i+1), row.Smallest)
			t.add(result(usertext.Clip(row.Value)), result(row.Temperature), result(row.Mean), count(row.Boards), percent(row.Boards, boards),
				code(row.Smallest.String()), picture)
		}
		p.table(t.withoutBlanks())
		if clipped {
			p.paragraph("A value that ends in … is cut short; `values.parquet` has it in full.")
		}
		if superlative == "hottest" && slices.Contains(byFamily[family], drawn) {
			picture, err := plot.DrawThermograph(rows[drawn].Value, *rows[drawn].Thermograph)
			p.site.fail(err)
			p.paragraph("%s", p.image("plots/thermograph.svg", "Thermograph of the hottest value", picture))
		}
	}
}
