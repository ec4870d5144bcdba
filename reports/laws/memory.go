package laws

import "math"

// Memory returns about how many bytes [Discover] needs beside its tables. The figures are fitted to
// the live heap of searches up to 12 to 20 squares.
func (o Options) Memory() float64 {
	const rulesAt14, growth = 12 << 20, 1.53 // of the prefix rules: at 14 squares, and with each square
	follow := 8 << 20                        // for each worker that follows a family
	if o.Rules.Impartial() {
		follow = 55 << 20
	}
	families := float64(follow) * float64(max(o.Workers, 1))
	if o.FamiliesOnly {
		return families
	}
	return families + rulesAt14*math.Pow(growth, float64(o.UpTo-14))
}
