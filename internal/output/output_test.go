package output

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"negative/internal/testkit"
)

func TestSealTellsAnEditFromASave(t *testing.T) {
	for _, name := range []string{"a.tex", "a.md", "a.bib"} {
		path := filepath.Join(t.TempDir(), name)
		testkit.Check(t, WriteBytes(path, []byte("one\ntwo\n")))
		data, err := os.ReadFile(path)
		testkit.Check(t, err)
		ours := string(data)
		for text, want := range map[string]error{
			ours:                                   nil,
			"\ufeff" + ours:                        nil,
			strings.ReplaceAll(ours, "\n", "\r\n"): nil,
			strings.TrimSpace(ours):                nil,
			" \n":                                  nil,
			ours + "three":                         ErrEdited,
			strings.Replace(ours, "two", "2", 1):   ErrEdited,
			"one\ntwo\n":                           errForeign,
		} {
			testkit.Check(t, os.WriteFile(path, []byte(text), 0o666))
			if err := CheckSeal(path); !errors.Is(err, want) {
				t.Errorf("%s with %q: got %v, want %v", name, text, err, want)
			}
		}
	}
}

func TestReplacedFileKeepsItsPermissions(t *testing.T) {
	path := filepath.Join(t.TempDir(), "private.csv")
	testkit.Check(t, os.WriteFile(path, nil, 0o600))
	before, _ := os.Stat(path)
	testkit.Check(t, WriteBytes(path, []byte("a\n")))
	if after, _ := os.Stat(path); after.Mode() != before.Mode() || after.Size() != 2 {
		t.Errorf("mode %v and %d bytes, want %v and 2", after.Mode(), after.Size(), before.Mode())
	}
}
