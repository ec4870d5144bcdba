package main

import (
	"os"
	"strings"
	"testing"
	"testing/fstest"
)

func TestFill(t *testing.T) {
	t.Chdir(t.TempDir())
	err := os.CopyFS(".", fstest.MapFS{
		"r/census.md":   {Data: []byte("## One\n### Strips\nwrong\n## Two\n### Strips\n![P](plots/p.svg) and [more](x.md)\n### Rings\n")},
		"r/plots/p.svg": {Data: []byte("<svg/>")},
		"paper.md":      {Data: []byte("Before\n<!-- census.md > Two > Strips -->\nstale\n<!-- end -->\nAfter\n<!-- census.md > Two > Strips ! -->\n<!-- end -->")},
		"broken.md":     {Data: []byte("<!-- census.md > Three -->\n<!-- end -->\n")},
	})
	if err != nil {
		t.Fatal(err)
	}
	if err := fillPaper("r", "paper.md"); err != nil {
		t.Fatal(err)
	}
	paper, _ := os.ReadFile("paper.md")
	drawn, _ := os.ReadFile("paper/p.svg")
	want := "Before\n<!-- census.md > Two > Strips -->\n\n![P](paper/p.svg) and more\n\n<!-- end -->\nAfter\n" +
		"<!-- census.md > Two > Strips ! -->\n\n![P](paper/p.svg)\n\n<!-- end -->"
	if string(paper) != want || string(drawn) != "<svg/>" {
		t.Errorf("the paper is %q and its picture %q", paper, drawn)
	}
	if err := fillPaper("r", "broken.md"); err == nil || !strings.Contains(err.Error(), `no heading "Three"`) {
		t.Errorf("a missing heading gives %v", err)
	}
}
