package lang

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"negative/internal/lang/plan"
	"negative/internal/packed"
	"negative/internal/usertext"
)

// boardsHeader starts the text of a file of boards.
const boardsHeader = "board\n"

// mostBoardBytes is the most text that a file's boards can take.
const mostBoardBytes = 256 << 20

// BoardFile returns some boards as [Spec].Files holds them. An error starts with its line, which it calls by some word.
func BoardFile(boards iter.Seq[usertext.Line], word string) (string, error) {
	var text strings.Builder
	var reader plan.BoardReader
	text.WriteString(boardsHeader)
	for line := range boards {
		var b packed.Board
		if line.Err == nil {
			b, line.Err = reader.Read(line.Text)
		}
		if line.Err != nil {
			return "", fmt.Errorf("%s %d: %w", word, line.Number, line.Err)
		}
		if !plan.IsPlain(line.Text) {
			line.Text = b.String()
		}
		text.WriteString(line.Text)
		text.WriteByte('\n')
		if text.Len() > mostBoardBytes {
			return "", fmt.Errorf("%s %d: the boards are held in memory, and are limited to %s of text",
				word, line.Number, usertext.Bytes(mostBoardBytes))
		}
	}
	if text.Len() == len(boardsHeader) {
		return "", errors.New("it has no boards")
	}
	return text.String(), nil
}

// withoutFiles returns the spec as an answer states it.
func (s Spec) withoutFiles() Spec {
	s.BoardFiles = slices.DeleteFunc(s.FileNames(), func(name string) bool { return !strings.HasPrefix(s.Files[name], boardsHeader) })
	if len(s.BoardFiles) == 0 {
		s.BoardFiles = nil
	}
	s.Files = nil
	return s
}
