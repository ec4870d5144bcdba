package pipeline_test

import (
	"cmp"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"negative/internal/formats"
	"negative/internal/lang"
	"negative/internal/output"
	"negative/internal/testkit"
	"negative/pipeline"
	"negative/reports/conjecture"
)

var (
	sequences = flag.Int("sequences", 0, "how many sequences TestModel tries, if not the usual few")
	firstSeed = flag.Int("seed", 0, "the seed of its first sequence")
)

// TestModel has a user edit a config and its file of graphs at random, and run, report, prune and kill.
func TestModel(t *testing.T) {
	const steps = 6
	for seed := *firstSeed; seed < *firstSeed+cmp.Or(*sequences, testkit.Sized(2, 6, 36)); seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			u := &user{T: t, Rand: rand.New(rand.NewPCG(uint64(seed), 25)), folder: t.TempDir(), strips: 4, good: "wins_first(b)", graphs: "Bw\nBo\n"}
			for range 2 {
				u.claims = append(u.claims, u.newClaim())
			}
			for range steps {
				u.step()
				for range 1 + u.IntN(2) {
					u.edit()
				}
			}
			u.verify()
		})
	}
}

// A claim is a [[conjecture]] of the user's config.
type claim struct {
	name, description, text, over string
	upTo, yUpTo                   int
}

// A user has a config, a file of graphs, and a memory of the verdicts that the dataset has shown.
type user struct {
	*testing.T
	*rand.Rand
	folder string

	strips       int
	good, graphs string
	claims       []claim

	owed    map[string]shownVerdict // by name: those that were finished, and that nothing has since been allowed to delete
	settled bool                    // whether the last command ran to its end
}

// A shownVerdict is what verdicts.parquet says of a conjecture, with what the manifest says it is about.
type shownVerdict struct {
	about       string
	upTo, yUpTo int
}

func (v shownVerdict) covers(old shownVerdict) bool {
	return v.about == old.about && v.upTo >= old.upTo && v.yUpTo >= old.yUpTo
}

func pick[T any](u *user, of ...T) T { return of[u.IntN(len(of))] }

func (u *user) newClaim() claim {
	c := claim{name: pick(u, "", "", "a", "b", "c"), over: pick(u, "strips", "strips", "my.g6")}
	c.text = pick(u, "good(x)", "edges(x) < 3", "outcome(x) == outcome(reverse(x))", "good(x + y) || squares(x) < 3")
	c.upTo = 3 + u.IntN(3)
	if c.over == "strips" && !strings.Contains(c.text, "+ y") && u.IntN(3) == 0 {
		c.upTo = 0 // as far as the sweep goes
	}
	if c.name != "" && slices.ContainsFunc(u.claims, func(other claim) bool { return other.name == c.name }) {
		c.name = ""
	}
	return c
}

func (u *user) edit() {
	i := u.IntN(len(u.claims))
	c := &u.claims[i]
	switch u.IntN(10) {
	case 0:
		u.strips = 2 + u.IntN(5)
	case 1:
		u.good = pick(u, "wins_first(b)", "squares(b) > 0")
	case 2:
		u.graphs = pick(u, "Bw\nBo\n", "Bo\nBO\n", "Bo\nC~\n")
	case 3, 4:
		c.upTo = 3 + u.IntN(3)
	case 5:
		c.description += "x"
	case 6:
		fresh := u.newClaim()
		c.text, c.upTo, c.yUpTo = fresh.text, 3+u.IntN(3), 0
	case 7:
		u.claims = append(u.claims[:min(len(u.claims), 2)], u.newClaim())
	case 8:
		u.claims[i] = u.newClaim()
	case 9:
		if strings.Contains(c.text, "+ y") {
			c.yUpTo = 3 + u.IntN(2)
		}
	}
}

func (u *user) dir() string { return filepath.Join(u.folder, "out") }

func (u *user) config() *pipeline.Config {
	text := strips(u.strips, "rows_up_to = 2") + fmt.Sprintf("[definitions]\n'good(b)' = '%s'\n", u.good)
	for _, c := range u.claims {
		text += fmt.Sprintf("[[conjecture]]\nname = %q\ndescription = %q\nclaim = %q\nover = %q\n", c.name, c.description, c.text, c.over)
		if c.upTo > 0 {
			text += fmt.Sprintln("up_to =", c.upTo)
		}
		if c.yUpTo > 0 {
			text += fmt.Sprintln("y_up_to =", c.yUpTo)
		}
	}
	u.Logf("with the graphs %q:\n%s", u.graphs, text)
	check(u.T, os.WriteFile(filepath.Join(u.folder, "my.g6"), []byte(u.graphs), 0o666))
	c := must(pipeline.ReadConfig(filepath.Join(u.folder, "my.toml"), strings.NewReader(text)))(u.T)
	c.Output = u.dir()
	return c
}

