package pages

import (
	"fmt"
	"html"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"

	"negative/internal/latex"
	"negative/internal/usertext"
)

// Paper is the file of [RenderLaTeX] that includes the others.
const Paper = "report.tex"

// Signature starts each file of [RenderLaTeX].
const Signature = "% Written by negative"

// RenderLaTeX returns the pages of [Render] as LaTeX. Each table is a file in tables and each plot one
// in figures, for a paper to \input. The pages that hold them are in pages, and [Paper] is a document of all.
// It leaves out the pages of the laws' proofs, which can be hundreds.
func RenderLaTeX(r Report) ([]File, error) {
	s := build(r, true)
	if s.err != nil {
		return s.sorted()
	}
	out := &paper{site: &site{Report: r, files: map[string][]byte{}}}
	last := len(s.pages) - 1 // the index
	var inputs strings.Builder
	for _, p := range slices.Concat(s.pages[last:], s.pages[:last]) {
		if strings.HasPrefix(p.path, certificateFile("")) {
			continue
		}
		name := strings.TrimSuffix(p.path, ".md")
		fmt.Fprintln(&inputs, out.input("pages/"+name, "", out.page(p, strings.ReplaceAll(name, "/", "-"))))
	}
	out.input(strings.TrimSuffix(Paper, ".tex"), "", latex.Document(indexTitle, strings.TrimSpace("negative "+r.Version), inputs.String()))
	if bib, ok := s.files[bibFile]; ok {
		out.add(bibFile, append([]byte(signature(r.Version)), bib...))
	}
	return out.sorted()
}

func signature(version string) string { return strings.TrimSpace(Signature+" "+version) + ".\n" }

// A paper collects files of LaTeX.
type paper struct{ *site }

// input adds a file, with a number after its name if that is taken, and returns the command that reads it.
func (out *paper) input(name, comment, body string) string {
	free := name
	for n := 2; out.files[free+".tex"] != nil; n++ {
		free = fmt.Sprint(name, "-", n)
	}
	if comment != "" {
		comment = latex.Comment(comment)
	}
	out.add(free+".tex", []byte(signature(out.Version)+comment+body))
	return `\input{` + free + `}`
}

// navigation matches a paragraph that only leads elsewhere on a screen.
var navigation = regexp.MustCompile(`^\[← |^(\[[^]]*\]\(#[^)]*\)( · )?)+$`)

// page returns a page's LaTeX. Its tables are named after it and the headings above them.
func (out *paper) page(p *page, name string) string {
	s, headings := newSetter(p), []string{name}
	var blocks []string
	for i, markdown := range p.blocks {
		if t := p.tables[i]; t != nil {
			var body strings.Builder
			out.fail(s.table(&body, t, slices.Values(t.rows), latex.DocumentWidth))
			slugs := usertext.FileNames("table", headings[1:], func(heading string) string { return heading })
			blocks = append(blocks, out.input("tables/"+strings.Join(append([]string{name}, slugs...), "-"), needs(body.String()), body.String()))
			continue
		}
		switch n := s.parse(s.blocks, markdown).FirstChild(); {
		case n == nil || navigation.MatchString(markdown):
		case n.Kind() == ast.KindHeading:
			level, title := min(n.(*ast.Heading).Level, 3), s.inlines(n).TeX
			if level > 1 {
				headings = append(headings[:min(len(headings), level-1)], html.UnescapeString(markdown))
			} else if p.path == indexPage {
				title = "Summary"
			}
			blocks = append(blocks, `\`+strings.Repeat("sub", level-1)+`section*{`+title+`}`)
		case n.Kind() == ast.KindParagraph && n.ChildCount() == 1 && n.FirstChild().Kind() == ast.KindImage:
			target := s.target(n.FirstChild().(*ast.Image))
			file := strings.TrimPrefix(strings.TrimSuffix(target, path.Ext(target)), "plots/")
			body := p.site.pictures[target].TikZ() + "%\n"
			blocks = append(blocks, out.input("figures/"+strings.ReplaceAll(file, "/", "-"), needs(body), body))
		default:
			blocks = append(blocks, s.children(n.Parent()))
		}
	}
	return strings.Join(slices.DeleteFunc(blocks, func(b string) bool { return b == "" }), "\n\n") + "\n"
}

// needs says which packages some LaTeX needs, if any.
func needs(body string) string {
	var lines []string
	for _, need := range [][2]string{{"longtable", "longtable"}, {"tikzpicture", "tikz"}} {
		if strings.Contains(body, `\begin{`+need[0]+`}`) {
			lines = append(lines, `It needs \usepackage{`+need[1]+`}.`)
		}
	}
	return strings.Join(lines, "\n")
}
