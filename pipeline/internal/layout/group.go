// Package layout decides what a dataset holds and which file holds it. Both follow from the
// settings alone, so every run, task and reader of one sweep agrees on them.
package layout

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"negative/pipeline/internal/config"
	"negative/retro"
	"negative/retro/lightsout"
)

// A Want is a set of things that a sweep asks for a shape.
type Want uint8

// What a shape can get.
const (
	WantOutcomes Want = 1 << iota
	WantRows
	WantValues // Grundy values, under impartial rules
	WantRemoteness
	WantMoves
	WantPresses
	WantPressRows
)

// Has reports whether w holds all of other.
func (w Want) Has(other Want) bool { return w&other == other }

// A Key names a group. Lights Out does not depend on the rules, so it has groups of its own.
type Key struct {
	Puzzle  bool
	Rules   retro.Rules
	Family  retro.Family
	Squares int
}

func (k Key) String() string {
	return fmt.Sprintf("%s-%s-%02d", k.Game(), k.Family, k.Squares)
}

// Game names the rules, or the puzzle.
func (k Key) Game() string {
	if k.Puzzle {
		return "lights-out"
	}
	return k.Rules.String()
}

// KeyOf returns the key of the group that holds a shape under some rules.
func KeyOf(rules retro.Rules, s retro.Shape) Key {
	return Key{Rules: rules, Family: s.Family(), Squares: s.Squares()}
}

// PuzzleKeyOf returns the key of the group that holds a shape's Lights Out results.
func PuzzleKeyOf(s retro.Shape) Key {
	return Key{Puzzle: true, Family: s.Family(), Squares: s.Squares()}
}

// A Group is the shapes of one family and size under one rule set. They share files.
type Group struct {
	Key
	Members []Member // in the order of their names
}

// A Member is a shape with all that any sweep asks for it.
type Member struct {
	Shape retro.Shape
	Name  string
	Want  Want
}

// Wanting returns the members that want something. They must not be changed.
func (g *Group) Wanting(w Want) []Member {
	other := func(m Member) bool { return !m.Want.Has(w) }
	if !slices.ContainsFunc(g.Members, other) {
		return g.Members
	}
	var members []Member
	for _, m := range g.Members {
		if !other(m) {
			members = append(members, m)
		}
	}
	return members
}

// Wants says what is asked for each shape of each group.
type Wants map[Key]map[retro.Shape]Want

// WantsOf merges sweeps: where they overlap, a shape gets all that any of them asks.
func WantsOf(sweeps ...config.Sweep) Wants {
	wants := Wants{}
	for _, s := range sweeps {
		for shape := range s.All() {
			key := KeyOf(s.Rules, shape)
			rows := key.Squares <= s.RowsUpTo
			wants.Add(key, shape, WantOutcomes|when(key.Squares <= s.ValuesUpTo, WantValues)|
				when(rows, WantRows|when(s.Remoteness, WantRemoteness)|when(s.Moves, WantMoves)))
			if s.LightsOut && key.Squares <= lightsout.MaxSquares {
				wants.Add(Key{Puzzle: true, Family: key.Family, Squares: key.Squares}, shape, WantPresses|when(rows, WantPressRows))
			}
		}
	}
	return wants
}

func when(condition bool, w Want) Want {
	if condition {
		return w
	}
	return 0
}

// Add asks for more for one shape.
func (w Wants) Add(key Key, shape retro.Shape, want Want) {
	if w[key] == nil {
		w[key] = map[retro.Shape]Want{}
	}
	w[key][shape] |= want
}

// Without returns what w asks for and other does not.
func (w Wants) Without(other Wants) Wants {
	rest := Wants{}
	for key, shapes := range w {
		for shape, want := range shapes {
			if want &^= other[key][shape]; want != 0 {
				rest.Add(key, shape, want)
			}
		}
	}
	return rest
}

// Groups returns the groups, smallest boards first.
func (w Wants) Groups() []*Group {
	var groups []*Group
	for key, shapes := range w {
		g := &Group{Key: key}
		for shape, want := range shapes {
			g.Members = append(g.Members, Member{shape, shape.Name(), want})
		}
		slices.SortFunc(g.Members, func(a, b Member) int { return strings.Compare(a.Name, b.Name) })
		groups = append(groups, g)
	}
	slices.SortFunc(groups, func(a, b *Group) int {
		return cmp.Or(cmp.Compare(a.Squares, b.Squares), cmp.Compare(a.Game(), b.Game()), cmp.Compare(a.Family, b.Family))
	})
	return groups
}
