package retro

import (
	"fmt"
	"slices"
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

// Rules say which squares a player may take, and who wins when a player has none.
type Rules uint8

// The rules. Under impartial rules both players take B squares. Under misère rules a player with
// no square to take wins.
const (
	Partisan Rules = iota
	Impartial
	PartisanMisere
	ImpartialMisere
)

var rulesNames = []string{"partisan", "impartial", "partisan-misere", "impartial-misere"}

// AllRules lists every rule set.
func AllRules() []Rules { return []Rules{Partisan, Impartial, PartisanMisere, ImpartialMisere} }

// ParseRules reads the name of a rule set, in any letter case.
func ParseRules(name string) (Rules, error) {
	plain := strings.NewReplacer("è", "e", "_", "-", " ", "-").Replace(strings.ToLower(strings.TrimSpace(name)))
	if i := slices.Index(rulesNames, plain); i >= 0 {
		return Rules(i), nil
	}
	return 0, fmt.Errorf("unknown rules %q%s", usertext.Clip(name), usertext.Suggest(name, rulesNames))
}

func (r Rules) String() string { return rulesNames[r] }

// MarshalText writes the name of the rules.
func (r Rules) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

// UnmarshalText reads the name of the rules.
func (r *Rules) UnmarshalText(text []byte) (err error) {
	*r, err = ParseRules(string(text))
	return err
}

// Impartial reports whether both players take the same squares.
func (r Rules) Impartial() bool { return r == Impartial || r == ImpartialMisere }

// Misere reports whether a player with no move wins.
func (r Rules) Misere() bool { return r == PartisanMisere || r == ImpartialMisere }

// Takes returns the colour that a player removes.
func (r Rules) Takes(p Player) Colour {
	if p == Alice && !r.Impartial() {
		return A
	}
	return B
}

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
