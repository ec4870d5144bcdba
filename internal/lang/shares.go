package lang

import "math"

// A Share is what a sample says of all the cases of a size that meet the hypothesis: how many of them have a row's results.
type Share struct {
	Share float64 `json:"share"`
	// Low and High are the ends of a 95% interval. It holds whatever the results of the undecided cases are.
	Low  float64 `json:"share_low"`
	High float64 `json:"share_high"`
}

// addShares gives each row of a sample its share.
func (t *Table) addShares() {
	drawn, undecided := map[int]int64{}, map[int]int64{}
	for _, size := range t.BySize {
		drawn[size.Squares], undecided[size.Squares] = size.Undecided, size.Undecided
	}
	for _, row := range t.Rows {
		drawn[row.Squares] += row.Cases
	}
	for i, row := range t.Rows {
		all := drawn[row.Squares]
		low, _ := wilson(row.Cases, all)
		_, high := wilson(row.Cases+undecided[row.Squares], all)
		t.Rows[i].Share = &Share{Share: float64(row.Cases) / float64(all), Low: low, High: high}
	}
}

// wilson returns Wilson's 95% score interval for some successes in some trials. Each product is rounded by a
// conversion, since some processors would otherwise fuse it with a sum, and give other bytes.
func wilson(successes, trials int64) (low, high float64) {
	const z = 1.959963984540054
	k, n := float64(successes), float64(trials)
	centre := k + z*z/2
	reach := float64(z * math.Sqrt(k*(n-k)/n+z*z/4))
	low, high = (centre-reach)/(n+z*z), (centre+reach)/(n+z*z)
	if successes == trials {
		high = 1
	}
	return low, high
}
