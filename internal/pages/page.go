package pages

import (
	"strings"

	"negative/internal/document"
	"negative/internal/plot"
)

// A page is a document being built. Only a page of the reports has a site, and with it pictures and links.
type page struct {
	document.Document
	*site
}

// newPage starts a page of the reports with a way back to the index, and any warning.
func (s *site) newPage(path, title string) *page {
	p := &page{site: s}
	p.Path, p.Title = path, title
	s.pages = append(s.pages, p)
	if path != indexPage {
		back := link("← All results", indexPage)
		if s.Version != "" {
			back = textf("%s of negative %s", back, s.Version)
		}
		p.OnScreen(func() { p.Add(back) })
	}
	warning := textf("**This dataset is incomplete.** These pages cover only what has been solved so far. " +
		"Run the same sweep again to finish it.")
	if len(s.Missing) > 0 {
		p.Warning(textf("%s Still missing: %s.", warning, strings.Join(s.Missing, "; ")))
	} else if s.Incomplete {
		p.Warning(warning)
	}
	return p
}

// newTopic starts a page that the index lists under "More", with a phrase about it.
func (s *site) newTopic(path, title, about string) *page {
	s.topics.Add(0, textf("%s: %s.", link(title, path), about))
	return s.newPage(path, title)
}

// longTable shows about so many rows of a table, and folds any others away.
func (p *page) longTable(t *table, shown int) {
	t.Shown = shown
	p.Table(t)
}

// tableUnder shows a table under a heading, unless the table has nothing in it.
func (p *page) tableUnder(level int, heading span, t *table) {
	if !t.DropBlankColumns().IsEmpty() {
		p.Heading(level, heading)
		p.Table(t)
	}
}

// sentences lists some sentences, such as caveats.
func (p *page) sentences(sentences []string) {
	var list document.List
	for _, sentence := range sentences {
		list.Add(0, sentence)
	}
	p.List(list)
}

// image adds a picture to the site.
func (s *site) image(path, alt string, picture plot.Picture) document.Image {
	s.add(path, picture.SVG())
	return document.Image{Path: path, Alt: alt, Picture: picture}
}

// chart shows a chart, unless it has too few points to show anything.
func (p *page) chart(path string, c plot.Chart) {
	shown, hidden := 0, 0
	for _, series := range c.Series {
		for _, point := range series.Points {
			if c.Log && point.Y == 0 {
				hidden++
			} else {
				shown++
			}
		}
	}
	if shown < 2 {
		return
	}
	picture, err := c.Draw()
	p.fail(err)
	p.Add(p.image(path, c.Title, picture))
	if hidden > 0 {
		p.Note("The logarithmic scale leaves out %s at zero.", plural(hidden, "point"))
	}
}

// sharesChart returns a chart of shares of boards by size.
func sharesChart(title string, series []plot.Series) plot.Chart {
	return plot.Chart{Title: title, X: "Squares", Y: "Share of boards", Percent: true, Series: series}
}
