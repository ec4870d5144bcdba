package userlist

import (
	"encoding/csv"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
)

func TestTablesAsSpreadsheetsSaveThem(t *testing.T) {
	checkBoards(t, map[string]string{
		"Results,,\nExported 2026-03-01,,\n,,\nn,board,note\n1,AB,x\n2,BA,y\n": "AB BA",
		"My results\n2026-03-01\nboard\nAB\n":                                  "AB",
		"Some boards, March\nby A. Lice\nn;board\n1;AB\n":                      "AB",
		"\"Two\nlines\",\nn,board\n1,AB\n":                                     "AB",
		"note,board\r\n\"one\r\n\r\n# 5,BB\r\n\"\"two\"\"\",AB\r\n,,\r\n3,\n":  "AB !7",
		"\"my\nnote\";board;\"a, b\"\nx;AB;\"y\nBA\"\n":                        "AB",
		"\"a, b\";board\nx;AB\n":                                               "AB",
		"board\n\"AB\nBA\"\n":                                                  "AB\nBA",
		"note,board\n\"a “b”, 5, c\",AB\n":                                     "AB",
		"board,note\nAB,\"never closed\nBA,x\n":                                "AB BA",
		"board,note\nAB,\"never closed\nBA,\"x\"\n":                            "AB BA",
		"note,board\nsee 4,5,AB\nx,BA\ny,BB # a, b\n":                          "!2 BA BB",
		"board\nABXA\nboard\nAB\n":                                             "ABXA AB",
		"board,note\nAB,board\nBA,x\n":                                         "AB BA",
		"ABXA\nmy game\nAB\n":                                                  "ABXA AB",
		"n,board\n#DIV/0!,AB\n#N/A,BA\n#TODO, BB\n":                            "AB BA",
		"\"AB\nBA\n": "\"AB BA",
	})
}

func TestNoLineWaitsForTheNext(t *testing.T) {
	for _, line := range []string{"AB", "ABXA", "not a board", "A,B", `"AB`, "A\xff"} {
		synctest.Test(t, func(t *testing.T) { // which fails on a deadlock
			r, w := io.Pipe()
			defer w.Close()
			go io.WriteString(w, line+"   \n") //nolint:errcheck // a failure leaves nothing to read
			for e := range Boards(r) {
				if e.Number != 1 {
					t.Errorf("%q gives %+v", line, e)
				}
				break
			}
		})
	}
}

// FuzzBoards reads any text as a list, and as the notes of a table, where it must change nothing.
func FuzzBoards(f *testing.F) {
	f.Add("Title,\nn,board\n\"1\n\",AB\n")
	f.Add("\ufeff'AB' # c\r\n\"x;\t")
	f.Fuzz(func(t *testing.T, text string) {
		last := 0
		for e := range Boards(strings.NewReader(text)) {
			if e.Number <= last || e.Text == "" && e.Err == nil {
				t.Fatalf("after line %d comes %+v", last, e)
			}
			last = e.Number
		}
		note := strings.ToValidUTF8(text, "?")
		if strings.Count(note, "\n")+strings.Count(note, "\r") >= mostAhead {
			return
		}
		var table strings.Builder
		if err := csv.NewWriter(&table).WriteAll([][]string{{"n", "note", "board"}, {"1", note, "AB"}, {"2", note, "BA"}}); err != nil {
			t.Fatal(err)
		}
		if got := Boards(strings.NewReader(table.String())); show(got) != "AB BA" {
			t.Errorf("%q is read as %+v", &table, slices.Collect(Boards(strings.NewReader(table.String()))))
		}
	})
}
