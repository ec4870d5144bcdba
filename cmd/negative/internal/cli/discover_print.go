package cli

import (
	"fmt"
	"io"
	"strings"

	"negative/internal/usertext"
	"negative/reports/laws"
	"negative/retro"
)

// A lawKind opens each line of JSON.
type lawKind struct {
	Kind  string      `json:"kind"`
	Rules retro.Rules `json:"rules"`
}

func printLawsJSON(w io.Writer, f laws.Findings) (err error) {
	line := func(object any) {
		if err == nil {
			err = printJSON(w, object)
		}
	}
	for _, rule := range f.PrefixRules {
		line(struct {
			lawKind
			laws.PrefixRule
		}{lawKind{"prefix", f.Rules}, rule})
	}
	for _, inequality := range f.Inequalities {
		line(struct {
			lawKind
			laws.Inequality
		}{lawKind{"inequality", f.Rules}, inequality})
	}
	for _, family := range f.Families {
		line(struct {
			lawKind
			laws.Family
		}{lawKind{"family", f.Rules}, family})
	}
	return err
}

func printPrefixRules(w io.Writer, f laws.Findings) {
	var unproved []laws.PrefixRule
	byPrefix := map[string]laws.PrefixRule{}
	for _, rule := range f.PrefixRules {
		byPrefix[rule.Prefix] = rule
		if rule.Status != laws.Proved {
			unproved = append(unproved, rule)
		}
	}
	fmt.Fprintf(w, "Under %s rules: %s, %d proved for every strip v\n\n",
		f.Rules, usertext.Plural(len(f.PrefixRules), "prefix rule"), len(f.PrefixRules)-len(unproved))
	for _, rule := range f.PrefixRules {
		if rule.Swap != "" && rule.Swap < rule.Prefix {
			continue // it stands beside its swap
		}
		fmt.Fprintf(w, "  %s\t%s", rule.Status, rule)
		if swap, paired := byPrefix[rule.Swap]; paired {
			fmt.Fprintf(w, "\t%s", swap)
		} else if !f.Rules.Impartial() {
			fmt.Fprint(w, "\t-")
		}
		fmt.Fprintln(w)
	}
	if len(f.PrefixRules) > 0 {
		fmt.Fprintln(w)
	}
	if len(unproved) > 0 {
		rule := unproved[0]
		fmt.Fprintf(w, "A tested rule was fitted on strips up to %d squares, and holds on all up to %d and on random ones up to %d.\n"+
			"The search found no proof of it, and it may be false.\n", rule.FittedUpTo, rule.TestedUpTo, rule.SampledUpTo)
	}
	last := f.Shares[len(f.Shares)-1]
	fmt.Fprintf(w, "The proved rules shorten %.1f%% of the strips of %d squares.\n\n", 100*float64(last.Shortened)/float64(last.Strips), last.Squares)
}

func printInequalities(w io.Writer, f laws.Findings) {
	if len(f.Inequalities) == 0 {
		return
	}
	fmt.Fprintf(w, "Under %s rules: inequalities proved for every strip v, with the best integers\n\n", f.Rules)
	for _, inequality := range f.Inequalities {
		fmt.Fprintf(w, "  %s\t%s\n", inequality.Status, inequality)
	}
	fmt.Fprintln(w)
}

func printFamilies(w io.Writer, f laws.Findings) {
	fmt.Fprintf(w, "Under %s rules: families that repeat, %d of %d proved for every k\n\n", f.Rules, f.ProvedFamilies(), len(f.Families))
	if len(f.Families) == 0 {
		fmt.Fprintln(w, "  none")
	}
	for _, family := range f.Families {
		evidence := fmt.Sprintf("to %d squares", family.TestedUpTo)
		if family.Status == laws.Proved {
			evidence = "by " + family.Method
		}
		var terms []string
		for _, term := range family.Terms {
			terms = append(terms, usertext.Clip(term))
		}
		fmt.Fprintf(w, "  %s %s\t%s\t%s: %s, ...\n", family.Status, evidence, family.Pattern, family.Sentence(), strings.Join(terms, ", "))
	}
}
