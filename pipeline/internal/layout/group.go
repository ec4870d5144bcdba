// Package layout decides what a dataset holds and which file holds it. Both follow from the
// settings alone, so every run, task and reader of one sweep agrees on them.
package layout

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"
	"sync"

	"negative/pipeline/internal/config"
	"negative/pipeline/internal/kinds"
	"negative/retro"
)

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

// KeyOf returns the key of the group that holds a shape's file of some kind.
func KeyOf(kind *kinds.Kind, rules retro.Rules, s retro.Shape) Key {
	return Key{Rules: rules, Family: s.Family(), Squares: s.Squares()}.of(kind)
}

func (k Key) of(kind *kinds.Kind) Key {
	if kind.Puzzle {
		return Key{Puzzle: true, Family: k.Family, Squares: k.Squares}
	}
	return k
}

// A Group is the shapes of one family and size under one rule set. They share files.
type Group struct {
	Key
	Wants map[retro.Shape]kinds.Set // all that any sweep asks for each

	members []member // in the order of their names
	any     kinds.Set
}

type member struct {
	shape retro.Shape
	name  string
	wants kinds.Set
}

// wanting yields the members that want any of some kinds.
func (g *Group) wanting(some kinds.Set) iter.Seq[member] {
	return func(yield func(member) bool) {
		for i := 0; i < len(g.members) && g.any&some != 0; i++ {
			if g.members[i].wants&some != 0 && !yield(g.members[i]) {
				return
			}
		}
	}
}

// Count returns the number of shapes that have a kind of file.
func (g *Group) Count(kind *kinds.Kind) (shapes float64) {
	for range g.wanting(kind.Set()) {
		shapes++
	}
	return shapes
}

// Wants says what is asked for each shape of each group.
type Wants map[Key]map[retro.Shape]kinds.Set

// WantsOf merges sweeps: where they overlap, a shape gets all that any of them asks.
func WantsOf(sweeps ...config.Sweep) Wants {
	wants := Wants{}
	for _, s := range sweeps {
		// The shapes are sorted into groups first, so that a map of very many need not grow.
		groups := map[Key][]retro.Shape{}
		for shape := range s.All {
			key := Key{Rules: s.Rules, Family: shape.Family(), Squares: shape.Squares()}
			groups[key] = append(groups[key], shape)
		}
		for key, shapes := range groups {
			for _, kind := range kinds.All {
				if kind.Asked(s, key.Squares) {
					wants.add(key.of(kind), kind.Set(), shapes...)
				}
			}
		}
	}
	return wants
}

// Add asks for one more file of a shape.
func (w Wants) Add(kind *kinds.Kind, rules retro.Rules, s retro.Shape) {
	w.add(KeyOf(kind, rules, s), kind.Set(), s)
}

// Has reports whether a shape's file of some kind is asked for: under the rules of its group or, if no rules
// change it, under any.
func (w Wants) Has(kind *kinds.Kind, key Key, s retro.Shape) bool {
	return slices.ContainsFunc(kind.Under(key.Rules), func(rules retro.Rules) bool {
		key.Rules = rules
		return w[key][s].Has(kind)
	})
}

// Holds is [Wants.Has] for the key of a table.
func (w Wants) Holds(key retro.TableKey) bool {
	kind := kinds.Named(key.Kind)
	return w.Has(kind, KeyOf(kind, key.Rules, key.Shape), key.Shape)
}

// Swept is [Wants.Holds] for some sweeps. It lists a numerous family only if that might hold the table.
func Swept(sweeps []config.Sweep) func(retro.TableKey) bool {
	few := sync.OnceValue(func() Wants { return WantsOf(slices.DeleteFunc(slices.Clone(sweeps), config.Sweep.IsNumerous)...) })
	all := sync.OnceValue(func() Wants { return WantsOf(sweeps...) })
	return func(key retro.TableKey) bool {
		mayHold := func(s config.Sweep) bool { return s.IsNumerous() && key.Shape.Squares() <= s.UpTo }
		return few().Holds(key) || slices.ContainsFunc(sweeps, mayHold) && all().Holds(key)
	}
}

func (w Wants) add(key Key, more kinds.Set, shapes ...retro.Shape) {
	group := w[key]
	if group == nil {
		group = make(map[retro.Shape]kinds.Set, len(shapes))
		w[key] = group
	}
	for _, shape := range shapes {
		group[shape] |= more
	}
}

// Without returns what w asks for and other does not.
func (w Wants) Without(other Wants) Wants {
	rest := Wants{}
	for key, shapes := range w {
		for shape, want := range shapes {
			want &^= other[key][shape]
			if want != 0 {
				rest.add(key, want, shape)
			}
		}
	}
	return rest
}

// Covers reports whether w asks for all that other does.
func (w Wants) Covers(other Wants) bool { return len(other.Without(w)) == 0 }

// Where returns the files that pass a test.
func (w Wants) Where(passes func(*kinds.Kind, Key, retro.Shape) bool) Wants {
	passed := Wants{}
	for key, shapes := range w {
		for shape, want := range shapes {
			for kind := range want.All {
				if passes(kind, key, shape) {
					passed.add(key, kind.Set(), shape)
				}
			}
		}
	}
	return passed
}

// Groups returns the groups, smallest boards first.
func (w Wants) Groups() Groups {
	var groups Groups
	for key, shapes := range w {
		g := &Group{Key: key, Wants: shapes, members: make([]member, 0, len(shapes))}
		for shape, wants := range shapes {
			g.members = append(g.members, member{shape: shape, name: shape.Name(), wants: wants})
			g.any |= wants
		}
		slices.SortFunc(g.members, func(a, b member) int { return strings.Compare(a.name, b.name) })
		groups = append(groups, g)
	}
	slices.SortFunc(groups, func(a, b *Group) int {
		return cmp.Or(cmp.Compare(a.Squares, b.Squares), cmp.Compare(a.Game(), b.Game()), cmp.Compare(a.Family, b.Family))
	})
	return groups
}
