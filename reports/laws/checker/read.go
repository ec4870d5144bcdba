package checker

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

type certificate struct {
	game
	rules      []rule
	statements []*statement
	byLabel    map[string]*statement
}

// A rule says that r·v = s·v + d for every v.
type rule struct {
	position
	line int
}

// A statement says that its position is at least 0 for every v.
type statement struct {
	position
	line    int
	replies []*reply
	byCase  map[caseOf]*reply
	deepest int // the most letters in a case
}

// A caseOf is a move of Bob, with the letters that v begins with.
type caseOf struct {
	move
	x string
}

type reply struct {
	line  int
	steps []step
	used  bool
}

// A step is Alice's move or, if it cites a label, the use of that statement on a part.
type step struct {
	move
	cites string
	dual  bool
}

const heading = "negative certificate 1"

var (
	stripWord    = regexp.MustCompile(`^([AB]+|-)$`)
	squareWord   = regexp.MustCompile(`^([rs])([1-9]\d?)$`)
	citationWord = regexp.MustCompile(`^([rs]):(\d{1,9})('?)$`)
	labelWord    = regexp.MustCompile(`^\d{1,9}$`)
)

func (c *certificate) read(text string) error {
	if len(text) > MaxBytes {
		return fmt.Errorf("longer than the limit of %d MiB", MaxBytes>>20)
	}
	number := 0
	for line := range strings.Lines(text) {
		number++
		line, _, _ = strings.Cut(line, "#")
		if words := strings.Fields(line); len(words) > 0 {
			if err := c.readLine(number, words); err != nil {
				return fmt.Errorf("line %d: %w", number, err)
			}
		}
	}
	if len(c.rules) == 0 {
		return errors.New("it states no rule")
	}
	return nil
}

func (c *certificate) readLine(line int, words []string) error {
	switch {
	case c.byLabel == nil:
		text := strings.Join(words, " ")
		c.byLabel, c.impartial = map[string]*statement{}, text == heading+" impartial"
		if !c.impartial && text != heading+" partisan" {
			return fmt.Errorf("expected %q, then partisan or impartial", heading)
		}
		return nil
	case words[0] == "rule" && len(words) == 4:
		p, err := c.readPosition(words[1:])
		c.rules = append(c.rules, rule{p, line})
		return err
	case words[0] == "statement" && len(words) == 5:
		if !labelWord.MatchString(words[1]) || c.byLabel[words[1]] != nil {
			return errors.New("a statement needs a number of its own")
		}
		p, err := c.readPosition(words[2:])
		st := &statement{position: p, line: line, byCase: map[caseOf]*reply{}}
		c.statements, c.byLabel[words[1]] = append(c.statements, st), st
		return err
	case words[0] == "reply" && len(words) >= 3 && len(c.statements) > 0:
		return c.readReply(c.statements[len(c.statements)-1], line, words[1:])
	}
	return errors.New(`expected "rule P Q C", "statement N R S D" or, after a statement, "reply MOVE CASE STEP..."`)
}

func (c *certificate) readPosition(words []string) (p position, err error) {
	if p.r, err = readStrip(words[0], MaxSquares); err != nil {
		return p, err
	}
	if p.s, err = readStrip(words[1], MaxSquares); err != nil {
		return p, err
	}
	p.d, err = c.Parse(words[2])
	return p, err
}

func (c *certificate) readReply(st *statement, line int, words []string) (err error) {
	var key caseOf
	if key.move, err = c.readMove(words[0]); err != nil {
		return err
	}
	if key.x, err = readStrip(words[1], MaxSquares-st.longer()); err != nil {
		return err
	}
	r := &reply{line: line}
	for _, word := range words[2:] {
		var s step
		if m := citationWord.FindStringSubmatch(word); m != nil {
			s = step{move{part: m[1][0]}, m[2], m[3] != ""}
		} else if s.move, err = c.readMove(word); err != nil {
			return err
		}
		r.steps = append(r.steps, s)
	}
	st.replies, st.byCase[key], st.deepest = append(st.replies, r), r, max(st.deepest, len(key.x))
	return nil
}

func (c *certificate) readMove(word string) (move, error) {
	if value, found := strings.CutPrefix(word, "d="); found {
		option, err := c.Parse(value)
		return move{part: 'd', to: option}, err
	}
	m := squareWord.FindStringSubmatch(word)
	if m == nil {
		return move{}, fmt.Errorf("%.40q is not a move such as r2, s1 or d=0", word)
	}
	square, err := strconv.Atoi(m[2])
	return move{part: m[1][0], square: square}, err
}

func readStrip(word string, most int) (string, error) {
	if !stripWord.MatchString(word) {
		return "", fmt.Errorf("%.40q is not a strip of A and B, or - for none", word)
	}
	if word = strings.TrimPrefix(word, "-"); len(word) > most {
		return "", fmt.Errorf("a strip is longer than the limit of %d squares", MaxSquares)
	}
	return word, nil
}

// written is the inverse of readStrip.
func written(strip string) string {
	if strip == "" {
		return "-"
	}
	return strip
}
