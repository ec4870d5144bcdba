package pages

import (
	"html"
	"io"
	"iter"
	"net/url"
	"path"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	source "github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"negative/internal/latex"
)

// This file sets the markdown of a page in LaTeX.

// A setter turns a page's markdown into LaTeX.
type setter struct {
	*page
	blocks, cells parser.Parser
	source        []byte // the markdown in hand
}

func newSetter(p *page) *setter {
	inlines := parser.WithInlineParsers(parser.DefaultInlineParsers()...)
	return &setter{
		page:   p,
		blocks: parser.NewParser(inlines, parser.WithBlockParsers(parser.DefaultBlockParsers()...)),
		cells:  parser.NewParser(inlines, parser.WithBlockParsers(util.Prioritized(parser.NewParagraphParser(), 0))),
	}
}

func (s *setter) parse(p parser.Parser, markdown string) ast.Node {
	s.source = []byte(strings.TrimPrefix(markdown, "> [!WARNING]\n"))
	return p.Parse(source.NewReader(s.source))
}

// block sets a block of any kind but a table or a heading.
func (s *setter) block(n ast.Node) string {
	switch n := n.(type) {
	case *ast.Paragraph, *ast.TextBlock:
		return s.inlines(n).TeX
	case *ast.FencedCodeBlock:
		return latex.Listing(strings.TrimSuffix(string(n.Lines().Value(s.source)), "\n"))
	case *ast.Blockquote:
		return "\\begin{quote}\n" + s.children(n) + "\n\\end{quote}"
	case *ast.List:
		const deepest = 4 // that LaTeX nests
		depth := 0
		for above := ast.Node(n); above != nil; above = above.Parent() {
			if above.Kind() == ast.KindList {
				depth++
			}
		}
		if depth > deepest {
			return s.children(n)
		}
		return "\\begin{itemize}\\setlength{\\itemsep}{0pt}\\setlength{\\parskip}{0pt}\n" + s.children(n) + "\n\\end{itemize}"
	case *ast.ListItem:
		return `\item ` + s.children(n)
	case *ast.HTMLBlock:
		if _, rest, ok := strings.Cut(string(n.Lines().Value(s.source)), "<summary>"); ok {
			summary, _, _ := strings.Cut(rest, "</summary>")
			return `\medskip` + latex.Text(html.UnescapeString(summary)).Styled(`\textbf`).TeX + `\nopagebreak`
		}
		return ""
	}
	return s.children(n)
}

func (s *setter) children(n ast.Node) string {
	var blocks []string
	for child := n.FirstChild(); child != nil; child = child.NextSibling() {
		blocks = append(blocks, s.block(child))
	}
	return strings.Join(blocks, "\n")
}

// inlines sets what a paragraph, a heading or a cell holds. A link keeps only its words.
func (s *setter) inlines(parent ast.Node) (span latex.Span) {
	var words []byte // goldmark parts text at each mark that might be markup
	flush := func() {
		if len(words) > 0 {
			span.Add(latex.Text(unescaped(words)))
		}
		words = nil
	}
	defer flush()
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		if t, ok := n.(*ast.Text); ok {
			if words = append(words, t.Value(s.source)...); t.HardLineBreak() {
				flush()
				span.Break()
			} else if t.SoftLineBreak() {
				words = append(words, ' ')
			}
			continue
		}
		flush()
		switch n := n.(type) {
		case *ast.CodeSpan:
			span.Add(s.code(string(n.FirstChild().(*ast.Text).Value(s.source))))
		case *ast.Emphasis:
			span.Add(s.inlines(n).Styled([]string{`\emph`, `\textbf`}[n.Level-1]))
		case *ast.Image:
			picture := s.site.pictures[s.target(n)]
			width, height := picture.PrintSize()
			span.Add(latex.Box(picture.TikZ(), width, height))
		case *ast.RawHTML:
			switch string(n.Segments.Value(s.source)) {
			case "<br>":
				span.Break()
			case "<em>":
				span.TeX += `\emph{`
			case "</em>":
				span.TeX += "}"
			}
		default:
			span.Add(s.inlines(n))
		}
	}
	return span
}

// unescaped resolves the backslashes and entities of markdown's text.
func unescaped(markdown []byte) string {
	var out strings.Builder
	for i := 0; i < len(markdown); i++ {
		if markdown[i] == '\\' && i+1 < len(markdown) && util.IsPunct(markdown[i+1]) {
			i++
			out.WriteString(html.EscapeString(string(markdown[i])))
		} else {
			out.WriteByte(markdown[i])
		}
	}
	return html.UnescapeString(out.String())
}

// longestCode is the most characters that are set of one result or expression. More would not fit a page.
const longestCode = 1000

func (s *setter) code(text string) latex.Span {
	if runes := []rune(text); len(runes) > longestCode {
		text = string(runes[:longestCode]) + "…"
	}
	if value, ok := strings.CutPrefix(text, resultMark); ok {
		return latex.Result(value)
	}
	if formula, ok := strings.CutPrefix(text, formulaMark); ok {
		return latex.Formula(formula)
	}
	return latex.Code(text)
}

// target returns the path of a picture from the top of the site.
func (s *setter) target(image *ast.Image) string {
	name, _ := url.PathUnescape(string(image.Destination)) // urlPath escaped it
	return path.Join(path.Dir(s.path), name)
}

func (s *setter) cell(markdown string) latex.Span { return s.inlines(s.parse(s.cells, markdown)) }

// table writes the headings of a table, and some rows under them.
func (s *setter) table(w io.Writer, t *table, rows iter.Seq[[]string], ems float64) error {
	var columns []latex.Column
	for _, column := range t.columns {
		heading, right := strings.CutPrefix(column, ">")
		columns = append(columns, latex.Column{Heading: s.cell(heading), Right: right})
	}
	return latex.WriteTable(w, columns, func(yield func([]latex.Span) bool) {
		for cells := range rows {
			spans := make([]latex.Span, len(cells))
			for i, cell := range cells {
				spans[i] = s.cell(cell)
			}
			if !yield(spans) {
				return
			}
		}
	}, ems)
}
