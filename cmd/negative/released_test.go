package main

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"negative/internal/proof"
	"negative/internal/testkit"
	"negative/reports/conjecture"
)

var record = flag.String("record", "", "record this released `program`'s interface in testdata/released")

// TestReleasedInterface holds the promise that each release's commands, flags, config keys and JSON
// fields keep working. Its records are never edited.
func TestReleasedInterface(t *testing.T) {
	dir := testkit.Must(filepath.Abs("../../testdata/released"))
	if *record != "" {
		version := strings.Fields(string(testkit.Must(exec.Command(*record, "--version").Output())))[1]
		facts := interfaceOf(t, *record, dir, version)
		maps.DeleteFunc(facts, func(fact string, _ bool) bool { return implied(facts, fact) })
		text := strings.Join(slices.Sorted(maps.Keys(facts)), "\n") + "\n"
		testkit.Check(t, os.WriteFile(filepath.Join(dir, "interface-"+version+".txt"), []byte(text), 0o666))
	}
	testkit.OnlyLong(t)
	records := testkit.Must(filepath.Glob(filepath.Join(dir, "interface-*.txt")))
	if len(records) == 0 {
		t.Fatalf("%s has no record of an interface", dir)
	}
	for _, path := range records {
		version := strings.TrimSuffix(strings.TrimPrefix(filepath.Base(path), "interface-"), ".txt")
		facts := interfaceOf(t, "negative", dir, version)
		for line := range strings.Lines(string(testkit.Must(os.ReadFile(path)))) {
			if fact := strings.TrimSpace(line); !facts[fact] && !inResults.MatchString(fact) {
				t.Errorf("version %s had this, and it is gone: %s", version, fact)
			}
		}
	}
}

// These fields are printed only for what the program cannot settle, which a later release may well.
func TestReleasedFieldsOfOpenQuestions(t *testing.T) {
	for text, into := range map[string]any{
		`{"caveats": ["a"]}`: new(conjecture.Verdict), `{"sampled_up_to": 1, "unproved": "a"}`: new(proof.PrefixRule),
	} {
		decoder := json.NewDecoder(strings.NewReader(text))
		decoder.DisallowUnknownFields()
		testkit.Check(t, decoder.Decode(into))
	}
}

// facts are lines such as "check: flag --up-to VALUE" and "status: .rows is a number".
type facts map[string]bool

// implied reports whether another fact says more of the same field.
func implied(all facts, fact string) bool {
	for other := range all {
		if rest, ok := strings.CutPrefix(other, fact); ok && (strings.HasPrefix(rest, " is ") || strings.HasPrefix(rest, ".")) {
			return true
		}
	}
	return false
}

var (
	commandInHelp = regexp.MustCompile(`(?m)^  ([a-z]+)  +[A-Z]`)
	flagInHelp    = regexp.MustCompile(`(?m)^  (?:(-\w),|   ) (--[\w-]+)( \S)?`)
	directive     = regexp.MustCompile(`(?m)^#SBATCH (--(?:partition|account|time|mem|cpus-per-task)\W.*)`)

	// The records also describe the files in results/, which the manual says are for the program's own use.
	inResults = regexp.MustCompile(`^(verdict|table|proof|values|laws-[a-z]+)\.json: `)
)

