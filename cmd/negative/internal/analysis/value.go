package analysis

import (
	"context"
	"errors"

	"negative/internal/solver/search"
	"negative/internal/valuetex"
	"negative/retro/cgt"
)

// A Value is a value with its properties. What is not known, or does not apply, is nil.
type Value struct {
	Value        *string     `json:"value"`
	CGSuite      *string     `json:"cgsuite"`
	LaTeX        *string     `json:"latex"`
	Temperature  *cgt.Dyadic `json:"temperature"`
	Mean         *cgt.Dyadic `json:"mean"`
	LeftStop     *cgt.Dyadic `json:"left_stop"`
	RightStop    *cgt.Dyadic `json:"right_stop"`
	Reduced      *string     `json:"reduced"`
	AtomicWeight *string     `json:"atomic_weight"`
	Birthday     *int64      `json:"birthday"`
}

// intricate is the length of text, at an effort of 1, past which a value's reduced form and atomic
// weight are not sought, and a move's value is not written.
const intricate = 250_000

// An Omission is something that was left out because it met a limit.
type Omission struct {
	What   string `json:"what"`
	Reason string `json:"reason"`
}

// An inquiry puts one answer together.
type inquiry struct {
	*Analyser
	ctx     context.Context
	view    *cgt.Store // the analyser's store, which stops with the question's context
	leftOut []Omission
	err     error // the first that was not just a limit
	givenUp error // a limit that has been met already, so that nothing is worth trying
}

// try reports whether a part of the answer was found. A limit that it meets is noted, and any
// other error ends the inquiry.
func (g *inquiry) try(what string, find func() error) bool {
	if g.err != nil {
		return false
	}
	err := g.givenUp
	if err == nil {
		if limit := cgt.Try(func() { err = find() }); limit != nil {
			err = limit
		}
		g.full = g.full || errors.Is(err, cgt.ErrMemory)
	}
	if outOfReach(err) {
		g.leftOut = append(g.leftOut, Omission{What: what, Reason: reason(err)})
	} else {
		g.err = err
	}
	return err == nil
}

// outOfReach reports whether an error means only that a limit was met.
func outOfReach(err error) bool {
	return errors.Is(err, search.ErrTooHard) || errors.Is(err, cgt.ErrMemory) || errors.Is(err, cgt.ErrTooLong)
}

func reason(err error) string {
	switch {
	case errors.Is(err, cgt.ErrMemory), errors.Is(err, search.ErrMemory):
		return "memory"
	case errors.Is(err, cgt.ErrTooLong):
		return "length"
	case errors.Is(err, cgt.ErrOverflow):
		return "overflow"
	}
	return "effort"
}

// describe returns as much of a value as is within reach.
func (g *inquiry) describe(game cgt.Game) (v Value) {
	s := g.view
	g.try("value", func() error {
		v.Value = new(s.String(game))
		v.CGSuite = new(s.CGSuite(game))
		math, _ := valuetex.Of(*v.Value)
		v.LaTeX = &math
		return nil
	})
	if g.BareValue {
		return v
	}
	g.try("properties", func() error {
		left, right := s.Stops(game)
		v.LeftStop, v.RightStop = &left, &right
		v.Mean = new(s.Mean(game))
		v.Temperature = new(s.Temperature(game))
		v.Birthday = new(s.Birthday(game))
		return nil
	})
	g.try("reduced form and atomic weight", func() error {
		if v.Value == nil || int64(len(*v.Value)) > g.scaled(intricate) {
			return search.ErrTooHard
		}
		v.Reduced = new(s.String(s.Reduced(game)))
		if weight, has := s.AtomicWeight(game); has {
			v.AtomicWeight = new(s.String(weight))
		}
		return nil
	})
	return v
}

func (a *Analyser) inquire(ctx context.Context) *inquiry {
	return &inquiry{Analyser: a, ctx: ctx, view: a.store.WithContext(ctx), leftOut: []Omission{}}
}
