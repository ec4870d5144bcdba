package document

import (
	"bufio"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"negative/internal/latex"
	"negative/internal/lists"
	"negative/internal/usertext"
)

// WriteLaTeX writes a document for a paper to \input, after some comments. It leaves the title to the paper.
func (d *Document) WriteLaTeX(w io.Writer, comments string) error {
	out := bufio.NewWriter(w) // which keeps any error
	fmt.Fprint(out, comments)
	fmt.Fprint(out, `{\sloppy`) // so that no formula sticks out of its line
	t := typesetter{out: out}
	t.blocks(d.blocks...)
	fmt.Fprint(out, "\\par}\n")
	return out.Flush()
}

// Section returns a document as a section of a [latex.Document]. Each table and figure goes to input,
// which keeps it in a file of about that name and returns the command that reads it.
func (d *Document) Section(input func(name, tex string) string) string {
	var out strings.Builder
	fmt.Fprintf(&out, "\\section*{%s}\n", typeset(d.Title).TeX)
	t := typesetter{out: &out, path: d.Path, input: input}
	t.blocks(d.blocks...)
	return out.String()
}

type typesetter struct {
	out             io.Writer
	hasEnvironments bool // whether those of theorems have been defined

	// These are only for a [Document.Section].
	path     string
	input    func(name, tex string) string
	headings []Span // those above the block in hand, which name a table's file
}

// blocks writes each block after a blank line.
func (t *typesetter) blocks(blocks ...block) {
	for i, b := range blocks {
		switch b := b.(type) {
		case OnScreen:
		case heading:
			t.headings = append(t.headings[:min(len(t.headings), b.level-2)], b.title)
			command := "subsubsection"
			if b.level == 2 && t.input != nil {
				command = "subsection"
			}
			fmt.Fprintf(t.out, "\n\\%s*{%s}\n", command, typeset(b.title).TeX)
		case quote:
			fmt.Fprintf(t.out, "\n\\begin{quote}\n%s\n\\end{quote}\n", typeset(b.text).TeX)
		case listing:
			fmt.Fprintf(t.out, "\n%s\n", latex.Listing(b.text))
		case List:
			t.list(b)
		case Theorem:
			t.theorem(b)
		case *Table:
			t.table(b)
		case Image:
			if i > 0 && is[string](blocks[i-1]) { // its caption
				fmt.Fprint(t.out, "\\par\\nopagebreak\n")
			}
			name := flatName(strings.TrimPrefix(b.Path, "plots/"))
			fmt.Fprintf(t.out, "\n%s\n", t.input("figures/"+name, b.Picture.TikZ()+"%\n"))
		case fold:
			t.unfold(b)
		default:
			fmt.Fprintf(t.out, "\n%s\n", typeset(b).TeX)
		}
	}
}

// flatName turns a path such as tables/heat.md into tables-heat.
func flatName(file string) string {
	return strings.ReplaceAll(strings.TrimSuffix(file, path.Ext(file)), "/", "-")
}

func is[T block](b block) bool {
	_, ok := b.(T)
	return ok
}

// unfold sets what is folded if it has a table, and otherwise only says where it is.
func (t *typesetter) unfold(f fold) {
	if !slices.ContainsFunc(f.blocks, is[*Table]) {
		t.blocks(Emphasis(Textf("%s: see %s in the dataset.", f.summary, Code("reports/"+t.path))))
		return
	}
	fmt.Fprintf(t.out, "\n\\medskip%s\\nopagebreak\n", typeset(Strong{f.summary}).TeX)
	t.blocks(f.blocks...)
}

func (t *typesetter) list(items List) {
	const deepest = 4 // that LaTeX nests
	const begin, end = "\\begin{itemize}\\setlength{\\itemsep}{0pt}\\setlength{\\parskip}{0pt}\n", "\\end{itemize}\n"
	fmt.Fprintln(t.out)
	open := 0
	for _, item := range items {
		level := min(item.depth+1, open+1, deepest)
		if level > open {
			fmt.Fprint(t.out, begin)
		} else {
			fmt.Fprint(t.out, strings.Repeat(end, open-level))
		}
		open = level
		fmt.Fprintln(t.out, `\item`, typeset(item.text).TeX)
	}
	fmt.Fprint(t.out, strings.Repeat(end, open))
}

func (t *typesetter) table(table *Table) {
	if t.input == nil {
		fmt.Fprint(t.out, "\n\\noindent\n")
		table.typeset(t.out, latex.ColumnWidth)
		fmt.Fprintln(t.out)
		return
	}
	var tex strings.Builder
	table.typeset(&tex, latex.DocumentWidth)
	name := append([]string{flatName(t.path)}, usertext.FileNames("table", t.headings, plain)...)
	fmt.Fprintf(t.out, "\n%s\n", t.input("tables/"+strings.Join(name, "-"), tex.String()))
}

// WriteLaTeX writes some comments and then the table alone, for a paper to \input in a float.
func (t *Table) WriteLaTeX(w io.Writer, comments string) error {
	out := bufio.NewWriter(w) // which keeps any error
	fmt.Fprint(out, comments)
	t.typeset(out, latex.ColumnWidth)
	return out.Flush()
}

// typeset sets the table for a line of the given width.
func (t *Table) typeset(out io.Writer, ems float64) {
	columns := lists.Map(t.columns, func(c column) latex.Column { return latex.Column{Heading: typeset(c.heading), Right: c.right} })
	rows := func(yield func([]latex.Span) bool) {
		t.allRows()(func(row []Span) bool { return yield(lists.Map(row, typeset)) })
	}
	latex.WriteTable(out, latex.Head{Columns: columns, Over: typeset(t.Over)}, rows, ems)
}

// typeset sets a span. A link keeps only its words.
func typeset(span Span) (set latex.Span) {
	if span == Code("") || span == Result("") || span == Formula("") {
		return set
	}
	switch s := span.(type) {
	case nil, OnScreen:
	case Words:
		if s != Break {
			return latex.Text(string(s))
		}
		return latex.Break
	case Code:
		return latex.Code(printable(s))
	case Result:
		return latex.Result(printable(s))
	case Formula:
		return latex.Formula(printable(s))
	case Text:
		return latex.Join(lists.Map(s, typeset))
	case Strong:
		return typeset(Text(s)).Styled(`\textbf`)
	case Emphasis:
		return typeset(Text(s)).Styled(`\emph`)
	case Reference:
		set = latex.Text(s.Heading)
		set.TeX = s.tex()
	case link:
		return typeset(s.label)
	case Image:
		width, height := s.Picture.PrintSize()
		return latex.Box(s.Picture.TikZ(), width, height)
	default:
		return latex.Text(OneLine(plain(s)))
	}
	return set
}

// printable returns code on one line, and cut short if it would not fit a page.
func printable[T ~string](code T) string {
	const longest = 1000
	line := OneLine(string(code))
	if runes := []rune(line); len(runes) > longest {
		return string(runes[:longest]) + "…"
	}
	return line
}
