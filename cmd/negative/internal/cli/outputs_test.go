package cli

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"negative/internal/output"
	"negative/internal/testkit"
)

// On Windows no file can take the place of one that a spreadsheet has open.
func TestResultOutlivesAFileThatIsOpen(t *testing.T) {
	change := output.Change
	defer func() { output.Change = change }()
	output.Change = func(func() error) error { return errors.New("access is denied") }

	for _, c := range []struct {
		args          []string
		printed, kept string
	}{
		{[]string{"check", "wins_first(x)", "--up-to", "2", "--out"}, "refuted", "BB"},
		{[]string{"tabulate", "outcome(x)", "--up-to", "2", "--out"}, "The table", "outcome(x)"},
		{[]string{"prove", `value(concat("AAAAB", x)) == value(concat("AB", x)) + 1`, "--up-to", "2", "--out"}, "proved", "checker"},
	} {
		dir, ending := t.TempDir(), ".csv"
		if c.args[0] == "prove" {
			ending = ""
		}
		open, taken, kept := filepath.Join(dir, "r"+ending), filepath.Join(dir, "r-2"+ending), filepath.Join(dir, "r-3"+ending)
		testkit.Check(t, errors.Join(os.WriteFile(open, []byte("old"), 0o666), os.WriteFile(taken, []byte("old"), 0o666)))
		var out, log strings.Builder
		status := Main(t.Context(), append(c.args, open), nil, &out, &log)
		if status != exitFailed || !strings.Contains(out.String(), c.printed) || !strings.Contains(log.String(), "the result is in "+kept) {
			t.Errorf("%v: status %d, after %q and %q", c.args, status, &out, &log)
		}
		for path, want := range map[string]string{open: "old", taken: "old", kept: c.kept} {
			if data, _ := os.ReadFile(path); !strings.Contains(string(data), want) {
				t.Errorf("%v: %s holds %q", c.args, path, data)
			}
		}
	}
}
