package cgt

import (
	"errors"
	"fmt"
)

// A Ruleset gives the moves of a game whose positions have type P. Play must always end.
//
// If positions fall into independent parts, add a method Components(position P) []P, which is far
// faster. It returns the parts whose sum is the position, and they are not split again. Give parts that
// play alike in one form, such as moved to a corner, and each is solved once.
type Ruleset[P comparable] interface {
	// Moves returns the positions to which each player can move.
	Moves(position P) (left, right []P)
}

// An Evaluator finds the values of a ruleset's positions. It remembers them all, outside the
// store's budget, and is not safe for concurrent use.
type Evaluator[P comparable] struct {
	store  *Store
	rules  Ruleset[P]
	values map[P]Game
	open   map[P]bool // the line of play that is being followed
}

// NewEvaluator returns an evaluator whose values are in the given store.
func NewEvaluator[P comparable](store *Store, rules Ruleset[P]) *Evaluator[P] {
	return &Evaluator[P]{store, rules, map[P]Game{}, map[P]bool{}}
}

// errLoopy is the cause when play can return to a position.
var errLoopy = errors.New("play can return to a position, so the game is not short")

// maxPlay bounds a line of play, so that one without end cannot exhaust the stack.
const maxPlay = 100_000

// Value returns the value of a position.
func (e *Evaluator[P]) Value(position P) (g Game, err error) {
	defer Catch(&err)
	clear(e.open)
	sum := e.sum(position)
	return e.store.Add(sum[0], sum[1]), nil
}

func (e *Evaluator[P]) sum(position P) (sum Sum) {
	splitter, ok := e.rules.(interface{ Components(P) []P })
	if !ok {
		return Sum{e.part(position)}
	}
	for _, part := range splitter.Components(position) {
		sum = Sum{e.store.Add(sum[0], sum[1]), e.part(part)}
	}
	return sum
}

func (e *Evaluator[P]) part(position P) Game {
	if g, ok := e.values[position]; ok {
		return g
	}
	e.store.poll()
	if e.open[position] {
		panic(&LimitError{fmt.Errorf("%w: %v", errLoopy, position)})
	}
	if len(e.open) >= maxPlay {
		panic(exceeded(ErrOverflow, "play lasts over %d moves", maxPlay))
	}
	e.open[position] = true
	left, right := e.rules.Moves(position)
	g := e.store.FromSums(mapped(left, e.sum), mapped(right, e.sum))
	delete(e.open, position)
	e.values[position] = g
	return g
}
