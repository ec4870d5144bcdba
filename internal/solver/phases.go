package solver

import "negative/retro"

// Phases returns the rules that a game can come under, in order, starting with the given ones.
func Phases(rules retro.Rules) []retro.Rules {
	if pass, ok := rules.Pass(); ok {
		return append([]retro.Rules{rules}, Phases(pass.To)...)
	}
	return []retro.Rules{rules}
}
