package infer

import (
	"slices"
	"strings"

	"negative/internal/proof/infer/clause"
	"negative/reports/laws/checker"
	"negative/retro"
	"negative/retro/cgt"
)

// This file works out rings from strips. Every move in a ring leaves one.

// shortestRing is the fewest squares of a ring.
const shortestRing = clause.ShortestRing

// joined returns the ring of a strip, if that is defined for every t.
func (e *Inference) joined(s strips) any {
	squares := int64(s.Squares(0)) + s.k.At*int64(len(s.Unit))
	if squares >= shortestRing {
		s.isRing = true
		return []strips{s}
	}
	if s.k.Step > 0 {
		e.lookBeyond(0)
	}
	return nil
}

// readRing returns the value of a ring, or bounds. One that is a repeated unit, or fixed, follows from its options.
func (e *Inference) readRing(s strips) (value any) {
	turned := strips{Pattern: Pattern{Prefix: s.Suffix + s.Prefix, Unit: s.Unit}, k: s.k}.tidy()
	switch letters, isFixed := s.letters(); {
	case turned.Prefix == "":
		value = e.fromOptions(turned.Unit, turned.k, false)
	case isFixed:
		value = e.fromOptions(letters, Linear{At: 1}, true)
	case e.RingBound:
		slack := Bounds{Least: &Ray{At: e.Store.Integer(-checker.CutBound)}, Most: &Ray{At: e.Store.Integer(checker.CutBound)}}
		value = e.add(e.read(s.tidy()), slack)
		e.UsesRingBound = true
	}
	e.current.Readings = append(e.current.Readings, Reading{Pattern: s.Pattern, Units: s.k, Value: value, IsRing: true})
	return value
}

// fromOptions returns what the options say of the ring of k units. If isFixed, k is 1 and they are written out.
func (e *Inference) fromOptions(unit string, k Linear, isFixed bool) any {
	spare := (shortestRing + len(unit) - 1) / len(unit) // units that hold the square and its neighbours
	var alice, bob []any
	for i := range unit {
		around := clause.Word(strings.Repeat(unit, spare+3))[i:] // from the square that is taken
		option := strips{Pattern: Pattern{
			Prefix: string(around[1:2].Swap()), Unit: string(around[2:][:len(unit)]), Suffix: string(around[2 : spare*len(unit)].FlipLast()),
		}, k: k.plus(Linear{At: -int64(spare)})}
		if isFixed {
			option = strips{Pattern: Pattern{Prefix: option.Strip(0)}}
		}
		if unit[i:i+1] == e.rules().Takes(retro.Bob).String() {
			bob = append(bob, e.read(option.tidy()))
		} else if !e.Impartial {
			alice = append(alice, e.read(option.tidy()))
		}
	}
	switch {
	case slices.Contains(alice, nil) || slices.Contains(bob, nil):
		return nil
	case e.Impartial:
		return e.mex(bob)
	}
	most := e.negative(Bounds{Least: e.leastWith(e.negatives(bob), e.negatives(alice))}).(Bounds).Most
	return Bounds{Least: e.leastWith(alice, bob), Most: most}
}

func (e *Inference) negatives(values []any) (negated []any) {
	for _, value := range values {
		negated = append(negated, e.negative(value))
	}
	return negated
}

// leastWith returns a lower bound of the game with these options, or nil. It lowers each option to its own bound, with
// the least of their steps, and takes that step outside.
func (e *Inference) leastWith(alice, bob []any) *Ray {
	var options [2][]cgt.Game
	var step *cgt.Game
	for who, values := range [][]any{alice, bob} {
		for _, value := range values {
			b, _ := value.(Bounds)
			if b.Least == nil {
				return nil
			}
			options[who] = append(options[who], b.Least.At)
			if step == nil || e.Store.LessEq(b.Least.Step, *step) {
				step = &b.Least.Step
			}
		}
	}
	gain, _ := e.Store.AsNumber(*step)
	if !e.divides(gain.Denominator(), Linear{Step: gain.Numerator()}) {
		return nil
	}
	// An integer can be taken out of the options if the player whom it favours has one that costs at most 1.
	at, one := e.Store.FromOptions(options[0], options[1]), e.Store.Integer(1)
	favoured, isCheap := options[0], func(option cgt.Game) bool { return e.Store.LessEq(at, e.Store.Add(option, one)) }
	if gain.Sign() < 0 {
		favoured, isCheap = options[1], func(option cgt.Game) bool { return e.Store.LessEq(option, e.Store.Add(at, one)) }
	}
	if gain.Sign() == 0 || slices.ContainsFunc(favoured, isCheap) {
		return &Ray{At: at, Step: *step}
	}
	if len(favoured) > 0 {
		e.lookBeyond(0)
	}
	return nil
}

// mex returns the least nimber that is none of some options, once those that rise are too large to matter.
func (e *Inference) mex(options []any) any {
	reached := make([]bool, len(options)+1)
	for _, option := range options {
		switch x, isNimber := e.grundy(option); {
		case !isNimber:
			return nil
		case x.At >= int64(len(reached)):
		case x.Step > 0:
			e.lookBeyond(0)
			return nil
		default:
			reached[x.At] = true
		}
	}
	return e.nimber(Linear{At: int64(slices.Index(reached, false))})
}
