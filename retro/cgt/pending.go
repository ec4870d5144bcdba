package cgt

import "context"

// A Game is a handle on a value in a Store. The zero Game is 0 in every store. Handles are dense
// (below Store.Len), but their order depends on timing.
type Game uint32

// A Store holds canonical forms.
type Store struct{}

// An Outcome says who wins. It converts directly to retro.Outcome.
type Outcome uint8

// The outcomes.
const (
	P Outcome = iota
	L
	R
	N
)

func (o Outcome) String() string { return "PLRN"[o : o+1] }

// An Order is the result of a comparison. It prints as =, >, < or <>.
type Order uint8

// The orders.
const (
	Equal Order = iota
	Greater
	Less
	Confused
)

func (o Order) String() string { return [...]string{"=", ">", "<", "<>"}[o] }

// A Sum is two games whose sum is not yet worked out.
type Sum [2]Game

// A Point is a corner of a wall of a thermograph.
type Point struct{ Temperature, Value Dyadic }

// A Thermograph lists the corners of each wall, from temperature -1 up to the foot of the mast.
type Thermograph struct {
	Left, Right       []Point
	Mean, Temperature Dyadic
}

// At returns where the walls stand at a temperature.
func (t Thermograph) At(temperature Dyadic) (left, right Dyadic) { panic(pending) }

// A SyntaxError says where text stops being a game. Column counts characters from 1.
type SyntaxError struct {
	Column int
	Err    error
}

func (e *SyntaxError) Error() string { return e.Err.Error() }

// A Ruleset gives the moves of a game.
type Ruleset[P comparable] interface {
	Moves(position P) (left, right []P)
}

const pending = "cgt: not written yet"

// NewStore returns a store that keeps within budget bytes; 0 means no bound.
func NewStore(budget int64) *Store { return &Store{} }

// WithContext returns a view of the same store whose operations stop when ctx is done.
func (s *Store) WithContext(ctx context.Context) *Store { return s }
func (s *Store) Len() int                               { panic(pending) }
func (s *Store) Bytes() int64                           { panic(pending) }

func (s *Store) Integer(n int64) Game                { panic(pending) }
func (s *Store) Number(x Dyadic) Game                { panic(pending) }
func (s *Store) Nimber(n int) Game                   { panic(pending) }
func (s *Store) Ups(n int) Game                      { panic(pending) }
func (s *Store) FromOptions(left, right []Game) Game { panic(pending) }

// FromSums is FromOptions for options that are sums. It skips the sums that cannot matter, so it
// is much faster than Add on each.
func (s *Store) FromSums(left, right []Sum) Game     { panic(pending) }
func (s *Store) Options(g Game) (left, right []Game) { panic(pending) }
func (s *Store) Add(g, h Game) Game                  { panic(pending) }
func (s *Store) Sub(g, h Game) Game                  { panic(pending) }
func (s *Store) Neg(g Game) Game                     { panic(pending) }
func (s *Store) LessEq(g, h Game) bool               { panic(pending) }
func (s *Store) Compare(g, h Game) Order             { panic(pending) }
func (s *Store) Outcome(g Game) Outcome              { panic(pending) }
func (s *Store) Stops(g Game) (left, right Dyadic)   { panic(pending) }
func (s *Store) Mean(g Game) Dyadic                  { panic(pending) }
func (s *Store) Temperature(g Game) Dyadic           { panic(pending) }
func (s *Store) Thermograph(g Game) Thermograph      { panic(pending) }
func (s *Store) Cool(g Game, t Dyadic) (Game, error) { panic(pending) }
func (s *Store) Reduced(g Game) Game                 { panic(pending) }
func (s *Store) AtomicWeight(g Game) (Game, bool)    { panic(pending) }
func (s *Store) Birthday(g Game) int64               { panic(pending) }
func (s *Store) AsNumber(g Game) (Dyadic, bool)      { panic(pending) }
func (s *Store) AsInteger(g Game) (int64, bool)      { panic(pending) }
func (s *Store) AsNimber(g Game) (int, bool)         { panic(pending) }
func (s *Store) IsInfinitesimal(g Game) bool         { panic(pending) }

// String panics with ErrTooLong past 16 MiB; Brief cuts the text at limit bytes and adds "…".
func (s *Store) String(g Game) string            { panic(pending) }
func (s *Store) Brief(g Game, limit int) string  { panic(pending) }
func (s *Store) CGSuite(g Game) string           { panic(pending) }
func (s *Store) Braced(g Game) string            { panic(pending) }
func (s *Store) Parse(text string) (Game, error) { panic(pending) }
func (s *Store) MustParse(text string) Game      { panic(pending) }

// ParseWith is Parse with a function that gives the value of text in quotes.
func (s *Store) ParseWith(text string, quoted func(string) (Game, error)) (Game, error) {
	panic(pending)
}

// Encode gives the same bytes for the same list of values, from any store.
func (s *Store) Encode(games []Game) ([]byte, error) { panic(pending) }
func (s *Store) Decode(data []byte) ([]Game, error)  { panic(pending) }
