package main

import (
	"fmt"
	"log"
	"strings"
)

// negativeRules states Negative as a definition, as a user would state other rules.
var negativeRules = []string{
	`--define=mine(b, c) = filter(cells(b), at(b, #) == c)`,
	`--define=left(b, i) = sum(components(remove(flip(b, neighbours(b, i)), i)), negative(#))`,
	`--define=negative(b) = game(map(mine(b, "A"), left(b, #)), map(mine(b, "B"), left(b, #)))`,
}

// recursion sets the values of all strips by that definition against the baseline's, and compares how many are distinct.
func (b bench) recursion() {
	const squares = 18
	args := append([]string{"tabulate", "--json", "negative(x)", fmt.Sprint("--up-to=", squares)}, negativeRules...)
	measures := b.compare(b.command("strips to 18 by a definition", args...), b.baseline("values", fmt.Sprint(squares)))
	distinct := strings.Count(measures[0].output, fmt.Sprintf(`{"squares":%d,`, squares)) // as each value has a row
	if line := fmt.Sprintf("1x%d distinct=%d ", squares, distinct); !strings.Contains(measures[1].output, line) {
		log.Fatalf("the definition gives %s, but the baseline gives:\n%s", line, measures[1].output)
	}
}
