package proof

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"negative/internal/lang"
	"negative/internal/proof/infer"
	"negative/internal/proof/mine"
	"negative/internal/proof/search"
	"negative/retro"
	"negative/retro/cgt"
)

// family returns the law of a pattern, with its certificate if it is proved. The law has no Period if there is none.
// The function cut gives the lines of the cut theorem.
func (o Options) family(ctx context.Context, tables retro.Tables, p infer.Pattern, cut func() string) (Family, Certificate, error) {
	s := search.NewFamilySearch(ctx, o.Rules)
	fitted, err := s.Fit(tables, p, o.UpTo-heldOut)
	if err != nil || fitted == nil {
		return Family{}, Certificate{}, err
	}
	family := describeFamily(o.Rules, fitted)
	q, err := lang.Compile(lang.Statement{Spec: family.Conjecture}, nil)
	if err != nil {
		return Family{}, Certificate{}, err
	}
	found, method, refuted := s.Quickly(q.Formula(ctx), cut)
	switch {
	case refuted || ctx.Err() != nil:
		return Family{}, Certificate{}, ctx.Err()
	case found.Reason != "":
		family.Unproved = found.Reason
		return family, Certificate{}, nil
	}
	proof, err := certified(ctx, found, q)
	family.Status, family.Method, family.Proof = proof.Status, method, proof.Passages
	family.Certificate = family.Conjecture.Name + ".proof"
	return family, Certificate{Name: family.Certificate, Data: []byte(proof.Certificate)}, err
}

func describeFamily(rules retro.Rules, found *mine.Family) Family {
	store := found.Store
	f := Family{
		Pattern: search.PatternText(found.Pattern, "k"), Prefix: found.Prefix, Unit: found.Unit, Suffix: found.Suffix,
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
		gain = search.Plus(f.Plus)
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
