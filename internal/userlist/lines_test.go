package userlist

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"negative/internal/usertext"
	"os"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"
)

// show writes each entry's text, or the number of a bad line.
func show(entries iter.Seq[usertext.Line]) string {
	var words []string
	for e := range entries {
		if e.Err != nil {
			e.Text = fmt.Sprint("!", e.Number)
		}
		words = append(words, e.Text)
	}
	return strings.Join(words, " ")
}

// checkBoards holds each list to what show gives of its boards.
func checkBoards(t *testing.T, lists map[string]string) {
	t.Helper()
	for list, want := range lists {
		if got := show(Boards(strings.NewReader(list))); got != want {
			t.Errorf("%q is read as %q, want %q", list, got, want)
		}
	}
}

func TestBoardsAsPeopleSaveThem(t *testing.T) {
	utf16 := func(order unicode.Endianness) string {
		text, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String("Board\r\nAB\r\n-A/AB\r\n")
		return text
	}
	for _, list := range []string{
		"AB\n-A/AB", "AB\r\n-A/AB\r\n\x1a", "AB\r-A/AB\r", "\ufeffAB\n\ufeff-A/AB\n",
		utf16(unicode.LittleEndian), utf16(unicode.BigEndian),
		"\n  AB\u00a0\n\n\t\n\t-A/AB\t\n\n",
		"# caf\xe9, boards\nAB # first, easy\n  # next\n-A/AB\n",
		"\"AB\"\n'-A/AB'\n", "\u201cAB\u201d\n\u2018\u2013A/AB\u2019\n", "AB\n'-A/AB\n", "\"AB\",\n\"-A/AB\",\n",
		"BOARD\nAB\n-A/AB\n", "Boards to try\n\n\"board\"\nAB\n-A/AB\n", "AB;;\n;;\n-A/AB;;\n",
		",board\n0,AB\n1,-A/AB\n", "\tboard\n0\tAB\n1\t-A/AB\n",
		"sep=;\nnumber;board;note\n5;AB;x\n;;\n9;-A/AB;y\n",
		"shape_name,value,board\n1x2,\"{0,*|1}\",AB\n\"x##/#-\",0,-A/AB\n",
		"my position\tnote\nAB\t#1\n-A/AB\t\n",
	} {
		if got := show(Boards(iotest.OneByteReader(strings.NewReader(list)))); got != "AB -A/AB" {
			t.Errorf("%q is read as %q", list, got)
		}
	}
}

func TestBadLinesLoseNoGoodOnes(t *testing.T) {
	checkBoards(t, map[string]string{
		"ABXA\nAB\n":                "ABXA AB",
		"AB\nboard\nBA\n":           "AB board BA",
		"AB\r\n\r\nA\xffB\r\nBA":    "AB !3 BA",
		"AB\n\x00\nBA":              "AB \x00 BA",
		"AB,BA\nBB\n":               "!1 BB",
		"AB,a good board\nBB\n":     "!1 BB",
		"number,shape\n21,2x2\n":    "!1 !2",
		"AB\n#NAME?\nBA\n":          "AB !2 BA",
		"n,board\n1,#NAME?\n2,BA\n": "!2 BA",
		"n,board\n1\n2,\n3,BA\n":    "!2 !3 BA",
		"A\x00B\x00\n\x00B\x00":     "!1",
	})
}

func TestLines(t *testing.T) {
	in := io.MultiReader(strings.NewReader("{0,*|1} # a comment\n\n\"AB\"\n1/"), iotest.ErrReader(errors.New("broken")))
	if got := show(Lines(in)); got != `{0,*|1} "AB" !4` {
		t.Errorf("got %q", got)
	}
	if os.Getenv("NEGATIVE_LONG") == "1" {
		if got := show(Lines(strings.NewReader(strings.Repeat("1", usertext.LongestLine+1) + "\n2"))); got != "!1 2" {
			t.Errorf("a line past the limit gives %.20q", got)
		}
	}
}
