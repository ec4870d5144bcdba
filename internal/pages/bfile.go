package pages

import (
	"fmt"

	"negative/internal/listing"
	"negative/retro"
)

// A measure is a whole number known for some shapes.
type measure struct {
	heading string
	file    string // the start of its b-files' names
	about   string // in ASCII, as a b-file must be
	figures map[retro.Shape]int64
}

// A progression has one shape for each n from first on.
type progression struct {
	name  string
	file  string
	first int
	shape func(n int) retro.Shape
	needs retro.Shape // it is left out unless this shape is known, since its start belongs to others
}

func progressions() []progression {
	all := []progression{{"strips of n squares", "strips", 1, retro.StripShape, retro.Shape{}}}
	for rows := 2; rows*rows <= retro.MaxNumbered; rows++ {
		all = append(all, progression{
			fmt.Sprintf("rectangles of %d rows and n columns", rows), fmt.Sprintf("%dxn", rows), 1,
			func(n int) retro.Shape { return retro.RectangleShape(rows, n).Canonical() }, retro.RectangleShape(rows, rows),
		})
	}
	square := func(n int) retro.Shape { return retro.RectangleShape(n, n) }
	all = append(all, progression{"squares of side n", "nxn", 1, square, retro.Shape{}})
	for rows := 2; rows*rows <= retro.MaxNumbered; rows++ {
		add := func(f retro.Family, first int) {
			nth := func(n int) retro.Shape {
				shape, _ := retro.ParseShape(fmt.Sprintf("%s%dx%d", f, rows, n)) // one that is too large has no squares
				return shape
			}
			all = append(all, progression{
				fmt.Sprintf("%s of %d rows and n columns", familyPlural(f), rows), fmt.Sprintf("%s%dxn", f, rows), first, nth, nth(max(rows, first)),
			})
		}
		add(retro.King, 1)
		if add(retro.Cylinder, 3); rows >= 3 {
			add(retro.Torus, 3)
		}
	}
	for _, f := range listing.Families() {
		if f.Thin() && f != retro.Strip {
			first := 1
			for len(f.Shapes(first)) == 0 {
				first++
			}
			all = append(all, progression{f.Plural() + " of n squares", f.Plural(), first, func(n int) retro.Shape { return f.Shapes(n)[0] }, retro.Shape{}})
		}
	}
	return all
}

// terms returns the longest unbroken run of a measure along a progression, and its first n.
// A b-file may have no holes.
func (m measure) terms(along progression) (first int, terms []int64) {
	if _, ok := m.figures[along.needs]; !ok && along.needs.Squares() > 0 {
		return 0, nil
	}
	var run []int64
	for n := along.first; along.shape(n).Squares() <= retro.MaxNumbered; n++ {
		figure, ok := m.figures[along.shape(n)]
		if !ok {
			run = nil
		} else if run = append(run, figure); len(run) > len(terms) {
			first, terms = n+1-len(run), run
		}
	}
	return first, terms
}

// fewestTerms is the length of the shortest sequence that gets a b-file.
const fewestTerms = 3

// sequences writes an OEIS b-file for each measure along each progression, and links to them.
func (p *page) sequences(headingLevel int, measures []measure) {
	t := newTable("Shapes")
	for _, m := range measures {
		t.columns = append(t.columns, m.heading)
	}
	for _, along := range progressions() {
		cells, found := []string{capital(along.name)}, false
		for _, m := range measures {
			cell := ""
			if first, terms := m.terms(along); len(terms) >= fewestTerms {
				name := fmt.Sprintf("oeis/%s-%s.txt", m.file, along.file)
				p.site.add(name, bFile(m.about+", for "+along.name, first, terms))
				cell, found = p.link("n = "+span(first, first+len(terms)-1), name), true
			}
			cells = append(cells, cell)
		}
		if found {
			t.add(cells...)
		}
	}
	p.sequenceLinks(headingLevel, t)
}

func (p *page) sequenceLinks(headingLevel int, t *table) {
	if len(t.rows) > 0 && !p.site.forPaper {
		p.heading(headingLevel, "Sequences")
		p.paragraph("Each link is a b-file, the format in which the OEIS takes the terms of a sequence.")
		p.table(t.withoutBlanks())
	}
}

func bFile(about string, first int, terms []int64) []byte {
	file := fmt.Appendf(nil, "# The game Negative. %s.\n", about)
	for i, term := range terms {
		file = fmt.Appendf(file, "%d %d\n", first+i, term)
	}
	return file
}
