package syntax

import (
	"regexp"
	"strings"

	"negative/retro"
)

// A backslash in a string stands for itself, so a pattern or a graph can be pasted into quotes as it is.
// The only escapes are \\, \n and a quote. In a graph there is none, but its backslashes may be doubled,
// since only one of the two readings has the length that a graph6 needs.

var (
	graphName = regexp.MustCompile(`(?i:graph):[?-~]+`)
	backslash = regexp.MustCompile(`\\[\\n"']?`)
)

// hiddenBackslash is a character for private use, which the lexer takes as it stands.
const hiddenBackslash = "\ue05c"

func hideBackslashes(source string) string {
	source = graphName.ReplaceAllStringFunc(source, func(name string) string {
		if _, err := retro.ParseShape(name); err != nil {
			return name
		}
		return strings.ReplaceAll(name, `\`, hiddenBackslash)
	})
	return backslash.ReplaceAllStringFunc(source, func(escape string) string {
		if escape == `\` {
			return hiddenBackslash
		}
		return escape
	})
}
