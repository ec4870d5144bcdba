// Package cgt computes with the values of short combinatorial games under normal play.
//
// A [Store] holds canonical forms, each once, and a [Game] is a four-byte handle on one of them.
// Two games of one store are equal in value exactly when they are ==. A store is safe for
// concurrent use. Text follows CGSuite's plain notation: 1/2, 1*, ^^*, +-1, Tiny(2), {2||1|0}.
//
// # Errors
//
// Arithmetic is exact. An operation that would pass a limit gives no answer: it panics with a
// [*LimitError], as package math/big does with ErrNaN, and the store stays sound. Put
//
//	defer cgt.Catch(&err)
//
// at the top of a calculation, once in each goroutine, or wrap it in [Try], to get an ordinary
// error. Functions that return an error never panic in this way.
package cgt
