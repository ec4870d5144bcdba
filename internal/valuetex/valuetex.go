// Package valuetex sets the text of a value as LaTeX.
package valuetex

import (
	"regexp"
	"strings"
)

// Of turns the text of a value, as a store's String or Brief gives it, into math mode. It goes symbol
// by symbol and simplifies nothing. It reports false for text that is not made of those symbols.
func Of(plain string) (math string, ok bool) {
	plain, cut := strings.CutSuffix(plain, "…")
	var out, closers []byte            // closers end the round brackets that are open
	uptimals := map[string][2]string{} // a long value has the same few, many times over
	for plain != "" {
		symbol, math := "", ""
		switch first := plain[0]; {
		case strings.HasPrefix(plain, "Tiny("):
			symbol, math, closers = "Tiny(", "{+}_{", append(closers, '}')
		case strings.HasPrefix(plain, "Miny("):
			symbol, math, closers = "Miny(", "{-}_{", append(closers, '}')
		case first == '(':
			symbol, math, closers = "(", "(", append(closers, ')')
		case first == ')' && len(closers) > 0:
			last := len(closers) - 1
			symbol, math, closers = ")", string(closers[last]), closers[:last]
		case strings.HasPrefix(plain, "+-"):
			symbol, math = "+-", `\pm`
		case first == '{' || first == '}':
			symbol, math = plain[:1], `\`+plain[:1]
		case first == ',':
			symbol, math = ",", ","
		case first == '|':
			symbol, math = plain[:len(plain)-len(strings.TrimLeft(plain, "|"))], ` \mid `
			if len(symbol) > 1 {
				math = ` \mathrel{` + symbol + `} `
			}
		default:
			word := plain
			if end := strings.IndexAny(plain, "{|,})"); end >= 0 {
				word = plain[:end]
			}
			known, seen := uptimals[word]
			if !seen {
				known[0], known[1] = uptimalLaTeX(word)
				uptimals[word] = known
			}
			symbol, math = known[0], known[1]
		}
		if symbol == "" && (!cut || !unfinished.MatchString(plain)) {
			return "", false
		} else if symbol == "" {
			break
		}
		out, plain = append(out, math...), plain[len(symbol):]
	}
	if cut {
		out = append(out, `\ldots`...)
	} else if len(out) == 0 || len(closers) > 0 {
		return "", false
	}
	return string(out) + strings.Repeat("}", strings.Count(string(closers), "}")), true
}

// unfinished matches what a cut can leave of a symbol.
var unfinished = regexp.MustCompile(`^([TM]i?n?y?|[-+/]|[<\[]\d*)$`)

// uptimalText matches a sign, a numerator, a denominator, a double arrow or a single one with what
// follows it, and a star.
var uptimalText = regexp.MustCompile(`^(?:(-?)(\d+)(?:/(\d+))?)?(?:(\^\^|vv)|([\^v])(\d+|<\d+>|\[\d+\])?)?(\*\d*)?`)

var arrows = map[string]string{"^": `\uparrow`, "v": `\downarrow`, "^^": `\Uparrow`, "vv": `\Downarrow`}

// uptimalLaTeX turns the number, ups and nimber with which some text starts.
func uptimalLaTeX(plain string) (symbol, math string) {
	m := uptimalText.FindStringSubmatch(plain)
	sign, numerator, denominator, arrow, after, star := m[1], m[2], m[3], m[4]+m[5], m[6], m[7]
	math = sign + numerator
	if denominator != "" {
		math = sign + `\frac{` + numerator + `}{` + denominator + `}`
	}
	if star != "" {
		star = `{\ast}` + star[1:]
	}
	if arrow == "" {
		return m[0], math + star
	}
	ups := "{" + arrows[arrow] + "}"
	script := "^" // a power stands above an up, and below a down
	if arrow == "v" {
		script = "_"
	}
	switch {
	case after == "":
	case after[0] == '<' || after[0] == '[':
		ups += script + "{" + strings.Trim(after, "<>") + "}"
	default: // a multiple, which must not seem to take in its neighbours
		ups = after + `{\cdot}` + ups
		if math != "" {
			math += "+"
		}
		if star != "" {
			ups += "+"
		}
	}
	return m[0], math + ups + star
}
