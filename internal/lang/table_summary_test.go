package lang

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// tableOfResults returns a table of one size, in which the i-th result has i+1 cases.
func tableOfResults(kind string, results ...string) Table {
	t := Table{Of: []string{"f(x)"}, Types: []string{kind}, Variables: []string{"x"}, BySize: []Size{{Squares: 1}}}
	for i, result := range results {
		t.Rows = append(t.Rows, Row{Squares: 1, Results: []string{result}, Cases: int64(i + 1)})
	}
	sortRows(t.Rows)
	return t
}

func TestSummaries(t *testing.T) {
	for _, c := range []struct {
		kind, results, order string
		want                 Spread
	}{
		{"integer", "10 -3 9", "-3 9 10", Spread{3, "-3", "10", "31"}},
		{"condition", "true false", "false true", Spread{2, "", "", "1"}},
		{"outcome", "P N R L", "L R N P", Spread{4, "", "", ""}},
		{"board", "BA AAA - AB", "- AB BA AAA", Spread{4, "", "", ""}},
		{"value", "3/4 -1 1/2 -1/2", "-1 -1/2 1/2 3/4", Spread{4, "-1", "3/4", ""}},
		{"value", "{3|2} * 0 -1*", "0 * -1* {3|2}", Spread{4, "-1*", "{3|2}", ""}},
		{"value", "* 0 1", "0 1 *", Spread{3, "", "1", ""}},
		{"value", "+-2 1 -1", "-1 1 +-2", Spread{3, "", "", ""}},
	} {
		table := tableOfResults(c.kind, strings.Fields(c.results)...)
		var order []string
		for _, row := range table.Rows {
			order = append(order, row.Results[0])
		}
		if got := table.Summaries()[0].Spreads[0]; got != c.want || strings.Join(order, " ") != c.order || !slices.Equal(order, table.Results(0)) {
			t.Errorf("%s: got %v and %+v, want %s and %+v", c.results, order, got, c.order, c.want)
		}
	}
}

func TestCommonestKeepTheirOrder(t *testing.T) {
	rows := tableOfResults("integer", "1", "5", "9", "2").Summaries()[0].Commonest(2)
	if got := fmt.Sprint(rows[0].Results, rows[1].Results, len(rows)); got != "[2] [9] 2" {
		t.Errorf("got %s", got)
	}
}
