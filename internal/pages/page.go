package pages

import (
	"fmt"
	"path"
	"strings"

	"negative/internal/plot"
)

// A page is a markdown file being written, a block at a time. Its methods take markdown, so plain
// text must pass through [text] or [code], and they take paths from the top of the site.
type page struct {
	site   *site
	path   string
	blocks []string
	tables map[int]*table // the blocks that are tables
}

// newPage starts a page with its title, a way back to the index, and any warning.
func (s *site) newPage(name, title string) *page {
	p := &page{site: s, path: name}
	p.heading(1, title)
	if name != indexPage {
		p.paragraph("%s", strings.TrimSuffix(p.link("← All results", indexPage)+" of negative "+text(s.Version), " of negative "))
	}
	if s.Incomplete || len(s.Missing) > 0 {
		warning := "> [!WARNING]\n> **This dataset is incomplete.** These pages cover only what has been solved so far. " +
			"Run the same sweep again to finish it."
		if len(s.Missing) > 0 {
			warning += " Still missing: " + text(strings.Join(s.Missing, "; ")) + "."
		}
		p.paragraph("%s", warning)
	}
	return p
}

func (p *page) String() string { return unmarked(strings.Join(p.blocks, "\n\n")) + "\n" }

func (p *page) save() {
	p.site.add(p.path, []byte(p.String()))
	p.site.pages = append(p.site.pages, p)
}

func (p *page) paragraph(format string, args ...any) {
	p.blocks = append(p.blocks, fmt.Sprintf(format, args...))
}

func (p *page) heading(level int, title string) {
	p.paragraph("%s %s", strings.Repeat("#", level), title)
}

func (p *page) list(items []string) {
	if len(items) > 0 {
		p.paragraph("- %s", strings.Join(items, "\n- "))
	}
}

// listing shows lines of plain text exactly.
func (p *page) listing(language string, lines ...string) {
	body := strings.Join(lines, "\n")
	p.paragraph("%[1]s%[2]s\n%[3]s\n%[1]s", fence(body, 3), language, body)
}

func (p *page) table(t *table) {
	if len(t.rows) == 0 {
		return
	}
	if p.tables == nil {
		p.tables = map[int]*table{}
	}
	p.tables[len(p.blocks)] = t
	p.paragraph("%s", t.markdown())
}

// folded hides what a function writes behind a summary, which is plain text. Paper cannot fold, so
// there it is left out unless it has a table.
func (p *page) folded(summary string, write func()) {
	blocks, tables := len(p.blocks), len(p.tables)
	p.paragraph("<details>\n<summary>%s</summary>", htmlText(summary))
	write()
	p.paragraph("</details>")
	if p.site != nil && p.site.forPaper && len(p.tables) == tables {
		p.blocks = append(p.blocks[:blocks], italic(text(summary)+": see "+code("reports/"+p.path)+" in the dataset."))
	}
}

// longTable shows the first rows of a table, and folds any others away.
func (p *page) longTable(t *table, shown int) {
	if len(t.rows) <= shown+shown/4 || p.site.forPaper {
		p.table(t)
		return
	}
	p.table(&table{t.columns, t.rows[:shown]})
	p.folded(plural(len(t.rows)-shown, "more row"), func() { p.table(&table{t.columns, t.rows[shown:]}) })
}

func (p *page) link(label, target string) string {
	if folder := path.Dir(p.path); folder != "." {
		var inside bool
		if target, inside = strings.CutPrefix(target, folder+"/"); !inside {
			target = "../" + target
		}
	}
	return "[" + label + "](" + urlPath(target) + ")"
}

// image adds a picture to the site and returns the markdown that shows it. Its alt is plain text.
func (p *page) image(name, alt string, picture plot.Picture) string {
	p.site.add(name, picture.SVG())
	p.site.pictures[name] = picture
	return "!" + p.link(text(alt), name)
}

// chart shows a chart, unless it has too few points to show anything.
func (p *page) chart(name string, c plot.Chart) {
	points, hidden := 0, 0
	for _, series := range c.Series {
		for _, point := range series.Points {
			if points++; c.Log && point.Y == 0 {
				hidden++
			}
		}
	}
	if points-hidden < 2 {
		return
	}
	picture, err := c.Draw()
	p.site.fail(err)
	p.paragraph("%s", p.image(name, c.Title, picture))
	if hidden > 0 {
		p.paragraph("%s", italic("The logarithmic scale leaves out "+plural(hidden, "point")+" at zero."))
	}
}
