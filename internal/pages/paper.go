package pages

import (
	"fmt"
	"strings"

	"negative/internal/latex"
)

// Paper is the file of [RenderLaTeX] that includes the others.
const Paper = "report.tex"

// RenderLaTeX returns the pages of [Render] as LaTeX. Each table is a file in tables and each plot one
// in figures, for a paper to \input. The pages that hold them are in pages, and [Paper] is a document of all.
// It leaves out the pages of the laws' proofs, which can be hundreds.
func RenderLaTeX(r Report) ([]File, error) {
	s := build(r)
	bib := s.files[bibFile]
	clear(s.files)
	addSigned := func(path, body string) { s.add(path, []byte(signature(r.Version)+Label(path)+body)) }

	// input adds a file, with a number after its name if that is taken, and returns the command that reads it.
	input := func(name, tex string) string {
		free := name
		for n := 2; s.files[free+".tex"] != nil; n++ {
			free = fmt.Sprint(name, "-", n)
		}
		addSigned(free+".tex", tex)
		return `\input{` + free + `}`
	}
	inputPart := func(name, tex string) string { return input(name, needs(tex)+tex) }

	s.pages[0].Title = "Summary" // the index's own title heads the whole paper
	var inputs strings.Builder
	for _, p := range s.pages {
		if !strings.HasPrefix(p.Path, proofsFolder) {
			fmt.Fprintln(&inputs, input("pages/"+strings.TrimSuffix(p.Path, ".md"), p.Section(inputPart)))
		}
	}
	addSigned(Paper, latex.Document(indexTitle, "negative "+r.Version, inputs.String()))
	if bib != nil {
		addSigned(bibFile, string(bib))
	}
	return s.sorted()
}

// Label returns the comment by which a file of [RenderLaTeX] names itself. It tells that file from a
// user's copy of it, and from the other LaTeX that the program writes.
func Label(path string) string { return latex.Comment("This is " + path + " of report --latex.") }

func signature(version string) string { return latex.Comment("Written by negative " + version + ".") }

// needs says, in a comment, whether some LaTeX needs a package.
func needs(tex string) string {
	if strings.Contains(tex, `\begin{tikzpicture}`) {
		return latex.Comment(`It needs \usepackage{tikz}.`)
	}
	return ""
}
