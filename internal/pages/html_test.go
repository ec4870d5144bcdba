package pages

import (
	"bytes"
	"encoding/xml"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer/html"

	"negative/internal/document"
)

// An element is part of a page as a browser would get it.
type element struct {
	XMLName  xml.Name
	Href     string    `xml:"href,attr"`
	Src      string    `xml:"src,attr"`
	Inner    string    `xml:",innerxml"`
	Children []element `xml:",any"`
}

const censusPage, lightsOutPage, lawsPage = "census.md", "lights-out.md", "laws.md"

var oneLine = document.OneLine

var github = goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(html.WithUnsafe(), html.WithXHTML()))

// browse renders markdown as GitHub does, but lets all HTML through, so that a test sees any.
func browse(t *testing.T, markdown []byte) element {
	t.Helper()
	var out bytes.Buffer
	if err := github.Convert(markdown, &out); err != nil {
		t.Fatalf("%v", err)
	}
	var body element
	if err := xml.Unmarshal([]byte("<body>"+strings.ReplaceAll(out.String(), "<br>", "<br/>")+"</body>"), &body); err != nil {
		t.Fatalf("%v in\n%s", err, &out)
	}
	return body
}

// all returns the elements inside e that have one of the names, or all of them if none is given.
func (e element) all(names ...string) (found []element) {
	for _, child := range e.Children {
		if len(names) == 0 || slices.Contains(names, child.XMLName.Local) {
			found = append(found, child)
		}
		found = append(found, child.all(names...)...)
	}
	return found
}

var (
	tag      = regexp.MustCompile(`<[^>]*>`)
	entities = strings.NewReplacer("&lt;", "<", "&gt;", ">", "&quot;", `"`, "&#34;", `"`, "&#39;", "'", "&amp;", "&")
)

func (e element) text() string { return entities.Replace(tag.ReplaceAllString(e.Inner, "")) }

// outline lists the names of the elements, in order.
func (e element) outline() string {
	var names []string
	for _, child := range e.all() {
		names = append(names, child.XMLName.Local)
	}
	return strings.Join(names, " ")
}

// rows returns the text of each row of each table, with " ¦ " between cells.
func (e element) rows() (rows []string) {
	for _, row := range e.all("tr") {
		var cells []string
		for _, cell := range row.Children {
			cells = append(cells, oneLine(cell.text()))
		}
		rows = append(rows, strings.Join(cells, " ¦ "))
	}
	return rows
}

func render(t testing.TB, r Report) map[string][]byte {
	t.Helper()
	files, err := Render(r)
	if err != nil {
		t.Fatal(err)
	}
	byPath := map[string][]byte{}
	for _, f := range files {
		byPath[f.Path] = f.Data
	}
	return byPath
}

// wantText checks that a page says each phrase, in its text or as a whole row of a table.
func wantText(t *testing.T, markdown []byte, phrases ...string) {
	t.Helper()
	page := browse(t, markdown)
	for _, phrase := range phrases {
		if !strings.Contains(oneLine(page.text()), phrase) && !slices.Contains(page.rows(), phrase) {
			t.Errorf("no %q in\n%s", phrase, markdown)
		}
	}
}
