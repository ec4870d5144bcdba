package checker

import (
	"cmp"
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
	labels     map[string]bool
	version    int // 0 until the heading is read
	conjecture string
	sections   []section
	moves      float64 // a bound on those that the families need
	reading    section // nil among the statements

	// What has been checked so far.
	stated map[position]bool     // the statements and their duals
	lemmas map[string]inequality // by label
	shown  map[normalForm]bool
}

// A section is a theorem with its proof, in a certificate of version 2 or later.
type section interface {
	// read takes each later line that opens nothing else.
	read(c *certificate, line int, words []string) error
	// check is called after the statements and the earlier sections have passed. It adds to t what is proved.
	check(c *certificate, t *Theorem) error
}

// sectionKinds holds each kind of section, by the word that opens it.
var sectionKinds = map[string]struct {
	since int // the first version that has it
	read  func(c *certificate, line int, words []string) (section, error)
}{
	"family":     {2, readFamily},
	"lemma":      {2, readClause},
	"theorem":    {2, readClause},
	"involution": {3, readInvolution},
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
	steps []replyStep
	used  bool
}

// A replyStep is Alice's move or, if it cites a label, the use of that statement on a part.
type replyStep struct {
	move
	cites string
	dual  bool
}

var (
	heading      = regexp.MustCompile(`^negative certificate ([123]) (partisan|impartial)$`)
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
		if named, found := strings.CutPrefix(line, "conjecture "); found && c.version >= 2 && c.conjecture == "" {
			c.conjecture = strings.TrimSpace(named)
			continue
		}
		line, _, _ = strings.Cut(line, "#")
		if words := strings.Fields(line); len(words) > 0 {
			if err := c.readLine(number, words); err != nil {
				return fmt.Errorf("line %d: %w", number, err)
			}
		}
	}
	if len(c.rules)+len(c.sections) == 0 {
		return errors.New("it states no rule and no theorem")
	}
	return nil
}

func (c *certificate) readLine(line int, words []string) error {
	switch kind, opens := sectionKinds[words[0]]; {
	case c.version == 0:
		m := heading.FindStringSubmatch(strings.Join(words, " "))
		if m == nil {
			return errors.New(`expected "negative certificate", then 1, 2 or 3, then partisan or impartial`)
		}
		c.version, _ = strconv.Atoi(m[1])
		c.impartial = m[2] == "impartial"
		return nil
	case opens && c.version >= kind.since:
		opened, err := kind.read(c, line, words)
		c.sections, c.reading = append(c.sections, opened), opened
		return err
	case words[0] == "rule" && len(words) == 4:
		p, err := c.readPosition(words[1:])
		c.rules = append(c.rules, rule{p, line})
		return err
	case words[0] == "statement" && len(words) == 5:
		if err := c.newLabel(words[1]); err != nil {
			return err
		}
		p, err := c.readPosition(words[2:])
		st := &statement{position: p, line: line, byCase: map[caseOf]*reply{}}
		c.statements = append(c.statements, st)
		c.byLabel[words[1]], c.reading = st, nil
		return err
	case c.reading != nil:
		return c.reading.read(c, line, words)
	case words[0] == "reply" && len(words) >= 3 && len(c.statements) > 0:
		return c.readReply(c.statements[len(c.statements)-1], line, words[1:])
	}
	return errors.New(`expected "rule P Q C", "statement N R S D" or, after a statement, "reply MOVE CASE STEP..."`)
}

func (c *certificate) newLabel(label string) error {
	if !labelWord.MatchString(label) || c.labels[label] {
		return errors.New("a statement, lemma or theorem needs a number of its own")
	}
	c.labels[label] = true
	return nil
}

func (c *certificate) readPosition(words []string) (p position, err error) {
	if p.r, err = readStrip(words[0], maxSquares); err != nil {
		return p, err
	}
	if p.s, err = readStrip(words[1], maxSquares); err != nil {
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
	if key.x, err = readStrip(words[1], maxSquares-st.longer()); err != nil {
		return err
	}
	r := &reply{line: line}
	for _, word := range words[2:] {
		var s replyStep
		if m := citationWord.FindStringSubmatch(word); m != nil {
			s = replyStep{move: move{part: m[1][0]}, cites: m[2], dual: m[3] != ""}
		} else if s.move, err = c.readMove(word); err != nil {
			return err
		}
		r.steps = append(r.steps, s)
	}
	st.replies = append(st.replies, r)
	st.byCase[key] = r
	st.deepest = max(st.deepest, len(key.x))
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
		return "", fmt.Errorf("a strip is longer than the limit of %d squares", maxSquares)
	}
	return word, nil
}

// written is the inverse of readStrip.
func written(strip string) string { return cmp.Or(strip, "-") }
