package pages

const bibFile = "negative.bib"

// cite says how to make the dataset again and how to cite the program. It names no folder and no day.
func (p *page) cite() {
	if p.Version == "" {
		return
	}
	entry := `@misc{negative,
  author = {{The negative authors}},
  title  = {{negative}: a retrograde-analysis pipeline for the combinatorial game {Negative}},
  note   = {Software, version ` + p.Version + `. The game is by Gizogin}
}`
	p.add(bibFile, []byte(entry+"\n"))
	p.Heading(2, "Reproduce and cite")
	p.Paragraph("These results are from negative %s. Given in the dataset's folder, this makes them all again, byte for byte, "+
		"from the settings in its %s:", p.Version, code("manifest.json"))
	p.showCommand("run", ".", "--out", "../reproduced")
	p.Paragraph("Please credit Gizogin for the game, and cite the program by %s:", link("this BibTeX entry", bibFile))
	p.Listing("bibtex", entry)
}
