package pages

import (
	"cmp"
	"fmt"

	"negative/internal/listing"
	"negative/internal/lists"
	"negative/retro"
)

// A measure is a whole number known for some shapes.
type measure struct {
	heading string
	file    string // the start of its b-files' names
	about   string // in ASCII, as a b-file must be
	figures map[retro.Shape]int64
}

func newMeasure(heading, file, about string) measure {
	return measure{heading: heading, file: file, about: about, figures: map[retro.Shape]int64{}}
}

// A progression has one shape for each n from first on.
type progression struct {
	name  string
	file  string
	first int
	shape func(n int) retro.Shape

	// The first shapes of a progression may belong to others, as 2x1 is a strip. So it gets no b-file
	// unless its shape for this n is known. With 0 it needs none.
	needs int
}

func progressions() []progression {
	all := []progression{{name: "strips of n squares", file: "strips", first: 1, shape: retro.StripShape}}
	addRows := func(f retro.Family, prefix string, rows, first int) {
		all = append(all, progression{
			name:  fmt.Sprintf("%s of %d rows and n columns", familyPlural(f), rows),
			file:  fmt.Sprintf("%s%dxn", prefix, rows),
			first: first,
			shape: func(n int) retro.Shape {
				shape, _ := retro.ParseShape(fmt.Sprintf("%s%dx%d", prefix, rows, n)) // terms stops long before one is too large
				return shape.Canonical()
			},
			needs: max(rows, first),
		})
	}
	for rows := 2; rows*rows <= retro.MaxNumbered; rows++ {
		addRows(retro.Rectangle, "", rows, 1)
	}
	square := func(n int) retro.Shape { return retro.RectangleShape(n, n) }
	all = append(all, progression{name: "squares of side n", file: "nxn", first: 1, shape: square})
	for rows := 2; rows*rows <= retro.MaxNumbered; rows++ {
		addRows(retro.King, "king", rows, 1)
		addRows(retro.Cylinder, "cylinder", rows, 3)
		if rows >= 3 {
			addRows(retro.Torus, "torus", rows, 3)
		}
	}
	for _, f := range listing.Families() {
		if f.Thin() && f != retro.Strip {
			first := 1
			for len(f.Shapes(first)) == 0 {
				first++
			}
			only := func(n int) retro.Shape { return f.Shapes(n)[0] }
			all = append(all, progression{name: f.Plural() + " of n squares", file: f.Plural(), first: first, shape: only})
		}
	}
	return all
}

// terms returns the longest unbroken run of a measure along a progression, and its first n.
// A b-file may have no holes.
func (m measure) terms(along progression) (first int, terms []int64) {
	if along.needs > 0 {
		if _, ok := m.figures[along.shape(along.needs)]; !ok {
			return 0, nil
		}
	}
	var run []int64
	for n := along.first; along.shape(n).Squares() <= retro.MaxNumbered; n++ {
		figure, ok := m.figures[along.shape(n)]
		if !ok {
			run = nil
			continue
		}
		run = append(run, figure)
		if len(run) > len(terms) {
			first, terms = n+1-len(run), run
		}
	}
	return first, terms
}

// sequences writes an OEIS b-file for each measure along each progression, and links to them.
func (p *page) sequences(headingLevel int, measures ...measure) {
	t := newTable("Shapes")
	for _, along := range progressions() {
		files := lists.Map(measures, func(m measure) span {
			first, terms := m.terms(along)
			return p.bFile("oeis/"+m.file+"-"+along.file, m.about+", for "+along.name, first, terms)
		})
		if cmp.Or(files...) == nil {
			continue
		}
		t.Add(capital(along.name))
		for i, m := range measures {
			t.Extend(files[i], "%s", m.heading)
		}
	}
	p.sequenceLinks(headingLevel, t)
}

func (p *page) sequenceLinks(headingLevel int, t *table) {
	if t.IsEmpty() {
		return
	}
	p.OnScreen(func() {
		p.Heading(headingLevel, "Sequences")
		p.Paragraph("Each link is a b-file, the format in which the OEIS takes the terms of a sequence.")
		p.Table(t)
	})
}

// worthSubmitting reports whether the OEIS might take a sequence. It asks for at least four terms, and has
// no use for a sequence whose second half only rises by equal steps, or stays the same.
func worthSubmitting(terms []int64) bool {
	const fewestTerms = 4
	if len(terms) < fewestTerms {
		return false
	}
	tail := terms[min(len(terms)/2, len(terms)-fewestTerms):]
	for i := 2; i < len(tail); i++ {
		if tail[i]-tail[i-1] != tail[1]-tail[0] {
			return true
		}
	}
	return false
}

// bFile adds the b-file of a sequence and returns a link to it, or returns nil if it is not worth submitting.
func (s *site) bFile(name, about string, first int, terms []int64) span {
	if !worthSubmitting(terms) {
		return nil
	}
	file := fmt.Appendf(nil, "# The game Negative. %s.\n", about)
	for i, term := range terms {
		file = fmt.Appendf(file, "%d %d\n", first+i, term)
	}
	s.add(name+".txt", file)
	return link("n = "+fromTo(first, first+len(terms)-1), name+".txt")
}
