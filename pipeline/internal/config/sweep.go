package config

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"negative/internal/lang"
	"negative/internal/listing"
	"negative/internal/solver/layers"
	"negative/internal/usertext"
	"negative/retro"
)

// A Sweep asks for every colouring of some shapes: those of a family, or those listed.
// A config states the fields that have no TOML key here through [sweepTable].
type Sweep struct {
	Family     *retro.Family `json:"family,omitempty" toml:"-"`
	Shapes     []retro.Shape `json:"shapes,omitempty" toml:"-"`
	Rules      retro.Rules   `json:"rules" toml:"-"`
	UpTo       int           `json:"up_to" toml:"-"`
	RowsUpTo   int           `json:"rows_up_to" toml:"-"`
	ValuesUpTo int           `json:"values_up_to" toml:"values_up_to"`
	Gaps       bool          `json:"gaps,omitempty" toml:"gaps"`
	Remoteness bool          `json:"remoteness,omitempty" toml:"remoteness"`
	Moves      bool          `json:"moves,omitempty" toml:"moves"`
	LightsOut  bool          `json:"lights_out,omitempty" toml:"lights_out"`

	ThreePlayers bool `json:"three_players,omitempty" toml:"three_players"`
	Bidding      bool `json:"bidding,omitempty" toml:"bidding"`
}

// IsNumerous reports whether the sweep is of a family that has very many shapes of each size.
func (s Sweep) IsNumerous() bool { return s.Family != nil && listing.Numerous(*s.Family) }

// Clamped returns the sweep without its boards of more than the given size.
func (s Sweep) Clamped(squares int) Sweep {
	s.UpTo = min(s.UpTo, squares)
	s.RowsUpTo = min(s.RowsUpTo, s.UpTo)
	s.ValuesUpTo = min(s.ValuesUpTo, s.UpTo)
	return s
}

// Lowered returns the sweep as a config with the given sizes would state it.
func (s Sweep) Lowered(upTo, rowsUpTo, valuesUpTo int) Sweep {
	s.RowsUpTo = min(s.RowsUpTo, rowsUpTo)
	s.ValuesUpTo = min(s.ValuesUpTo, valuesUpTo)
	if !s.Gaps {
		s.Shapes = slices.DeleteFunc(slices.Clone(s.Shapes), func(shape retro.Shape) bool { return shape.Squares() > upTo })
	}
	return s.Clamped(upTo)
}

// named yields the shapes that the sweep names, before any squares are removed.
func (s Sweep) named(yield func(retro.Shape) bool) {
	shapes := s.Shapes
	for squares := 1; squares <= s.UpTo; squares++ {
		if s.Family != nil {
			shapes = s.Family.Shapes(squares)
		}
		for _, shape := range shapes {
			if !yield(shape) {
				return
			}
		}
		shapes = nil
	}
}

// All yields the sweep's canonical shapes. One may come more than once.
func (s Sweep) All(yield func(retro.Shape) bool) {
	for named := range s.named {
		shapes := []retro.Shape{named}
		if s.Gaps {
			shapes = listing.Inside(named)
		}
		for _, shape := range shapes {
			if shape.Squares() <= s.UpTo && !yield(shape) {
				return
			}
		}
	}
}

// A sweepTable is a [[sweep]] as it is written. Its own fields are those that need parsing or have defaults.
type sweepTable struct {
	Sweep
	Family   string   `toml:"family"`
	Shapes   []string `toml:"shapes"`
	Graphs   string   `toml:"graphs"`
	Rules    string   `toml:"rules"`
	UpTo     *int     `toml:"up_to"`
	RowsUpTo *int     `toml:"rows_up_to"`
}

// The limits past which a sweep's shapes are not even listed to price it.
const (
	mostSquares = 256
	mostGapWays = 1 << 21 // ways to remove squares, over all the shapes of a sweep with gaps
)

func (t sweepTable) read(files *graphFiles) (s Sweep, err error) {
	s = t.Sweep
	s.RowsUpTo = mostSquares
	if t.Rules != "" {
		if s.Rules, err = retro.ParseRules(t.Rules); err != nil {
			return s, keyError{"rules", err}
		}
	}
	if t.Family != "" {
		family, err := retro.ParseFamily(t.Family)
		if strings.EqualFold(strings.TrimSuffix(t.Family, "s"), retro.Graph.String()) {
			err = errors.New(`graphs come from a file, such as nauty's geng writes: graphs = "FILE"`)
		}
		s.Family = &family
		if err != nil {
			return s, keyError{"family", err}
		}
	}
	if t.RowsUpTo != nil {
		s.RowsUpTo = *t.RowsUpTo
	}
	if t.UpTo != nil {
		s.UpTo = *t.UpTo
		if s.UpTo == 0 { // from here on, 0 would mean that up_to was left out
			return s, s.checkLimits()
		}
	}
	for _, text := range t.Shapes {
		shapes, err := shapesNamed(text, s.UpTo)
		if err != nil {
			return s, keyError{"shapes", err}
		}
		s.Shapes = append(s.Shapes, shapes...)
	}
	if t.Graphs != "" {
		return s.withGraphs(files, t.Graphs)
	}
	return s, nil
}