var errKilled = errors.New("killed")

// killAfter lets a number of changes reach the disk, and then none. The function that it returns undoes that.
func killAfter(changes int) func() {
	step, left := output.Change, new(atomic.Int64)
	left.Store(int64(changes))
	output.Change = func(change func() error) error {
		if left.Add(-1) < 0 {
			return errKilled
		}
		return step(change)
	}
	return func() { output.Change = step }
}

// step plans a command, runs it, perhaps kills it, and holds the dataset to the rules.
func (u *user) step() {
	c, o := u.config(), pipeline.Options{Workers: 1, Prune: u.IntN(5) == 0, For: pick(u, 0, 0, time.Hour, 1500*time.Millisecond)}
	_, noDataset := formats.ReadManifest(u.dir())
	isReport := noDataset == nil && u.IntN(5) == 0
	if isReport {
		o = pipeline.Options{Workers: 1}
	}
	plan, err := pipeline.Plan(c, o)
	if errors.Is(err, pipeline.ErrRefused) && strings.Contains(err.Error(), "defines differently") {
		return
	}
	check(u.T, err)
	before, tablesBefore := u.owed, u.tables()
	u.owed = map[string]shownVerdict{}
	for name, v := range before {
		if !slices.Contains(plan.Delete, "the verdict on "+name) {
			u.owed[name] = v
		} else if !o.Prune && !u.restates(name, v) {
			u.Errorf("the plan deletes %s, which the config does not restate", name)
		}
	}

	changes := pick(u, u.IntN(20), u.IntN(80), 1e9, 1e9, 1e9)
	u.Logf("report: %v; prune: %v; for %v; killed after %d changes; the plan deletes %q", isReport, o.Prune, o.For, changes, plan.Delete)
	revive := killAfter(changes)
	if isReport {
		_, err = pipeline.Report(u.Context(), u.dir(), c, o)
	} else {
		_, err = pipeline.Run(u.Context(), c, o)
	}
	revive()
	ranOut := o.For > 0 && err != nil && strings.Contains(err.Error(), "nothing was solved")
	lacksTables := err != nil && isReport && strings.Contains(err.Error(), "no sweep holds")
	if err != nil && !errors.Is(err, errKilled) && !ranOut && !lacksTables {
		u.Fatal(err)
	}
	wasSettled := u.settled
	u.settled = err == nil
	after := u.shown()
	if err != nil {
		u.verify()
		return
	}

	for name, old := range u.owed {
		if !after[name].covers(old) {
			u.Errorf("the verdict on %s was %+v, and is %+v", name, old, after[name])
		}
	}
	for name, old := range before {
		if _, kept := u.owed[name]; !kept && wasSettled && after[name].covers(old) {
			u.Errorf("the plan was to delete %s, and it is still there", name)
		}
	}
	lostTables := slices.ContainsFunc(tablesBefore, func(path string) bool { return !slices.Contains(u.tables(), path) })
	planned := slices.ContainsFunc(plan.Delete, func(phrase string) bool { return strings.Contains(phrase, "outcomes") })
	if lostTables != planned || planned && !o.Prune {
		u.Errorf("the plan deletes %q, and the tables %v became %v", plan.Delete, tablesBefore, u.tables())
	}
	u.owed = after
}

// restates reports whether the config has a claim that takes the place of a verdict, and says something else.
func (u *user) restates(name string, old shownVerdict) bool {
	return slices.ContainsFunc(u.claims, func(c claim) bool {
		sameWords := strings.HasPrefix(old.about, fmt.Sprintln(c.text, c.over))
		now := shownVerdict{about: about(c.text, c.over, u.good, u.graphs), upTo: c.upTo}
		if strings.Contains(c.text, "+ y") {
			now.yUpTo = cmp.Or(c.yUpTo, c.upTo)
		}
		isNamesake := c.name == name || c.name == "" && strings.HasPrefix(name, "conjecture-") && sameWords
		return isNamesake && !now.covers(old) && !old.covers(now)
	})
}

// about returns all that decides a verdict, but for its bounds.
func about(text, over, good, graphs string) string {
	words := fmt.Sprintln(text, over)
	if strings.Contains(text, "good") {
		words += good
	}
	if over != "strips" {
		words += fmt.Sprint(slices.Sorted(strings.FieldsSeq(graphs)))
	}
	return words
}

