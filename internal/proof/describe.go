package proof

import (
	"fmt"
	"slices"
	"strings"

	"negative/internal/lang"
	"negative/internal/proof/mine"
	"negative/retro"
	"negative/retro/cgt"
)

// describe returns a rule as it stands before any certificate is checked.
func (b *rulebook) describe(r mine.Rule) PrefixRule {
	d := PrefixRule{
		Prefix: r.Prefix.String(), Becomes: r.Becomes.String(), Plus: b.values.String(r.Plus), Status: Tested,
		FittedUpTo: b.within.Fitted, TestedUpTo: b.within.Tested, SampledUpTo: b.sampledUpTo(),
	}
	if swap, found := b.swapOf(r); found {
		d.Swap = swap.Prefix.String()
	}
	d.Unproved = "The search found no finite set of statements that answers every move."
	if atLeast, atMost := b.prover.Halves(r); atLeast != atMost {
		missing := map[bool]string{true: "≤", false: "≥"}[atLeast]
		d.Unproved = fmt.Sprintf("The search found no finite set of statements that answers every move in %s.",
			strings.Replace(d.String(), "=", missing, 1))
	}
	d.Conjecture = lang.Spec{
		Name:        fmt.Sprintf("%s-prefix-%s", b.values.Rules, d.Prefix),
		Description: d.String(),
		Over:        "strips",
		Rules:       b.values.Rules.String(),
		Claim: fmt.Sprintf("value(%s) == value(%s)%s",
			concat(r.Prefix.Letters(), "x", ""), concat(r.Becomes.Letters(), "x", ""), plusGame(d.Plus)),
		UpTo: b.within.Tested - r.Prefix.Len(),
	}
	return d
}

func describeFamily(rules retro.Rules, found *mine.Family) Family {
	store := found.Store
	f := Family{
		Pattern: patternText(found.Pattern, "k"), Prefix: found.Prefix, Unit: found.Unit, Suffix: found.Suffix,
		Start: found.Start, Period: found.Period, Status: Tested,
		FittedUpTo: found.Squares(len(found.Terms)), TestedUpTo: found.Squares(found.Last),
	}
	write, gain := store.String, ""
	switch {
	case found.Outcomes:
		f.Of, write = "outcome", func(g cgt.Game) string { return store.Outcome(g).String() }
	case !rules.Impartial():
		f.Of, f.Plus = "value", store.String(found.Plus)
		gain = plusGame(f.Plus)
	case found.Plus != 0:
		f.Of, f.Plus = "grundy", store.String(found.Plus)
		gain = plus(f.Plus)
	default:
		f.Of = "grundy"
	}
	for _, term := range found.Terms[:f.Start+f.Period-1] {
		f.Terms = append(f.Terms, write(term))
	}

	term := func(k string) string {
		return f.Of + "(" + concat(found.Prefix, fmt.Sprintf("repeat(%q, %s)", f.Unit, k), found.Suffix) + ")"
	}
	f.Conjecture = lang.Spec{
		Name:        strings.Trim(fmt.Sprintf("%s-family-%s-%sk-%s", rules, f.Prefix, f.Unit, f.Suffix), "-"),
		Description: f.Pattern + ": " + f.Sentence(),
		Rules:       rules.String(),
		Claim:       term(fmt.Sprint("n + ", f.Period)) + " == " + term("n") + gain,
		NFrom:       new(found.Start),
		UpTo:        max(min(found.Last, found.Within(mine.FollowedTo))-f.Period, f.Start),
	}
	f.Conjecture.Name = strings.ReplaceAll(f.Conjecture.Name, "--", "-")
	return f
}

// concat writes, in the language of conjectures, an expression with a strip on each side.
func concat(before, expression, after string) string {
	parts := []string{`"` + before + `"`, expression, `"` + after + `"`}
	if parts = slices.DeleteFunc(parts, func(part string) bool { return part == `""` }); len(parts) == 1 {
		return expression
	}
	return "concat(" + strings.Join(parts, ", ") + ")"
}

func plusGame(value string) string {
	if value == "0" {
		return ""
	}
	return fmt.Sprintf(" + game(%q)", value)
}
