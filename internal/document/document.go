// Package document holds a page as a tree, and writes it for a terminal, in markdown or in LaTeX.
//
// A [Document] is a list of blocks: headings, paragraphs, lists, listings, tables and figures. Their text
// is made of spans. Nothing in the tree is markup, and each writer escapes text in its method for spans.
package document

import "strings"

// A Document is built by adding blocks at its end.
type Document struct {
	Title  Span
	Path   string // of its markdown, from the top of the reports
	blocks []block
}

// A block is a [Span], a [*Table] or one of the types below.
type block = any

type (
	heading struct {
		level int // from 2, since the title has level 1
		title Span
	}
	quote struct {
		text    Span
		warning bool
	}
	listing struct{ language, text string }
	fold    struct {
		summary string
		blocks  []block
	}
)

// A List has items, which may be nested.
type List []listItem

type listItem struct {
	depth int
	text  Span
}

// Add adds an item. At depth 0 it is within no other.
func (l *List) Add(depth int, text Span) { *l = append(*l, listItem{depth: depth, text: text}) }

// Add adds a block. A span is a paragraph, and an [Image] is a figure.
func (d *Document) Add(b block) { d.blocks = append(d.blocks, b) }

// Heading adds a heading of level 2 or 3.
func (d *Document) Heading(level int, title Span) { d.Add(heading{level: level, title: title}) }

// Paragraph adds a paragraph, which [Textf] makes.
func (d *Document) Paragraph(format Words, spans ...Span) { d.Add(Textf(format, spans...)) }

// Note adds a paragraph in italics.
func (d *Document) Note(format Words, spans ...Span) { d.Add(Emphasis(Textf(format, spans...))) }

// Quote adds a paragraph that is set apart.
func (d *Document) Quote(text Span) { d.Add(quote{text: text}) }

// Warning adds a paragraph that the reader must not miss.
func (d *Document) Warning(text Span) { d.Add(quote{text: text, warning: true}) }

// Listing adds lines that are shown exactly.
func (d *Document) Listing(language string, lines ...string) {
	d.Add(listing{language: language, text: strings.Join(lines, "\n")})
}

// List adds a list, unless it is empty.
func (d *Document) List(list List) {
	if len(list) > 0 {
		d.Add(list)
	}
}

// Table adds a table without its blank columns, unless it has no rows.
func (d *Document) Table(t *Table) {
	if t.Stream != nil || !t.DropBlankColumns().IsEmpty() {
		d.Add(t)
	}
}

// Fold hides the blocks that a function adds, if there are any, behind a summary.
func (d *Document) Fold(summary string, add func()) {
	if blocks := d.collect(add); blocks != nil {
		d.Add(fold{summary: summary, blocks: blocks})
	}
}

// OnScreen keeps the blocks that a function adds off paper.
func (d *Document) OnScreen(add func()) { d.Add(OnScreen(d.collect(add))) }

// collect returns the blocks that a function adds, and leaves the document as it was.
func (d *Document) collect(add func()) (inner []block) {
	outer := d.blocks
	d.blocks = nil
	add()
	inner, d.blocks = d.blocks, outer
	return inner
}
