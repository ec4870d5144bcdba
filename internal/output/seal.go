package output

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"hash"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"negative/internal/usertext"
)

// People write markdown and LaTeX themselves, and edit ours. So ours end in a seal: a comment with the
// checksum of all the other lines.

const sealText = "Checksum by which negative tells whether this file was edited: "

var sealLine = regexp.MustCompile(`^(?:%|<!--) ` + sealText + `([0-9a-f]+)(?: -->)?\s*$`)

// commentMarks returns what opens and closes a comment in a file, or nothing if its kind has no seal.
func commentMarks(path string) (opening, closing string) {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".tex", ".bib":
		return "% ", ""
	case ".md":
		return "<!-- ", " -->"
	}
	return "", ""
}

// A checksum passes over carriage returns, which git and editors add on Windows.
type checksum struct{ hash hash.Hash }

func (c checksum) Write(p []byte) (int, error) {
	c.hash.Write(bytes.ReplaceAll(p, []byte("\r"), nil))
	return len(p), nil
}

func (c checksum) String() string { return fmt.Sprintf("%.8x", c.hash.Sum(nil)) }

// sealed adds a seal, if the path is of a kind that has one, to the whole lines that a function writes.
func sealed(path string, write func(io.Writer) error) func(io.Writer) error {
	opening, closing := commentMarks(path)
	if opening == "" {
		return write
	}
	return func(w io.Writer) error {
		sum := checksum{sha256.New()}
		if err := write(io.MultiWriter(w, sum)); err != nil {
			return err
		}
		_, err := fmt.Fprintf(w, "%s%s%s%s\n", opening, sealText, sum, closing)
		return err
	}
}

// ErrEdited is the reason not to replace a file that the program wrote and someone has changed.
var ErrEdited = errors.New("has been edited since negative wrote it")

var errForeign = errors.New("is in the way, and has no checksum to show that negative wrote it")

// CheckSeal refuses markdown or LaTeX, unless it is missing, blank or just as the program wrote it.
func CheckSeal(path string) error {
	if opening, _ := commentMarks(path); opening == "" {
		return nil
	}
	f, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	defer f.Close()
	lines := bufio.NewReader(usertext.NewReader(f))
	sum := checksum{sha256.New()}
	seal, blank := "", true
	for err == nil {
		var line []byte
		line, err = lines.ReadBytes('\n')
		blank = blank && len(bytes.TrimSpace(line)) == 0
		if match := sealLine.FindSubmatch(line); match != nil {
			seal = string(match[1])
		} else {
			_, _ = sum.Write(line) // it cannot fail
		}
	}
	switch {
	case !errors.Is(err, io.EOF):
		return err
	case blank || seal == sum.String():
		return nil
	case seal == "":
		return fmt.Errorf("%s %w", path, errForeign)
	}
	return fmt.Errorf("%s %w", path, ErrEdited)
}
