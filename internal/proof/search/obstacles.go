package search

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"negative/internal/lang"
	"negative/internal/proof/infer"
	"negative/internal/proof/infer/clause"
	"negative/internal/usertext"
	"negative/retro"
)

// This file says what it is, within a condition that has no clauses, that the prover cannot use.

// translated lists what the translation has a rule for, though not in every use.
var translated = strings.Fields(`x y # list ! && || implies ?: == != < <= > >= in + - * confused [] [:] concat repeat reverse swap ring
	squares startsWith endsWith value grundy nimber xor outcome wins_first wins_second abs mean left_stop right_stop`)

// planar lists the functions that make boards which only an involution can reduce.
var planar = strings.Fields(`stack tile beside transpose cylinder torus king`)

// innermost returns the first part of an expression that meets a test and has no part that does, or nil.
func innermost(whole *lang.Tree, meets func(*lang.Tree) bool) *lang.Tree {
	if whole == nil {
		return nil
	}
	for _, arg := range whole.Args {
		if part := innermost(arg, meets); part != nil {
			return part
		}
	}
	if meets(whole) {
		return whole
	}
	return nil
}

// solvedUnder returns the rules under which a call solves a board, if it does.
func solvedUnder(call *lang.Tree) (_ retro.Rules, solves bool) {
	for _, arg := range call.Args {
		if written, isRules := arg.Constant.(retro.Rules); isRules {
			return infer.RulesAsked(call.Name, written), true
		}
	}
	return 0, false
}

// rulesOf returns the rules under which some expressions solve boards, or why no proof can be under them.
func rulesOf(trees ...*lang.Tree) (_ retro.Rules, reason string) {
	var asked []retro.Rules
	for _, tree := range trees {
		innermost(tree, func(t *lang.Tree) bool {
			if rules, solves := solvedUnder(t); solves && !slices.Contains(asked, rules) {
				asked = append(asked, rules)
			}
			return false
		})
	}
	for _, rules := range asked {
		if rules != retro.Partisan && rules != retro.Impartial {
			return rules, fmt.Sprintf("Every proof adds values, and under %s rules boards have none: their outcomes do not add.", rules)
		}
	}
	if len(asked) > 1 {
		reason = "The claim solves boards under two sets of rules, and a proof is under one."
	}
	return append(asked, retro.Partisan)[0], reason
}

// obstacle says, in whole sentences, why a condition of a claim has no clauses.
func obstacle(f lang.Formula, skipped *lang.Tree) string {
	named := func(names ...string) *lang.Tree {
		return innermost(skipped, func(t *lang.Tree) bool { return slices.Contains(names, t.Name) })
	}
	rules, why := rulesOf(skipped)
	unknown := innermost(skipped, func(t *lang.Tree) bool { return t.Name != "" && !slices.Contains(translated, t.Name) })
	_, mixed := rulesOf(f.Given, f.Claim)
	board := offStrips(skipped)
	switch ring := named("ring"); {
	case why != "":
		return why
	case board != nil:
		return noInvolution(board)
	case unknown != nil:
		return fmt.Sprintf("The prover has no rule for %s.", usertext.Clip(unknown.Text))
	case ring != nil && rules.Impartial():
		return fmt.Sprintf("No involution of %s was found, and the bound between a ring and a strip holds only under partisan rules.",
			usertext.Clip(ring.Text))
	case mixed != "":
		return mixed
	case ring != nil && innermost(ring, isLongConstant) == nil:
		return fmt.Sprintf("The prover cannot see that %s always has the 3 squares that a ring needs. A hypothesis such as "+
			"squares(x) >= 3 would show that.", usertext.Clip(ring.Text))
	}
	return fmt.Sprintf("The prover cannot use %s. It compares sums of short words in x and y, "+
		"and reads only the few squares at their ends.", usertext.Clip(skipped.Text))
}

// offStrips returns the first whole board of an expression that only an involution could reduce, or nil.
func offStrips(whole *lang.Tree) *lang.Tree {
	isPlanar := func(t *lang.Tree) bool { return slices.Contains(planar, t.Name) }
	call := innermost(whole, func(t *lang.Tree) bool {
		_, solves := solvedUnder(t)
		return solves && innermost(t.Args[0], isPlanar) != nil
	})
	if call == nil {
		return nil
	}
	return call.Args[0]
}

// isLongConstant reports whether an expression is a fixed board that is long enough for a ring.
func isLongConstant(t *lang.Tree) bool {
	b, _ := t.Constant.(retro.Board)
	return b.Squares() >= clause.ShortestRing
}

func noInvolution(board *lang.Tree) string {
	return fmt.Sprintf("Off strips and rings the prover has only involutions, and it found none that reduces %s. It looks for them in "+
		"boards made by stack, tile and cylinder, with a fixed number of rows.", usertext.Clip(cmp.Or(board.Text, "the sum")))
}
