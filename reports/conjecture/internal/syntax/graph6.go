package syntax

import (
	"regexp"
	"strings"

	"negative/retro"
)

// A backslash in graph6 is no escape, so a board can be pasted into quotes as it is. Its backslashes may
// be doubled too, since only one of the two readings has the length that a graph6 needs.

var graphName = regexp.MustCompile(`(?i:graph):[?-~]+`)

// hiddenBackslash is a character for private use, which the lexer takes as it stands.
const hiddenBackslash = "\ue05c"

func hideBackslashes(source string) string {
	return graphName.ReplaceAllStringFunc(source, func(name string) string {
		if _, err := retro.ParseShape(name); err != nil {
			return name
		}
		return strings.ReplaceAll(name, `\`, hiddenBackslash)
	})
}
