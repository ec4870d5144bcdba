package syntax

import (
	"cmp"
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"negative/internal/usertext"
	"negative/retro"
)

// The kinds of token that are not kinds of node.
const (
	symbol  = Let + 1 + iota // an operator, a keyword or a mark of punctuation
	comment                  // from // to the end of the line, or between /* and */
	end                      // of the source
)

// A token is a name, a literal or a symbol.
type token struct {
	kind     Kind
	text     string  // as a [Node] has it
	written  string  // as the source has it
	at       int     // in characters from the start of the source
	comments []token // those that stand between the token before and this one
}

// is reports whether the token is one of some names or symbols.
func (t token) is(texts ...string) bool { return t.kind != Quoted && slices.Contains(texts, t.text) }

var (
	commentPattern = regexp.MustCompile(`^(//.*|(?s)/\*.*?(\*/|$))`)
	wordPattern    = regexp.MustCompile(`^[#$_\pL][#$_\pL\p{Nd}]*`)
	numberPattern  = regexp.MustCompile(`^(\d[\d_]*\.?|\.\d)[\d_]*([eE][-+])?\w*`)
	symbolPattern  = regexp.MustCompile(`^([=!<>]=|=>|&&|\|\||\*\*|\.\.|[-+*/%^<>!=&|?:;,.()\[\]{}])`)
	rawPattern     = regexp.MustCompile("^`([^`]|``)*`")

	keywords = []string{"and", "or", "not", "in", "let", "if", "else"}

	// spellings gives the one name of a word that has several.
	spellings = map[string]string{
		"and": "&&", "or": "||", "$": Element,
		"startswith": "startsWith", "starts_with": "startsWith", "endswith": "endsWith", "ends_with": "endsWith",
	}
)

// scan cuts a source into tokens, of which the last is its end. At a fault it returns the tokens
// so far, with the fault's place and cause.
func scan(source string) (tokens []token, at int, cause string) {
	var comments []token
	for {
		rest := strings.TrimLeftFunc(source, unicode.IsSpace)
		at += utf8.RuneCountInString(strings.TrimSuffix(source, rest))
		t, cause := firstToken(rest)
		if cause != "" {
			return tokens, at, cause
		}
		t.at = at
		if t.kind == comment {
			comments = append(comments, t)
		} else {
			t.comments, comments = comments, nil
			tokens = append(tokens, t)
		}
		if t.kind == end {
			return tokens, at, ""
		}
		source = rest[len(t.written):]
		at += utf8.RuneCountInString(t.written)
	}
}

// firstToken returns the token that a source starts with, or why there is none.
func firstToken(source string) (t token, cause string) {
	starts := func(kind Kind, pattern *regexp.Regexp) bool {
		t.kind, t.written = kind, pattern.FindString(source)
		t.text = t.written
		return t.written != ""
	}
	switch {
	case source == "":
		t.kind = end
	case starts(comment, commentPattern):
		if t.text[1] == '*' && !strings.HasSuffix(t.text[2:], "*/") {
			cause = "the comment has no closing */"
		}
	case starts(Name, wordPattern):
		word := strings.ToLower(t.written)
		t.text = cmp.Or(spellings[word], word)
		if slices.Contains(keywords, word) {
			t.kind = symbol
		} else if t.is("true", "false") {
			t.kind = Truth
		}
	case starts(Number, numberPattern):
		if strings.HasPrefix(source[len(t.written)-1:], "..") {
			t.written = strings.TrimSuffix(t.written, ".") // as in 1..5
		}
		t.text = decimal(strings.ReplaceAll(t.written, "_", ""))
		if t.text == "" {
			cause = usertext.Clip(t.written) + " is not a number"
		}
	case starts(symbol, symbolPattern):
	case starts(Quoted, rawPattern):
		t.text = strings.ReplaceAll(t.text[1:len(t.text)-1], "``", "`")
	case strings.ContainsAny(source[:1], "\"'`"):
		return firstString(source)
	default:
		stray, _ := utf8.DecodeRuneInString(source)
		cause = fmt.Sprintf("unexpected %s (%U)", strings.TrimFunc(string(stray), unicode.IsControl), stray)
	}
	return t, cause
}

// decimal writes a number such as 007, 0x1f or 25e-2 in plain decimal digits. It returns "" for what is no number.
func decimal(number string) string {
	for _, base := range []int{10, 0} { // in base 0 a prefix gives the base
		if whole, ok := new(big.Int).SetString(number, base); ok {
			return whole.String()
		}
	}
	fraction, err := strconv.ParseFloat(number, 64)
	if err != nil {
		return ""
	}
	return strconv.FormatFloat(fraction, 'f', -1, 64)
}

var (
	graphPattern     = regexp.MustCompile(`^(?i:graph):[?-~]+`)
	characterPattern = regexp.MustCompile(`^(\\[\\n"']|.)`)
	escapes          = strings.NewReplacer(`\\`, `\`, `\n`, "\n", `\"`, `"`, `\'`, `'`, "\r", "\n")
)

// firstString is [firstToken] for a source that starts with a quote.
//
// A backslash in a string stands for itself, so a pattern or a graph can be pasted into quotes as it is.
// The only escapes are \\, \n and a quote. In a graph there is none, but its backslashes may be doubled,
// since only one of the two readings has the length that a graph6 needs.
func firstString(source string) (t token, cause string) {
	var text strings.Builder
	at := 1
	for !strings.HasPrefix(source[at:], source[:1]) {
		part := graphPattern.FindString(source[at:])
		if _, err := retro.ParseShape(part); err == nil {
			text.WriteString(part)
		} else {
			part = characterPattern.FindString(source[at:])
			text.WriteString(escapes.Replace(part))
		}
		if part == "" {
			return t, "the string has no closing quote"
		}
		at += len(part)
	}
	return token{kind: Quoted, text: text.String(), written: source[:at+1]}, ""
}
