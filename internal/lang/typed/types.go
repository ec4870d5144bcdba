// Package typed checks the types of a conjecture's expressions, and gives a tree of typed nodes.
//
// It knows the functions of the language only as a [Library] of signatures, which package eval fills.
package typed

// A Type is the type of an expression.
type Type uint8

// The types. Those from quoted on belong only to string literals: a literal is quoted until its
// place says how to read it.
const (
	Condition Type = iota
	Integer
	Board
	Outcome
	Value
	Number // a value that is a number in every case; see numbers.go
	quoted
	Rules
	Pattern
	Notation

	ListOf Type = 16 // added to the type of the elements
)

// Results holds what an expression can give, with each type before those that it can stand for.
var Results = []Type{
	Integer, Number, Value, Condition, Board, Outcome,
	ListOf + Integer, ListOf + Number, ListOf + Value, ListOf + Condition, ListOf + Board, ListOf + Outcome,
}

// ValueText is a value in the notation of package cgt.
type ValueText string

// IsList reports whether the type is that of a list.
func (t Type) IsList() bool { return t&ListOf != 0 }

// Element returns the type of a list's elements, or any other type itself.
func (t Type) Element() Type { return t &^ ListOf }

func (t Type) String() string {
	name := [...]string{"condition", "integer", "board", "outcome", "value", "number", "string", "rules", "pattern", "text"}[t.Element()]
	if t.IsList() {
		return "list of " + name + "s"
	}
	return name
}

// phrase returns the name of the type with its article.
func (t Type) phrase() string {
	if t == Integer || t == Outcome {
		return "an " + t.String()
	}
	return "a " + t.String()
}
