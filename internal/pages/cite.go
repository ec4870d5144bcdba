package pages

import "strings"

const bibFile = "negative.bib"

// cite says how to make the dataset again and how to cite the program. It names no folder and no day.
func (p *page) cite() {
	version := p.site.Version
	if version == "" {
		return
	}
	entry := []string{
		"@misc{negative,",
		"  author = {{The negative authors}},",
		"  title  = {{negative}: a retrograde-analysis pipeline for the combinatorial game {Negative}},",
		"  note   = {Software, version " + version + ". The game is by Gizogin}",
		"}",
	}
	p.site.add(bibFile, []byte(strings.Join(entry, "\n")+"\n"))
	p.heading(2, "Reproduce and cite")
	p.paragraph("These results are from negative %s. Given in the dataset's folder, this makes them all again, byte for byte, from the settings in its %s:",
		text(version), code("manifest.json"))
	p.listing("sh", command(listingWidth, "run", ".", "--out", "../reproduced"))
	p.paragraph("Please credit Gizogin for the game, and cite the program by %s:", p.link("this BibTeX entry", bibFile))
	p.listing("bibtex", entry...)
}
