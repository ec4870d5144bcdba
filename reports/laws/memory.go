package laws

import "math"

// Memory returns about how many bytes [Discover] needs beside its tables. The figures are fitted to
// the live heap of searches up to 12 to 20 squares.
func (o Options) Memory() float64 {
	const followMemory = 8 << 20 // for each worker that follows a family
	families := followMemory * float64(max(o.Workers, 1))
	at14, growth := 12.0*(1<<20), 1.53 // of the prefix rules: at 14 squares, and with each square
	switch {
	case o.FamiliesOnly:
		return families
	case o.Rules.Impartial():
		at14, growth = 75<<20, 1.26
	}
	return families + at14*math.Pow(growth, float64(o.UpTo-14))
}