// shapesNamed reads one shape, or a series as far as up_to, which is 0 if that was left out.
func shapesNamed(text string, upTo int) ([]retro.Shape, error) {
	name, series, err := lang.Series(strings.TrimSpace(usertext.Plain(text)), retro.MaxNumbered)
	switch {
	case err != nil:
		return nil, err
	case series == nil:
		shape, err := retro.ParseShape(text)
		return []retro.Shape{shape}, err
	case upTo == 0:
		return nil, fmt.Errorf("the series %s has no end, so its sweep needs up_to, the most squares", name)
	case upTo < series[0].Squares():
		least := usertext.Plural(series[0].Squares(), "square")
		return nil, fmt.Errorf("the smallest shape of the series %s has %s, more than up_to", name, least)
	}
	return slices.DeleteFunc(series, func(s retro.Shape) bool { return s.Squares() > upTo }), nil
}

// withGraphs gives a sweep the graphs of a file, as far as its up_to.
func (s Sweep) withGraphs(files *graphFiles, name string) (Sweep, error) {
	if s.Family != nil || s.Shapes != nil {
		return s, errWhichShapes
	}
	graphs, err := files.graphs(name)
	if err != nil {
		return s, keyError{"graphs", err}
	}
	s.Shapes = slices.DeleteFunc(slices.Clone(graphs), func(g retro.Shape) bool { return s.UpTo != 0 && g.Squares() > s.UpTo })
	if len(s.Shapes) == 0 {
		return s, badKey("up_to", "the smallest graph in %s has %d vertices, more than up_to", name, graphs[0].Squares())
	}
	return s, nil
}

var errWhichShapes = badKey("shapes", `a sweep needs just one of family = "strips", shapes = ["3x4"] and graphs = "FILE"`)

// complete checks a sweep. It puts its shapes in order, and lowers its bounds to those that matter.
func (s Sweep) complete() (Sweep, error) {
	switch {
	case (s.Family == nil) == (len(s.Shapes) == 0):
		return s, errWhichShapes
	case s.Family != nil && s.UpTo == 0:
		return s, badKey("up_to", "a sweep of %s needs up_to, the most squares", s.Family.Plural())
	case s.Family == nil:
		s.Shapes = slices.Clone(s.Shapes)
		for i, shape := range s.Shapes {
			s.Shapes[i] = shape.Canonical()
			if shape.Squares() == 0 {
				return s, badKey("shapes", "a shape has no squares")
			} else if s.UpTo > 0 && shape.Squares() > s.UpTo && !s.Gaps {
				return s, badKey("up_to", "%s has %d squares, more than up_to; remove one or the other", shape, shape.Squares())
			}
		}
		slices.SortFunc(s.Shapes, retro.Shape.Compare)
		s.Shapes = slices.Compact(s.Shapes)
		largest := s.Shapes[len(s.Shapes)-1].Squares()
		s.UpTo = min(cmp.Or(s.UpTo, largest), largest)
	}
	if err := s.checkLimits(); err != nil {
		return s, err
	}
	for range s.All {
		return s.Clamped(s.UpTo), nil
	}
	return s, badKey("up_to", "this sweep has no shapes of up to %d squares", s.UpTo)
}

func (s Sweep) checkLimits() error {
	switch {
	case s.UpTo < 1 || s.UpTo > mostSquares:
		return badKey("up_to", "a sweep's boards have from 1 to %d squares, not %d", mostSquares, s.UpTo)
	case s.IsNumerous() && s.UpTo > listing.Largest(*s.Family):
		return badKey("up_to", "%s are limited to %d squares", s.Family.Plural(), listing.Largest(*s.Family))
	case s.RowsUpTo < 0:
		return badKey("rows_up_to", "rows_up_to cannot be negative; 0 writes no rows")
	case s.ValuesUpTo < 0:
		return badKey("values_up_to", "values_up_to cannot be negative; 0 finds no values")
	case s.ValuesUpTo > 0 && !s.Rules.HasValues():
		return badKey("values_up_to", "%s games do not add, so they have no values; remove values_up_to", s.Rules)
	case s.Bidding && s.UpTo > layers.MaxBidding:
		return badKey("bidding", "bidding values are limited to %d squares; give the smaller boards a sweep of their own", layers.MaxBidding)
	case s.Gaps && s.gapWays() > mostGapWays:
		return badKey("gaps", "gaps = true is limited to 2^21 ways of removing squares in one sweep, "+
			"which is one shape of 21 squares or all strips to 20")
	}
	return nil
}

func (s Sweep) gapWays() (ways float64) {
	for shape := range s.named {
		ways += math.Ldexp(1, shape.Squares())
		if ways > mostGapWays {
			break
		}
	}
	return ways
}
