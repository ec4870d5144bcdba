package usertext

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// ParsePath reads a path in which no shell has had the chance to put the home folder for a leading
// "~". It refuses an empty one, which is what a variable that was never set gives.
func ParsePath(text string) (string, error) {
	if text == "" {
		return "", errors.New("the path is empty")
	}
	rest, ok := strings.CutPrefix(text, "~")
	if !ok || rest != "" && !os.IsPathSeparator(rest[0]) {
		return text, nil
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, rest), err
}

// variable matches what a shell would replace in a path, and a leading %NAME% as Windows writes it.
// A group holds the name of a plain variable.
var variable = regexp.MustCompile(`\$\$|\$(\w+)|\$\{(\w+)\}|\$\{[^}]*\}?|\$\([^)]*\)?|^%(\w+)%|^~[^/\\]+`)

// ExpandPath is [ParsePath] for a path in a file. It also puts the environment's variables for
// $NAME, ${NAME} and a leading %NAME%, and a dollar sign for $$.
func ExpandPath(text string) (string, error) {
	var err error
	path := variable.ReplaceAllStringFunc(text, func(match string) string {
		if match == "$$" {
			return "$"
		}
		name := cmp.Or(variable.FindStringSubmatch(match)[1:]...)
		value := os.Getenv(name)
		switch {
		case err != nil:
		case name == "":
			err = fmt.Errorf("only a shell can work out %s; write the path in full, or use ~, $NAME or ${NAME}", Clip(match))
		case value == "":
			err = fmt.Errorf("the variable %s is not set, or is empty; export it, or write $$ for a dollar sign", Clip(name))
		}
		return value
	})
	if err != nil {
		return "", err
	}
	return ParsePath(path)
}