// interfaceOf uses a program as a script for some version would, and notes what the script could rely on.
func interfaceOf(t *testing.T, program, records, version string) facts {
	found, home, config := facts{}, t.TempDir(), filepath.Join(records, "config-"+version+".toml")
	run := func(status int, args ...string) []byte {
		var stderr bytes.Buffer
		command := exec.CommandContext(t.Context(), program, args...)
		command.Dir, command.Stderr = home, &stderr
		stdout, err := command.Output()
		if command.ProcessState.ExitCode() != status {
			t.Fatalf("%v should exit with %d: %v\n%s", args, status, err, &stderr)
		}
		return stdout
	}
	ask := func(status int, args ...string) { found.addJSON(t, args[0], run(status, append(args, "--json")...)) }

	for _, command := range append(commandInHelp.FindAllStringSubmatch(string(run(0, "--help")), -1), []string{"", ""}) {
		for _, f := range flagInHelp.FindAllStringSubmatch(string(run(0, strings.Fields(command[1]+" --help")...)), -1) {
			for _, name := range strings.Fields(f[1] + " " + f[2]) {
				found[fmt.Sprintf("%s: flag %s%s", strings.TrimSpace("negative "+command[1]), name, strings.Repeat(" VALUE", len(f[3])/2))] = true
			}
		}
	}
	for _, d := range directive.FindAllStringSubmatch(string(run(0, "submit", config, "--dry-run")), -1) {
		found["submit: asks for "+d[1]] = true
	}

	ask(0, "plan", config)
	run(0, "run", config)
	for _, path := range testkit.Must(filepath.Glob(filepath.Join(home, "data", "*.json"))) {
		found.addJSON(t, filepath.Base(path), testkit.Must(os.ReadFile(path)))
	}
	strips := func(upTo string) string {
		return testkit.Save(t, "strips.toml", []byte("output = 'data'\n[[sweep]]\nfamily = 'strips'\nrows_up_to = 3\nup_to = "+upTo))
	}
	ask(0, "plan", strips("2"))
	ask(0, "plan", strips("2"), "--prune")
	ask(2, "plan", strips("50"))
	ask(0, "solve", "AAAABBAB", "--explain")
	ask(0, "solve", "AB/BB")
	ask(0, "solve", "BBB", "--rules", "impartial")
	ask(0, "solve", "BBA", "--rules", "partisan-misere")
	ask(0, "solve", "AAB", "--brief")
	ask(0, "solve", "ABBA/BABB/AABA/BBAB", "--effort", "0.002") // which leaves some answers out
	ask(0, "calc", "{2|0}", "^", "^ > 0")
	ask(1, "check", "first(x)", "--define", "first(b)=wins_first(b)", "--up-to", "3")
	ask(0, "check", "--total", "1", "--terms", "2,4", "--up-to", "2")
	ask(0, "discover", "--up-to", "11", "--certificates", "proofs")
	ask(0, "discover", "--check", filepath.Join("proofs", "partisan-AAAAB.proof"))
	if version != "1.0.0" {
		ask(0, "plan", strips("8"), "--for", "1h")
		ask(0, "solve", "ABB", "--rules", "partisan-pass", "--three-players", "--bidding")
		ask(0, "tabulate", "outcome(x)", "squares(x)", "--up-to", "3")
		ask(0, "prove", `wins_first(concat(x, "AB"))`, "--given", "value(x) >= 1", "--up-to", "8", "--certificate", "claim.proof")
		ask(0, "prove", "--check", "claim.proof")
		ask(0, "repair", `wins_first(concat(x, "AB"))`, "--given", "wins_first(x)", "--up-to", "8", "--best", "1")
	}
	ask(0, "verify", "data")
	testkit.Check(t, os.Remove(filepath.Join(home, "data", "tables", "partisan-strip-02.outcomes")))
	ask(0, "status", "data")
	ask(1, "verify", "data")
	return found
}

// addJSON notes the path and the type of every field in a stream of objects.
func (found facts) addJSON(t *testing.T, source string, data []byte) {
	var add func(path string, value any)
	add = func(path string, value any) {
		kind := "" // of a null, only the field is promised
		switch value := value.(type) {
		case map[string]any:
			for key, field := range value {
				add(path+"."+key, field)
			}
		case []any:
			for _, item := range value {
				add(path+"[]", item)
			}
			kind = " is a list"
		case string:
			kind = " is a string"
		case float64:
			kind = " is a number"
		case bool:
			kind = " is true or false"
		}
		found[source+": "+path], found[source+": "+path+kind] = true, true
	}
	for decoder := json.NewDecoder(bytes.NewReader(data)); decoder.More(); {
		var object any
		testkit.Check(t, decoder.Decode(&object))
		add("", object)
	}
}