func (u *user) tables() []string {
	return must(filepath.Glob(filepath.Join(u.dir(), "tables", "*")))(u.T)
}

func (u *user) verify() {
	if _, err := formats.ReadManifest(u.dir()); err == nil {
		if found := problems(u.T, u.dir(), false); len(found) > 0 {
			u.Errorf("verify finds %v", found)
		}
	}
}

// shown returns the verdicts on show, and holds each to a fresh check of what the manifest states.
func (u *user) shown() map[string]shownVerdict {
	manifest, err := formats.ReadManifest(u.dir())
	if err != nil {
		return nil
	}
	var stated struct {
		Definitions map[string]string
		Conjectures []conjecture.Spec
	}
	check(u.T, json.Unmarshal(manifest.Settings, &stated))
	rows := map[string][]formats.VerdictRow{}
	if _, err := os.Stat(filepath.Join(u.dir(), "verdicts.parquet")); err == nil {
		for _, row := range rowsOf[formats.VerdictRow](u.T, u.dir(), "verdicts.parquet") {
			rows[row.Conjecture] = append(rows[row.Conjecture], row)
		}
	}
	shown := map[string]shownVerdict{}
	for _, spec := range stated.Conjectures {
		page, _ := os.ReadFile(filepath.Join(u.dir(), "reports", "conjectures", spec.Name+".md")) // it may have none yet
		if page == nil && rows[spec.Name] == nil && !manifest.Complete {
			continue
		}
		v, ok := u.freshCheck(spec, stated.Definitions, manifest.Complete, rows[spec.Name], string(page))
		if !ok && !u.settled && !manifest.Complete {
			// A kill can fall between the rows and the page. Each must then be a fresh check by itself.
			_, isPageRight := u.freshCheck(spec, stated.Definitions, false, nil, string(page))
			v, ok = u.freshCheck(spec, stated.Definitions, false, rows[spec.Name], "")
			ok = ok && isPageRight
		}
		if !ok {
			u.Errorf("no check of %+v gives the rows %v and the page\n%s", spec, rows[spec.Name], page)
		}
		v.about = about(spec.Claim, spec.Over, stated.Definitions["good(b)"], spec.Files[spec.Over])
		shown[spec.Name] = v
		delete(rows, spec.Name)
	}
	pages := must(filepath.Glob(filepath.Join(u.dir(), "reports", "conjectures", "*.md")))(u.T)
	isStray := func(page string) bool { return shown[strings.TrimSuffix(filepath.Base(page), ".md")].about == "" }
	if len(rows) > 0 || slices.ContainsFunc(pages, isStray) {
		u.Errorf("%v or %v show what the manifest does not state", rows, pages)
	}
	return shown
}

// freshCheck looks for a check of a spec that gives some rows and a page. An unfinished dataset may show one with lower bounds.
func (u *user) freshCheck(spec conjecture.Spec, definitions map[string]string, complete bool, rows []formats.VerdictRow, page string) (shownVerdict, bool) {
	const largest = 6
	exact := complete && spec.UpTo > 0
	for upTo := cmp.Or(spec.UpTo, largest); upTo > 0; upTo-- {
		yBounds := []int{0}
		if strings.Contains(spec.Claim, "+ y") {
			yBounds = []int{5, 4, 3, 2, 1}
		}
		for _, yUpTo := range yBounds {
			statedY := cmp.Or(spec.YUpTo, spec.UpTo)
			if exact && upTo != spec.UpTo || yUpTo > 0 && (yUpTo > statedY || exact && yUpTo != statedY) {
				continue
			}
			bounded := spec
			bounded.UpTo, bounded.YUpTo = upTo, yUpTo
			v := must(pipeline.Check(u.Context(), pipeline.Question{Spec: bounded, Definitions: definitions}, pipeline.Options{Workers: 1}))(u.T)
			sameRow := func(row formats.VerdictRow, size lang.Size) bool {
				return int(row.Squares) == size.Squares && row.Tested == size.Tested && row.Counterexamples == size.Counterexamples && row.Smallest == size.Smallest
			}
			plainPage := strings.NewReplacer("\\", "", "`", "", "*", "").Replace(strings.ToLower(page))
			samePage := page == "" || strings.Contains(plainPage, v.Range) && strings.Contains(plainPage, "refuted") == (v.Status == conjecture.Refuted)
			if samePage && (rows == nil && !complete || slices.EqualFunc(rows, v.BySize, sameRow)) {
				return shownVerdict{upTo: upTo, yUpTo: yUpTo}, true
			}
		}
	}
	return shownVerdict{}, false
}
