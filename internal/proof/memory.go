package proof

import "math"

// Memory returns about how many bytes [Discover] needs beside its tables. The figures are fitted to
// the live heap of searches up to 12 to 20 squares.
func (o Options) Memory() float64 {
	const rulesAt14, growth = 12 << 20, 1.53 // of the prefix rules: at 14 squares, and with each square
	const follow = 14 << 20                  // for each worker that follows and proves a family
	families := float64(follow) * float64(max(o.Workers, 1))
	if o.FamiliesOnly {
		return families
	}
	return families + rulesAt14*math.Pow(growth, float64(o.UpTo-14))
}
