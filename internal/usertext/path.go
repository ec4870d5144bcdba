package usertext

import (
	"errors"
	"os"
	"path/filepath"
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
