package main

import (
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
)

var (
	block   = regexp.MustCompile(`(?s)<!-- ([\w/-]+\.md[^\n]*) -->\n.*?<!-- end -->`)
	link    = regexp.MustCompile(`(!?)\[([^\]]*)\]\(([^)]*)\)`)
	picture = regexp.MustCompile(`!\[[^\]]*\]\([^)]*\)`)
	ending  = regexp.MustCompile(`(?m)^(#+ |<details>)`)
)

// fillPaper fills the tables and plots of a paper from a dataset's reports. A block of the paper runs
// from a line such as <!-- census.md > Partisan rules > Strips --> to <!-- end -->, and gets the text
// under those headings in that page, or just its first picture if they end in " !". The pictures are
// copied to a folder with the paper's name.
func fillPaper(reports, paper string) error {
	var err error // from all the blocks
	text := must(os.ReadFile(paper))
	folder := strings.TrimSuffix(paper, ".md")
	pictures := map[string]string{} // from the name in the paper's folder to the file in the reports
	filled := block.ReplaceAllStringFunc(string(text), func(old string) string {
		source := block.FindStringSubmatch(old)[1]
		headings, pictureOnly := strings.CutSuffix(source, " !")
		place := strings.Split(headings, " > ")
		section, sectionErr := readSection(filepath.Join(reports, place[0]), place[1:])
		err = errors.Join(err, sectionErr)
		if pictureOnly {
			section = picture.FindString(section)
		}
		section = link.ReplaceAllStringFunc(section, func(whole string) string {
			m := link.FindStringSubmatch(whole)
			if m[1] == "" {
				return m[2] // the page that it leads to is not published
			}
			pictures[path.Base(m[3])] = filepath.Join(reports, path.Dir(place[0]), m[3])
			return fmt.Sprintf("![%s](%s/%s)", m[2], filepath.Base(folder), path.Base(m[3]))
		})
		return fmt.Sprintf("<!-- %s -->\n\n%s\n\n<!-- end -->", source, section)
	})
	if err != nil {
		return err
	}
	check(errors.Join(os.RemoveAll(folder), os.Mkdir(folder, 0o777)))
	for name, source := range pictures {
		copyFile(filepath.Join(folder, name), source)
	}
	return os.WriteFile(paper, []byte(filled), 0o666)
}

// readSection returns a page's text from some headings, each under the one before, to the next
// heading or folded table.
func readSection(page string, headings []string) (string, error) {
	text := string(must(os.ReadFile(page)))
	for _, heading := range headings {
		var found bool
		_, text, found = strings.Cut(text, "# "+heading+"\n")
		if !found {
			return "", fmt.Errorf("%s has no heading %q", page, heading)
		}
	}
	if end := ending.FindStringIndex(text); end != nil {
		text = text[:end[0]]
	}
	return strings.TrimSpace(text), nil
}
