package latex

import (
	"regexp"
	"strings"

	"negative/internal/valuetex"
)

// Formula sets a formula of a law or a proof, such as (AAB)^k·v − v + 1/2 ≥ 0. Its values stand between
// spaces. A lone v is a strip, so down must be written ↓.
func Formula(text string) Span {
	s := measured("$"+mathOf(text)+"$", text, 0.55)
	s.word = min(s.word, 12)
	return s
}

var (
	power   = regexp.MustCompile(`[AB)](\^)(?:\(([^()]*)\)|(\d+|[a-z]))`)
	symbol  = regexp.MustCompile(`(?s)([AB]+)|([a-z]{2,})|([-+=<>/,.:|()\[\]\da-zA-Z])|.`)
	inASCII = strings.NewReplacer("−", "-", "↑", "^", "↓", "v", "∗", "*", "±", "+-")
)

func mathOf(text string) string {
	if at := power.FindStringSubmatchIndex(text); at != nil {
		exponent := strings.Trim(text[at[3]:at[1]], "()")
		return mathOf(text[:at[2]]) + "^{" + mathOf(exponent) + "}" + mathOf(text[at[1]:])
	}
	words := strings.Split(text, " ")
	for i, word := range words {
		if value, ok := valuetex.Of(inASCII.Replace(word)); ok && strings.Trim(word, "−-()") != "v" {
			words[i] = value
		} else {
			words[i] = symbol.ReplaceAllStringFunc(word, mathOfSymbol)
		}
	}
	return strings.Join(words, " ")
}

func mathOfSymbol(text string) string {
	m, command := symbol.FindStringSubmatch(text), symbols[[]rune(text)[0]]
	switch {
	case m[1] != "":
		return `\mathtt{` + text + `}`
	case m[2] != "":
		return `\mathrm{` + text + `}`
	case m[3] != "":
		return text
	case text == "·":
		return `{\cdot}`
	case command != "":
		return command + " "
	}
	return `\mbox{` + Escape(text) + `}`
}
