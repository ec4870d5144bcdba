package main

import (
	"encoding/json"
	"fmt"
	"log"
	"os"
	"strconv"
	"strings"

	"negative/internal/lang"
	"negative/internal/lists"
	"negative/retro"
)

// evaluator sets the check of Gizogin's first claim against a loop in Go, once the tables are solved.
func (b bench) evaluator() { goBenchmark("./internal/lang", "Extension", b.rounds) }

// conjectures checks each of the known conjectures to its reach, from nothing, and sets its time against
// that of the baseline's strips to 32 and against its plan's.
func (b bench) conjectures() {
	baseline := fixed("absorb.cc", b.medians(b.baseline("absorb", "32"))[0].seconds)
	for _, f := range known("conjectures") { // name, rules, over, given, claim, reach, size, tested, counterexamples
		upTo := func(size string) trial {
			return b.check(f[0], f[4], "--rules", f[1], "--over", f[2], "--given", f[3], "--up-to", size)
		}
		config := fmt.Sprintf("[[conjecture]]\nrules = %q\nover = %q\ngiven = %q\nclaim = %q\nup_to = %s", f[1], f[2], f[3], f[4], f[5])
		plan := decode[struct{ Seconds float64 }](b.onConfig(config, "plan", "--json"))
		verdict := decode[lang.Verdict](b.compare(upTo(f[5]), fixed("its plan", plan.Seconds), baseline)[0])

		if len(verdict.Variables) > 1 { // the counts depend on how far y goes, so they need a check of just the listed size
			verdict = decode[lang.Verdict](upTo(f[6]).run())
		}
		for _, size := range verdict.BySize {
			if got := fmt.Sprint(size.Tested, size.Counterexamples); strconv.Itoa(size.Squares) == f[6] && got != f[7]+" "+f[8] {
				log.Fatalf("the cases tested and the counterexamples are %s, against this line:\n%s", got, f)
			}
		}
	}
}

// wordings sets some conjectures against others that say nearly the same more plainly.
func (b bench) wordings() {
	compare := func(claim, plain string, flags ...string) {
		b.compare(b.check(claim, claim, flags...), yardstick(b.check("its plain form", plain, flags...)))
	}
	compare(`any(map(8..15, strip(#)), wins_first(concat(x, #)))`,
		`any(["AAA", "AAB", "ABA", "ABB", "BAA", "BAB", "BBA", "BBB"], wins_first(concat(x, #)))`, "--up-to=26")
	compare(`value(concat("A", x)) - value(concat("B", x)) + 2 >= 0`, `value(concat("A", x)) + 2 >= value(concat("B", x))`, "--up-to=19")
	compare(`outcome(x + "AA") == outcome(x)`, `outcome(concat(x, "AA")) == outcome(x)`, "--rules=partisan-misere", "--up-to=24")

	var twoRows []string // of As, from 2x2 to 2x14
	for length := 2; length <= 14; length++ {
		twoRows = append(twoRows, strconv.Quote(retro.RectangleShape(2, length).Board(0).String()))
	}
	b.compare(
		b.check("wins_first(x)", "wins_first(x)", `--given=height(x) == 2 && count(x, "B") == 0`, "--over=rectangles", "--up-to=28"),
		yardstick(b.check("its plain form", "all(["+strings.Join(twoRows, ", ")+"], wins_first(#) || !wins_first(#))", "--up-to=1")))
}

// repair sets the search for repairs of Gizogin's first claim, with their proofs, against its check.
func (b bench) repair() {
	for _, upTo := range []string{"--up-to=20", "--up-to=26"} {
		const claim, given = `wins_first(concat(x, "AB"))`, "--given=wins_first(x)"
		m := b.compare(b.command("repair "+upTo, "repair", claim, given, upTo), yardstick(b.command("check", "check", claim, given, upTo)))[0]
		if strings.Count(m.output, " proved ") < 2 {
			log.Fatalf("fewer than two repairs are proved:\n%s", m.output)
		}
	}
}

// check returns a trial of a whole check of a claim.
func (b bench) check(name, claim string, flags ...string) trial {
	return b.command(name, append([]string{"check", "--json", claim}, flags...)...)
}

// decode reads the JSON object with which a command's output ends.
func decode[T any](m measure) (object T) {
	check(json.Unmarshal([]byte(m.output[strings.Index(m.output, `{"`):]), &object))
	return object
}

// known returns the fields of each line of a file of right answers.
func known(name string) [][]string {
	lines := strings.Split(strings.TrimSpace(string(must(os.ReadFile("testdata/known/"+name+".tsv")))), "\n")
	return lists.Map(lines[1:], func(line string) []string { return strings.Split(line, "\t") })
}
