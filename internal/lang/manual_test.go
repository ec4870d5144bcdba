package lang

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"

	"negative/internal/lang/eval"
	"negative/internal/lang/typed"
	"negative/internal/testkit"
	"negative/internal/usertext"
)

type config struct {
	Definitions map[string]string
	Conjecture  []Spec
}

func parseConfig(text string) (c config) {
	testkit.Must(0, toml.Unmarshal([]byte(text), &c))
	return c
}

func projectFile(t *testing.T, name string) string {
	return strings.ReplaceAll(string(testkit.Must(os.ReadFile(filepath.Join(testkit.Root(t), name)))), "\r\n", "\n")
}

func TestManualExamples(t *testing.T) {
	page := projectFile(t, "docs/conjectures.md")
	examples := regexp.MustCompile("(?s)```toml\n(.*?)\n# (.*?)\n```").FindAllStringSubmatch(page, -1)
	if len(examples) < 12 || len(examples) != strings.Count(page, "```toml") {
		t.Fatalf("found %d examples", len(examples))
	}
	for _, example := range examples {
		c := parseConfig(example[1])
		if got := verdictOf(t, c.Conjecture[0], c.Definitions).Sentence(); got != example[2] {
			t.Errorf("%s\n# %s\nbut the page says\n# %s", example[1], got, example[2])
		}
	}
}

func TestManualIsComplete(t *testing.T) {
	page := projectFile(t, "docs/language.md")
	for _, name := range eval.Functions.Names() {
		if !strings.Contains(page, "`"+name+"(") && !strings.Contains(page, "`b "+name+" ") {
			t.Errorf("the function %s is not described", name)
		}
	}
	for _, limit := range []int{typed.MaxNodes, typed.MaxSteps, eval.MaxMultiple, eval.MaxDepth, maxN} {
		if !strings.Contains(page, usertext.Count(limit)) {
			t.Errorf("the limit of %d is not stated", limit)
		}
	}
}

// The results in this table came from separate programs, apart from the last group.
func TestClaimsPreset(t *testing.T) {
	const holds = ""
	want := map[string]struct {
		upTo     int
		smallest string
	}{
		"extension-first": {12, "BABABB"}, "extension-second": {12, "BB"}, "extension-both": {12, "AABAABBBBB"},
		"extension-first-as-stated": {5, holds},
		"greedy":                    {6, "AABB"}, "greedy-only-win": {4, holds},
		"strips-up-to-reflection": {12, holds},
		"listed-wins":             {4, "ABBA"}, "listed-losses": {4, holds},
		"no-choice-on-three": {3, holds}, "no-choice-beyond": {6, "AAAA"},
		"white-presses-suffice": {6, "AAB"},

		"pair-before-island": {7, holds}, "pair-at-once": {7, holds},
		"gifts-never-needed": {6, "AAABB"}, "gifts-never-better": {6, "AAABB"},
		"parity": {6, "BBBB"}, "parity-misere": {6, "ABB"}, "parity-rectangles": {6, "AAA/BAB"},
	}
	preset := parseConfig(projectFile(t, "configs/claims.toml"))
	if len(preset.Conjecture) != len(want) {
		t.Errorf("the preset has %d conjectures, want %d", len(preset.Conjecture), len(want))
	}
	for _, spec := range preset.Conjecture {
		w := want[spec.Name]
		if spec.UpTo < w.upTo || spec.Description == "" {
			t.Errorf("%s stops at %d, or has no description", spec.Name, spec.UpTo)
		}
		spec.UpTo = w.upTo
		v := verdictOf(t, spec, preset.Definitions)
		if v.Smallest != w.smallest || (v.Status == Holds) != (w.smallest == holds) || v.Undecided > 0 {
			t.Errorf("%s %s; want the smallest counterexample %q", spec.Name, v.Sentence(), w.smallest)
		}
		if spec.Name == "listed-wins" && v.Counterexamples != 1 {
			t.Errorf("%s %s; want only one", spec.Name, v.Sentence())
		}
	}
}

// The page of other games shows only definitions that are tested.
func TestOtherGamesPage(t *testing.T) {
	tested := otherGames(t)
	for _, example := range regexp.MustCompile("(?s)```toml\n(?:\\[definitions]\n)?(.*?)```").FindAllStringSubmatch(projectFile(t, "docs/other-games.md"), -1) {
		for name, body := range parseConfig("[definitions]\n" + example[1]).Definitions {
			if tested[name] != body {
				t.Errorf("%s is %s, and not %s", name, tested[name], body)
			}
		}
	}
}
