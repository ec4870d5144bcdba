package config

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"negative/internal/usertext"
)

var (
	// pasted matches what copying and joining files leave: markdown's fences, and invisible marks.
	pasted = regexp.MustCompile("(?m)^```\\w*[ \\t]*$|[\ufeff\u200b\x1a]")

	codePoint    = regexp.MustCompile(`U\+[0-9A-F]{4,6} '`)
	nestedQuotes = regexp.MustCompile(`^"[^"]*"[^"#]+".*"`)
	openQuote    = regexp.MustCompile(`^("[^"]*|'[^']*)$`)
)

// unmarshal decodes TOML. It words an error of the parser with its place and the usual remedy.
func unmarshal(name, text string, into any) error {
	err := toml.Unmarshal([]byte(text), into)
	if err == nil {
		return nil
	}
	cause := codePoint.ReplaceAllString(strings.TrimPrefix(err.Error(), "toml: "), "'")
	var at *toml.DecodeError
	if !errors.As(err, &at) {
		return fmt.Errorf("%s: %s", name, cause)
	}
	row, column := at.Position()
	lines := strings.Split(text, "\n")
	line := strings.TrimSpace(lines[min(row, len(lines))-1])
	if hint := syntaxHint(line); hint != "" && !strings.Contains(cause, "already") {
		cause += "; " + hint
	}
	return fmt.Errorf("%s:%d:%d: %s\n    %s", name, row, column, cause, usertext.Clip(line))
}

// syntaxHint says how a line that is not TOML was most likely meant to be written, or returns "".
func syntaxHint(line string) string {
	key, value, assigns := strings.Cut(line, "=")
	key, value = strings.TrimSpace(key), strings.TrimSpace(value)
	bare, _, _ := strings.Cut(value, "#")
	bare = strings.TrimSpace(bare)
	switch {
	case strings.HasPrefix(line, "//") || strings.Contains(value, " //"):
		return "a comment starts with #"
	case !assigns && strings.Contains(line, ":"):
		return `a config is TOML, with lines such as family = "strips"`
	case !assigns:
		return ""
	case strings.Contains(key, "(") && !strings.ContainsAny(key, `"'`):
		return fmt.Sprintf("a name with brackets goes in quotes, as in %q", usertext.Clip(key))
	case value == "":
		return "the value is missing"
	case slices.Contains([]string{"true", "false", "yes", "no", "on", "off"}, strings.ToLower(bare)):
		return "write true or false, in small letters"
	case strings.Contains(value, `\`) && strings.HasPrefix(strings.TrimLeft(value, "[ "), `"`):
		return "text with a backslash goes in single quotes"
	case nestedQuotes.MatchString(value):
		return "text with double quotes in it goes in single quotes"
	case openQuote.MatchString(value):
		return "close the quotes on this line, or put ''' at both ends of text that has several"
	case strings.HasSuffix(bare, ",") || strings.HasSuffix(bare, ";"):
		return "nothing follows a value on its line"
	case bare != "" && !strings.ContainsAny(bare, `"'[{`) && strings.Trim(bare, "0123456789") != "":
		return fmt.Sprintf("text goes in quotes, as in %s = %q", key, usertext.Clip(bare))
	}
	return ""
}
