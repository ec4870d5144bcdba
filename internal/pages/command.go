package pages

import (
	"strings"

	"negative/internal/usertext"
)

// listingWidth is how many characters of a listing GitHub shows without scrolling.
const listingWidth = 100

// showCommand shows a command of ours.
func (p *page) showCommand(name string, args ...string) {
	p.Listing("sh", command(listingWidth, name, args...))
}

// command writes a command of ours for a POSIX shell. If it would pass width, each flag that does
// not fit starts a new line.
func command(width int, name string, args ...string) string {
	clauses := []string{"negative " + name} // the words before the first flag, and then each flag with its value
	for _, arg := range args {
		if strings.HasPrefix(arg, "--") {
			clauses = append(clauses, usertext.Shell(arg))
		} else {
			clauses[len(clauses)-1] += " " + usertext.Shell(arg)
		}
	}
	lines := []string{clauses[0]}
	for _, clause := range clauses[1:] {
		if last := &lines[len(lines)-1]; len(*last)+len(clause) < width {
			*last += " " + clause
		} else {
			lines = append(lines, clause)
		}
	}
	return strings.Join(lines, " \\\n  ")
}
