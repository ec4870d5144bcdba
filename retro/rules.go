package retro

import (
	"fmt"
	"strings"

	"negative/internal/usertext"
)

// A Player is Alice or Bob.
type Player uint8

// The players. Alice is Left.
const (
	Alice Player = iota
	Bob
)

// Opponent returns the other player.
func (p Player) Opponent() Player { return 1 - p }

func (p Player) String() string { return [...]string{"Alice", "Bob"}[p] }

// A Colour is the state of a square, as its bit in a colouring.
type Colour uint8

// The colours: A is black and B is white.
const (
	A Colour = iota
	B
)

func (c Colour) String() string { return "AB"[c : c+1] }

// Rules say which squares a player may take, and who wins when a player has none. The zero
// Rules are those of the game as it was invented.
type Rules uint8

// The rules. Under impartial rules both players take B squares. Under misère rules a player with
// no square to take wins. The last three each have a [PassRule].
const (
	Partisan Rules = iota
	Impartial
	PartisanMisere
	ImpartialMisere
	PartisanPass
	ImpartialPass
	Button
)

// A PassRule allows a move that takes no square and changes the rules. Either player may make it.
type PassRule struct {
	Name        string // "pass" or "button"
	To          Rules  // that hold from then on
	EvenIfStuck bool   // whether it is open to a player with no square to take

	// For a reader: what its player is told to do, what he then did, and the rule.
	Do, Did, Sentence string
}

func passTo(rules Rules) *PassRule {
	return &PassRule{Name: "pass", To: rules, Do: "pass", Did: "passed",
		Sentence: "Once in a game, one of the players may pass in place of a move, but only with a square to remove."}
}

var button = &PassRule{Name: "button", To: Impartial, EvenIfStuck: true, Do: "push the button", Did: "pushed the button",
	Sentence: "Once in a game, either may push the button in place of a move, even with no square to remove, " +
		"and from then on both remove B squares."}

// Pass stands for the move of a [PassRule] wherever any other move is the number of its square.
const Pass = -1

// ruleSets defines the rules. The solvers read it through the methods of [Rules], and other code asks
// those for the property that it needs.
//
// A row holds for as long as the rules stay the same, so it is also one phase of a game whose rules
// change in play. A pass leads to an earlier row, and so every game ends.
var ruleSets = [...]struct {
	name      string
	takes     [2]Colour // by player
	stuckWins bool      // whether a player with no move wins
	pass      *PassRule
}{
	Partisan:        {name: "partisan", takes: [2]Colour{A, B}},
	Impartial:       {name: "impartial", takes: [2]Colour{B, B}},
	PartisanMisere:  {name: "partisan-misere", takes: [2]Colour{A, B}, stuckWins: true},
	ImpartialMisere: {name: "impartial-misere", takes: [2]Colour{B, B}, stuckWins: true},
	PartisanPass:    {name: "partisan-pass", takes: [2]Colour{A, B}, pass: passTo(Partisan)},
	ImpartialPass:   {name: "impartial-pass", takes: [2]Colour{B, B}, pass: passTo(Impartial)},
	Button:          {name: "button", takes: [2]Colour{A, B}, pass: button},
}

// AllRules lists every rule set.
func AllRules() []Rules {
	all := make([]Rules, len(ruleSets))
	for r := range all {
		all[r] = Rules(r)
	}
	return all
}

// ParseRules reads the name of a rule set, in any letter case.
func ParseRules(name string) (Rules, error) {
	plain := strings.NewReplacer("è", "e", "_", "-", " ", "-").Replace(strings.ToLower(strings.TrimSpace(name)))
	var names []string
	for r, set := range ruleSets {
		if set.name == plain {
			return Rules(r), nil
		}
		names = append(names, set.name)
	}
	return 0, fmt.Errorf("unknown rules %q%s", usertext.Clip(name), usertext.Suggest(name, names))
}

func (r Rules) String() string { return ruleSets[r].name }

// MarshalText writes the name of the rules.
func (r Rules) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

// UnmarshalText reads the name of the rules.
func (r *Rules) UnmarshalText(text []byte) (err error) {
	*r, err = ParseRules(string(text))
	return err
}

// Takes returns the colour that a player removes.
func (r Rules) Takes(p Player) Colour { return ruleSets[r].takes[p] }

// Pass returns the move that changes the rules, if they have one.
func (r Rules) Pass() (_ PassRule, ok bool) {
	if pass := ruleSets[r].pass; pass != nil {
		return *pass, true
	}
	return PassRule{}, false
}

// After returns the rules that hold after a move.
func (r Rules) After(move int) Rules {
	if move == Pass {
		return ruleSets[r].pass.To
	}
	return r
}

// MayPass reports whether a player may pass, given whether he has a square to take.
func (r Rules) MayPass(hasSquare bool) bool {
	pass := ruleSets[r].pass
	return pass != nil && (hasSquare || pass.EvenIfStuck)
}

// alwaysTakes reports whether the players take some colours in every phase.
func (r Rules) alwaysTakes(colours [2]Colour) bool {
	set := &ruleSets[r]
	return set.takes == colours && (set.pass == nil || set.pass.To.alwaysTakes(colours))
}

// Impartial reports whether both players take the same squares throughout.
func (r Rules) Impartial() bool { return r.alwaysTakes([2]Colour{B, B}) }

// Symmetric reports whether Bob's game is Alice's: on the same board if the rules are impartial, and
// otherwise on the board with its colours swapped. The button breaks that, as it leaves both taking B.
func (r Rules) Symmetric() bool { return r.Impartial() || r.alwaysTakes([2]Colour{A, B}) }

// Misere reports whether a player with no move wins.
func (r Rules) Misere() bool { return ruleSets[r].stuckWins }

// HasValues reports whether boards have values, which add when boards are played side by side. Under
// impartial rules they are Grundy values. A pass belongs to the whole game and to no part of it, so
// rules with one have none.
func (r Rules) HasValues() bool { return !r.Misere() && ruleSets[r].pass == nil }

// An Outcome says who wins a board with best play.
type Outcome uint8

// The outcomes. Bit p of an outcome is set if Player p wins moving first.
const (
	P Outcome = iota // the second player wins
	L                // Alice wins, whoever starts
	R                // Bob wins, whoever starts
	N                // the first player wins
)

// OutcomeOf returns the outcome of a board, given whether each player wins it moving first.
func OutcomeOf(aliceWinsFirst, bobWinsFirst bool) Outcome {
	o := P
	if aliceWinsFirst {
		o |= L
	}
	if bobWinsFirst {
		o |= R
	}
	return o
}

// WinsFirst reports whether a player wins moving first.
func (o Outcome) WinsFirst(p Player) bool { return o>>p&1 == 1 }

// WinsSecond reports whether a player wins moving second.
func (o Outcome) WinsSecond(p Player) bool { return !o.WinsFirst(p.Opponent()) }

func (o Outcome) String() string { return "PLRN"[o : o+1] }

// MarshalText writes the outcome's letter.
func (o Outcome) MarshalText() ([]byte, error) { return []byte(o.String()), nil }

// UnmarshalText reads an outcome's letter, in either case.
func (o *Outcome) UnmarshalText(text []byte) error {
	i := strings.Index("PLRN", strings.ToUpper(string(text)))
	if len(text) != 1 || i < 0 {
		return fmt.Errorf("unknown outcome %q; the choices are L, R, N, P", usertext.Clip(string(text)))
	}
	*o = Outcome(i)
	return nil
}
