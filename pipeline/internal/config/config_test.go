package config

import (
	"encoding/json"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"negative/configs"
	"negative/internal/testkit"
)

const clean = `output = "out/é b"
formats = ["parquet", "arrow"]

[[sweep]]
family = "strips"
rules = "partisan-misere"
up_to = 8

[[sweep]]
shapes = ["3x4", "##/#-"]

[[conjecture]]
name = "first"
claim = 'wins_first(concat(x, "AB"))'
`

// stated returns all that a config says.
func stated(c *Config) string { return string(testkit.Must(json.Marshal(c))) }

func TestSavedFormsReadLikeTheCleanOne(t *testing.T) {
	want, err := Read("a.toml", strings.NewReader(clean))
	if err != nil {
		t.Fatal(err)
	}
	utf16 := func(order unicode.Endianness) string {
		text, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(clean, "\n", "\r\n"))
		return text
	}
	for name, text := range map[string]string{
		"BOM":          "\ufeff" + clean,
		"CRLF":         strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":           strings.ReplaceAll(clean, "\n", "\r"),
		"UTF-16LE":     utf16(unicode.LittleEndian),
		"UTF-16BE":     utf16(unicode.BigEndian),
		"pasted":       "```toml\n" + strings.Replace(clean, "[[conjecture]]", "\ufeff[[conjecture]]", 1) + "```\n\x1a",
		"blank lines":  "\n\n" + strings.ReplaceAll(clean, "\n", " \n\n\t"),
		"curly quotes": strings.NewReplacer(`"strips"`, "“strips”", `'wins`, "‘wins", `)'`, ")’", `"AB"`, "“AB”", " = 8", "\u00a0= 8").Replace(clean),
		"capitals":     strings.NewReplacer("sweep", "SWEEP", "up_to", "Up_To", "strips", "Strips", "partisan-misere", "Partisan-Misère", "arrow", "Arrow", "3x4", "4X3").Replace(clean),
	} {
		if got, err := Read("a.toml", strings.NewReader(text)); err != nil || stated(got) != stated(want) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func TestFaultsNameThePlaceAndCause(t *testing.T) {
	for _, c := range []struct{ old, new, want string }{
		{"up_to", "upto", `a.toml:7: unknown key "upto"; did you mean "up_to"?`},
		{"up_to = 8", `up_to = "8"`, "a.toml:7: up_to must be a whole number, not text in quotes"},
		{"up_to = 8", "up_to = 8.5", "a.toml:7: up_to must be a whole number, not a decimal number"},
		{"up_to = 8", "up_to = 2026-01-01", "a.toml:7: up_to must be a whole number, not a date or time"},
		{"up_to = 8", "up_to = 0", "a.toml:7: a sweep's boards have from 1 to 256 squares"},
		{"up_to = 8", "", "a.toml:4: a sweep of strips needs up_to"},
		{"up_to = 8", "up_to = 8\nUP_TO = 9", "are the same key"},
		{"up_to = 8", "up_to = 8\nup_to = 9", "a.toml:8"},
		{"up_to = 8", "up_to = 8\nvalues_up_to = 4", "a.toml:8: partisan-misere games do not add"},
		{"up_to = 8", "up_to = 8\nrows_up_to = -1", "a.toml:8: rows_up_to cannot be negative"},
		{"up_to = 8", "up_to = 8\noutput = 'x'", "a.toml:8: unknown key \"output\"; it belongs at the top"},
		{"up_to = 8", "up_to = 8\nmoves = True", "small letters"},
		{"up_to = 8", "up_to = 8\nmoves = yes", "write true or false"},
		{"up_to = 8", "up_to = 8,", "nothing follows a value"},
		{"up_to = 8", "up_to =", "the value is missing"},
		{"up_to = 8", "up_to: 8", "a config is TOML"},
		{"up_to = 8", "up_to = 8 // squares", "a comment starts with #"},
		{"up_to = 8", "up_to = 8\nworkers = 2", "it is the flag --workers"},
		{"up_to = 8", "up_to = 8\nclaim = 'true'", "it belongs under [[conjecture]]"},
		{`name = "first"`, "values_up_to = 4", "it belongs under [[sweep]]"},
		{`'wins_first(concat(x, "AB"))'`, `"wins_first(concat(x, "AB"))"`, "a.toml:14:32: expected newline but got 'A'; text with double quotes in it goes in single quotes"},
		{`"AB"))'`, "\"AB\"))\n&& true'", "at both ends of text that has several"},
		{"[[conjecture]]", "[definitions]\nhot(b) = 'true'\n[[conjecture]]", `a name with brackets goes in quotes, as in "hot(b)"`},
		{"[[conjecture]]", "[slurm]\nmemory = '4000'\n[[conjecture]]", "a.toml:13: memory needs a unit"},
		{"[[conjecture]]", "[discover]\nup_to = 2\n[[conjecture]]", "a.toml:13: [discover] needs up_to"},
		{"up_to = 8", "up_to = 30\ngaps = true", "a.toml:8: gaps = true is limited"},
		{`"strips"`, "strips", `text goes in quotes, as in family = "strips"`},
		{`"strips"`, `"stripes"`, `a.toml:5: unknown family "stripes"; did you mean "strips"?`},
		{"\"strips\"\nrules = \"partisan-misere\"\nup_to = 8", "'polyominoes'\nup_to = 20", "a.toml:6: polyominoes are limited to 14"},
		{"\"strips\"\nrules = \"partisan-misere\"\nup_to = 8", "'rectangles'\nup_to = 3", "a.toml:6: this sweep has no shapes"},
		{"partisan-misere", "impartail", `a.toml:6: unknown rules "impartail"; did you mean "impartial"?`},
		{"##/#-", "##/#", `a.toml:10: shape "##/#": row 2 has 1 cell but row 1 has 2`},
		{`"3x4"`, "12", "a.toml:10: each item of shapes must be text in quotes, not a whole number"},
		{"shapes =", "family = 'rings'\nshapes =", "a.toml:11: a sweep needs just one of"},
		{"shapes =", "up_to = 5\nshapes =", "a.toml:10: 3x4 has 12 squares, more than up_to"},
		{`"arrow"`, `"csv"`, `a.toml:2: unknown format "csv"; the choices are parquet, arrow`},
		{"out/é b", `C:\temp\new`, "a.toml:1: output \"C:\\temp\\new\" holds a control character"},
		{"out/é b", `C:\Users`, "backslash goes in single quotes"},
		{"é", "\xe9", "a.toml: line 1 is not UTF-8"},
		{"[[conjecture]]", "[conjecture]", "a.toml:12: write each conjecture under [[conjecture]]"},
		{"[[conjecture]]", "[[conjectures]]", `a.toml:12: unknown key "conjectures"; did you mean "conjecture"?`},
		{"wins_first", "win_first", `a.toml:14: conjecture "first"`},
		{"wins_first", "win_first", "wins_first"},
		{"[[conjecture]]", "[[conjecture]]\nname = 'First'\nclaim = 'true'\n[[conjecture]]", "a.toml:16: an earlier conjecture is also named"},
		{"[[conjecture]]", "[slurm]\npartition = \"a\\nrm -rf\"\n[[conjecture]]", "a.toml:13: \"a\\nrm -rf\" is not the name of a partition"},
		{"[[conjecture]]", "[slurm]\nmemory = 'lots'\n[[conjecture]]", `a.toml:13: "lots" is not a size`},
		{"[[conjecture]]", "[discover]\nup_to = 9\nrules = ['impartial-misere']\n[[conjecture]]", "a.toml:14: laws are found from values"},
		{"out/é b", "", "a.toml:1: output is empty"},
		{"up_to = 8", strings.Repeat("a.", 30_000) + "a = 1", "a.toml:7: this key is more than 8 tables deep"},
		{"up_to = 8", "a = [{" + strings.Repeat("a.", 400_000) + "a = 1}]", "a.toml:7: this key is more than 8 tables deep"},
		{"up_to = 8", "a = " + strings.Repeat("{a = ", 9000) + "1" + strings.Repeat("}", 9000), "a.toml:7: this key is more than 8 tables deep"},
		{"[[conjecture]]", "[" + strings.Repeat("a.", 30_000) + "a]", "a.toml:12: this key is more than 8 tables deep"},
		{"[[conjecture]]", "[" + strings.Repeat("a", 30_000) + "]", "a.toml:12: this name is longer than 100 characters"},
		{"output", strings.Repeat("[[sweep]]\n", 60_000) + "output", "a.toml:50001: a config has at most 50,000 keys"},
		{"output", strings.Repeat("#", maxBytes) + "\noutput", "longer than the limit of 1.0 MiB"},
	} {
		text := strings.Replace(clean, c.old, c.new, 1)
		if _, err := Read("a.toml", strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("with %.40q: got %v, want %s", c.new, err, c.want)
		}
	}
}

func TestPresetsLoad(t *testing.T) {
	for _, name := range configs.Names() {
		if c, err := Load(name, Settings{}); err != nil || c.Output != "out/"+name {
			t.Errorf("%s: %+v, %v", name, c, err)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(clean)
	f.Add("sweep = [{family = 'rings', up_to = 3}]\ndefinitions.a = 'b'\n[discover]\nup_to = 4")
	f.Fuzz(func(t *testing.T, text string) {
		if c, err := Read("a.toml", strings.NewReader(text)); err == nil && c.Check() != nil {
			t.Errorf("a manifest could not hold these settings: %v", c.Check())
		}
	})
}
