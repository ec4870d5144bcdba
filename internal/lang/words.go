package lang

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"negative/internal/solver/search"
	"negative/internal/usertext"
	"negative/retro"
)

// This file puts the facts of a verdict into English.

// Sentence states the verdict with its range, in words that can follow the conjecture's name:
// "holds for all 1,086 boards up to 10 squares".
func (v Verdict) Sentence() string {
	if v.Proved {
		v.Proved = false
		return "is " + v.ProvedFor() + "; as tested, it " + v.Sentence()
	}
	cases := func(n int64) string { return usertext.Plural(n, v.noun()) }
	within := " " + v.extent()
	fails, smallest := "is a counterexample", "the smallest"
	if v.Spec.Sample > 0 {
		fails, smallest = "that was drawn is a counterexample", "the first"
	}
	switch {
	case v.Status == Vacuous && v.Spec.Given == "":
		return fmt.Sprintf("is vacuous: there is no %s%s", v.noun(), within)
	case v.Status == Vacuous && v.Spec.Sample > 0:
		return fmt.Sprintf("is vacuous on a sample: no %s that was drawn%s meets the hypothesis", v.noun(), within)
	case v.Status == Vacuous:
		return fmt.Sprintf("is vacuous: no %s%s meets the hypothesis", v.noun(), within)
	case v.Status == Undecided:
		return fmt.Sprintf("is undecided: %s%s could not be decided, and no other %s", cases(v.Undecided), within, fails)
	case v.Status == Unrefuted:
		return "is unrefuted by a sample of " + cases(v.Tested) + v.meeting()
	case len(v.Spec.Terms) > 0:
		for _, size := range v.BySize {
			if size.Counterexamples > 0 {
				return fmt.Sprintf("is refuted at size %d, where the total is %s and not %s",
					size.Squares, usertext.Count(*size.Total), usertext.Count(*size.Term))
			}
		}
		return fmt.Sprintf("holds for all %s%s: the total at each size equals its term", cases(v.Tested), within)
	case v.Status == Holds && v.Tested == 1:
		return "holds for the " + cases(1) + v.meeting()
	case v.Status == Holds:
		return "holds for all " + cases(v.Tested) + v.meeting()
	}
	refuted := fmt.Sprintf("is refuted by %s of %s tested%s", usertext.Count(v.Counterexamples), cases(v.Tested), within)
	if len(v.Bindings) == 0 {
		return refuted
	}
	return fmt.Sprintf("%s; %s is %s", refuted, smallest, v.Bindings)
}

// ProvedFor says what a proof of the conjecture covers: "proved for every size".
func (v Verdict) ProvedFor() string {
	if slices.Contains(v.Variables, "n") {
		return fmt.Sprintf("proved for every size, with n from %d", v.Spec.firstN())
	}
	return "proved for every size"
}

// meeting says which cases were tested.
func (v Verdict) meeting() string {
	clause := " that meet the hypothesis"
	if v.Tested == 1 {
		clause = " that meets the hypothesis"
	}
	switch {
	case v.Spec.Given == "":
		return " " + v.extent()
	case strings.HasPrefix(v.extent(), "with "):
		return clause + ", " + v.extent()
	}
	return " " + v.extent() + clause
}

// noun says what a case is.
func (v Verdict) noun() string {
	switch {
	case slices.Contains(v.Variables, "n"):
		return "case"
	case slices.Contains(v.Variables, "y"):
		return "pair"
	}
	return "board"
}

// sizes words the squares that a board may have.
func sizes(from, upTo int) string {
	switch most := usertext.Plural(upTo, "square"); {
	case from <= 1 || from > upTo:
		return "up to " + most
	case from == upTo:
		return "with " + most
	default:
		return fmt.Sprintf("with %d to %s", from, most)
	}
}

// extent says what the verdict covers.
func (v Verdict) extent() string {
	s := v.Spec
	among := func(over string, from, upTo int) string {
		if one := oneShape(over); one > 0 && from <= one && one <= upTo {
			return strings.TrimPrefix(s.plural(over), "boards ")
		}
		return "among the " + s.plural(over) + " " + sizes(from, upTo)
	}
	ranges := map[string]string{
		"x": "x " + among(s.Over, s.From, v.UpTo),
		"y": "y " + among(cmp.Or(s.YOver, s.Over), 1, cmp.Or(s.YUpTo, v.UpTo)),
		"n": fmt.Sprintf("n from %d to %d", s.firstN(), s.lastN()),
	}
	var varied, unusual []string
	for _, name := range v.Variables {
		varied = append(varied, ranges[name])
	}
	text := "with " + strings.Join(varied, " and ")
	if xOver := s.plural(s.Over); v.noun() == "board" && strings.HasPrefix(xOver, ofShape) {
		text = strings.TrimPrefix(among(s.Over, s.From, v.UpTo), "among the boards ")
	} else if v.noun() == "board" {
		text = sizes(s.From, v.UpTo)
		if xOver != strips.Plural() {
			unusual = append(unusual, xOver)
		}
	}
	if unusual = append(unusual, s.unusual(v.UpTo)...); len(unusual) > 0 {
		text += " (" + strings.Join(unusual, ", ") + ")"
	}
	return text
}

// unusual words the settings that are not the defaults, other than the shapes and the bounds.
func (s Spec) unusual(upTo int) (phrases []string) {
	if s.Colouring != "" {
		phrases = append(phrases, "one colouring of each shape")
	}
	if rules, _ := retro.ParseRules(s.Rules); rules != retro.Partisan { // which were read when it was compiled
		phrases = append(phrases, rules.String()+" rules")
	}
	if s.From > max(upTo, 1) {
		phrases = append(phrases, "at least "+usertext.Plural(s.From, "square"))
	}
	if s.Sample > 0 {
		phrases = append(phrases, fmt.Sprintf("%s drawn of each size, seed %d", usertext.Count(s.Sample), s.Seed))
	}
	return phrases
}

// caveats gives, in whole sentences, what limits the verdict.
func (v Verdict) caveats() (caveats []string) {
	add := func(applies bool, format string, args ...any) {
		if applies {
			caveats = append(caveats, fmt.Sprintf(format, args...))
		}
	}
	caveats = slices.Clone(v.Notes)
	add(v.IgnoresX, "The conjecture does not mention x, so it says the same of every board.")
	add(v.Status == Unrefuted, "The cases were drawn at random, so one that was not drawn may fail.")
	add(v.Partial, "The check stopped part of the way through size %d, so the counts are not complete.", v.UpTo)
	if v.Planned != nil {
		add(!v.Partial, "The check was to go up to %d, but has come only as far as %d.", *v.Planned, v.UpTo)
	}
	if first := v.FirstUndecided; first != nil {
		add(true, "%s could not be decided. The first is %s: %s.",
			usertext.Plural(v.Undecided, v.noun()), usertext.Clip(first.Bindings.String()), first.Reason)
		add(first.Reason == search.ErrSteps.Error(), "A greater effort may decide it.")
		add(first.Smaller, "That is smaller than the smallest counterexample found.")
	}
	if open := v.Unconfirmed; open != nil {
		add(true, "The counterexample %s could not be solved again without the tables: %s.", open.Bindings, open.Reason)
	}
	return caveats
}
