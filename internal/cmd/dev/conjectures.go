package main

import (
	"encoding/json"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"negative/internal/lang"
	"negative/internal/usertext"
	"negative/reports/conjecture"
)

// conjectures checks each line of the known conjectures to its reach, from nothing, and sets its time
// against that of the baseline's strips to 32 and against its plan's.
func conjectures(b *bench) {
	lines := strings.Split(strings.TrimSpace(string(must(os.ReadFile("testdata/known/conjectures.tsv")))), "\n")
	baseline := b.inTurn(b.baseline("absorb", "32"))[0]
	for _, line := range lines[1:] {
		f := strings.Split(line, "\t") // name, rules, over, given, claim, reach, size, tested, counterexamples
		spec := conjecture.Spec{Name: f[0], Rules: f[1], Over: f[2], Given: f[3], Claim: f[4], UpTo: must(strconv.Atoi(f[5]))}
		vet := func(size conjecture.Size) {
			if got := fmt.Sprint(size.Tested, size.Counterexamples); fmt.Sprint(size.Squares) == f[6] && got != f[7]+" "+f[8] {
				log.Fatalf("%s: at %s squares the cases tested and the counterexamples are %s, not %s %s", f[0], f[6], got, f[7], f[8])
			}
		}
		if listed := spec; len(must(lang.Compile(lang.Statement{Spec: spec}, nil)).Variables()) > 1 { // whose counts depend on how far y goes
			listed.UpTo = must(strconv.Atoi(f[6]))
			b.check(listed, vet)()
			vet = func(conjecture.Size) {}
		}
		m := b.inTurn(b.check(spec, vet))[0]
		fmt.Printf("  %-12s to %d: %5.1f s, planned as %5.1f; %s%s\n", spec.Name, spec.UpTo, m.seconds, b.planned(spec), usertext.Bytes(m.memory), against(m.seconds, baseline))
	}
}

// forms sets some conjectures against others that say nearly the same more plainly.
func forms(b *bench) {
	const short = `["AAA", "AAB", "ABA", "ABB", "BAA", "BAB", "BBA", "BBB"]`
	for _, pair := range [][2]conjecture.Spec{
		{{Claim: `any(map(8..15, strip(#)), wins_first(concat(x, #)))`, UpTo: 26}, {Claim: `any(` + short + `, wins_first(concat(x, #)))`, UpTo: 26}},
		{{Claim: `value(concat("A", x)) - value(concat("B", x)) + 2 >= 0`, UpTo: 19}, {Claim: `value(concat("A", x)) + 2 >= value(concat("B", x))`, UpTo: 19}},
		{{Claim: `outcome(x + "AA") == outcome(x)`, Rules: "partisan-misere", UpTo: 24}, {Claim: `outcome(concat(x, "AA")) == outcome(x)`, Rules: "partisan-misere", UpTo: 24}},
		{
			{Claim: "wins_first(x)", Given: `height(x) == 2 && count(x, "B") == 0`, Over: "rectangles", UpTo: 28},
			{Claim: `all(["` + strings.Join(ladders(14), `", "`) + `"], wins_first(#) || !wins_first(#))`, UpTo: 1},
		},
	} {
		m := b.inTurn(b.check(pair[0], func(conjecture.Size) {}), b.check(pair[1], func(conjecture.Size) {}))
		fmt.Printf("  %s %s to %d: %.2f s, %s; %.2f times its plain form\n",
			pair[0].Claim, pair[0].Given, pair[0].UpTo, m[0].seconds, usertext.Bytes(m[0].memory), m[0].seconds/m[1].seconds)
	}
}

// repair sets the search for repairs of Gizogin's first claim, with their proofs, against its check.
func repair(b *bench) {
	for _, upTo := range []int{20, 26} {
		spec := conjecture.Spec{Claim: `wins_first(concat(x, "AB"))`, Given: "wins_first(x)", UpTo: upTo}
		m := b.inTurn(func() measure {
			out, m := timed(filepath.Join(b.dir, "negative"), append([]string{"repair"}, conjecture.Verdict{Spec: spec}.Arguments()...)...)
			if strings.Count(out, " proved ") < 2 {
				log.Fatalf("fewer than two repairs are proved:\n%s", out)
			}
			return m
		}, b.check(spec, func(conjecture.Size) {}))
		fmt.Printf("  to %d squares: %.2f s, %s; %.0f times its check\n", upTo, m[0].seconds, usertext.Bytes(m[0].memory), m[0].seconds/m[1].seconds)
	}
}

func ladders(longest int) (boards []string) {
	for length := 2; length <= longest; length++ {
		boards = append(boards, strings.Repeat("A", length)+"/"+strings.Repeat("A", length))
	}
	return boards
}

// check returns a whole check of a conjecture, which shows the counts of each size to a function.
func (b *bench) check(spec conjecture.Spec, vet func(conjecture.Size)) trial {
	return func() measure {
		args := append([]string{"check", "--json"}, conjecture.Verdict{Spec: spec}.Arguments()...)
		out, m := timed(filepath.Join(b.dir, "negative"), args...)
		var verdict conjecture.Verdict
		must(0, json.Unmarshal([]byte(out[strings.Index(out, `{"`):]), &verdict))
		for _, size := range verdict.BySize {
			vet(size)
		}
		return m
	}
}

// planned returns the seconds that a config of one conjecture is planned to take.
func (b *bench) planned(s conjecture.Spec) float64 {
	config := filepath.Join(b.dir, "conjecture.toml")
	text := fmt.Sprintf("[[conjecture]]\nname = %q\nrules = %q\nover = %q\ngiven = %q\nclaim = %q\nup_to = %d\n", s.Name, s.Rules, s.Over, s.Given, s.Claim, s.UpTo)
	must(0, os.WriteFile(config, []byte(text), 0o666))
	out, _ := timed(filepath.Join(b.dir, "negative"), "plan", "--json", config, "--out", filepath.Join(b.dir, "out"))
	var plan struct{ Seconds float64 }
	must(0, json.Unmarshal([]byte(out), &plan))
	return plan.Seconds
}
