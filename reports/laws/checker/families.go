package checker

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"negative/retro/cgt"
)

// This file and periods.go check laws of the strips p·w^k·s. docs/certificates.md proves the theorems.

// The limits of the laws of families in one certificate.
const (
	maxPart   = 256     // the squares of a prefix, a unit or a suffix
	maxLength = 4096    // of a strip whose value is worked out
	maxMoves  = 1 << 27 // a bound on those in all their pieces
)

// A Law says how the values of a [Family] go on.
type Law string

// The laws. Each but Calculated says of F(Start + r + j·Period), for r below Period and every j ≥ 0,
// how it stands to Base[r] + j·Gain.
const (
	Calculated Law = "calculated" // F(k) is Base[k] for k below Period, and no more is said
	Periodic   Law = "periodic"   // they are equal, as all the pieces repeat
	Growing    Law = "growing"    // they are equal, where Gain is added to a Grundy value as to an integer
	Rewritten  Law = "rewritten"  // they are equal, by prefix rules
	AtLeast    Law = "at-least"   // it is at least that, by the cut theorem
	AtMost     Law = "at-most"    // it is at most that
)

// A Family is a proved law of F(k), the value of Prefix·Unit^k·Suffix.
type Family struct {
	Prefix, Unit, Suffix string
	Law                  Law
	Start, Period        int

	// The values are those of Store, which the families of a [Theorem] share.
	Store *cgt.Store
	Gain  cgt.Game   // a number
	Base  []cgt.Game // one for each k of the first period
	Early []cgt.Game // F(k) for k below Start, if the law gives equal values
}

// A family is the line "family P W S LAW START PERIOD GAIN", with LONG after it if the law is Growing.
type family struct {
	*pattern
	line                int
	law                 Law
	start, period, long int
	gain                cgt.Game
}

var countWord = regexp.MustCompile(`^\d{1,4}$`)

func readFamily(c *certificate, line int, words []string) (section, error) {
	if len(words) < 8 || len(words) > 9 || (len(words) == 9) != (Law(words[4]) == Growing) {
		return nil, errors.New(`expected "family P W S LAW START PERIOD GAIN", and LONG after that for the law "growing"`)
	}
	var parts [3]string
	for i, word := range words[1:4] {
		parts[i] = strings.TrimPrefix(word, "-")
		if !stripWord.MatchString(word) || len(word) > maxPart {
			return nil, fmt.Errorf("%.40q is not a strip of at most %d A and B, or - for none", word, maxPart)
		}
	}
	f := &family{pattern: c.pattern(parts[0], parts[1], parts[2]), line: line, law: Law(words[4])}
	var counts [3]int
	for i, word := range slices.Concat(words[5:7], words[8:]) {
		if !countWord.MatchString(word) {
			return nil, fmt.Errorf("%.40q is not a count of units below 10,000", word)
		}
		counts[i], _ = strconv.Atoi(word)
	}
	f.start, f.period, f.long = counts[0], counts[1], counts[2]
	gain, err := cgt.ParseDyadic(words[7])
	switch {
	case err != nil:
		return nil, fmt.Errorf("the gain %.40q is not a number", words[7])
	case !slices.Contains([]Law{Calculated, Periodic, Growing, Rewritten, AtLeast, AtMost}, f.law):
		return nil, fmt.Errorf("%.40q is not calculated, periodic, growing, rewritten, at-least or at-most", f.law)
	case f.w == "" || f.period == 0:
		return nil, errors.New("a family needs a unit of one square or more, and a period of one unit or more")
	}
	f.gain = c.Number(gain)
	k := f.window() + f.period
	c.moves += float64((len(f.p)+len(f.w)+1)*(len(f.s)+len(f.w)+1)) * float64(k) * float64(f.squares(k))
	if c.moves > maxMoves || f.squares(k) > maxLength {
		return nil, fmt.Errorf("the families need strips of over %d squares, or over %d million moves in all", maxLength, maxMoves/1_000_000)
	}
	return f, nil
}

// window returns the k from which the law follows without a calculation.
func (f *family) window() int {
	switch f.law {
	case Periodic:
		return 2*f.start + f.period
	case Growing:
		return 2*f.long + f.period
	default:
		return f.start
	}
}

func (f *family) read(*certificate, int, []string) error {
	return errors.New("nothing follows a family but another, a rule, a statement, a lemma, a theorem or an involution")
}

func (f *family) check(c *certificate, t *Theorem) (err error) {
	proved := Family{Prefix: f.p, Unit: f.w, Suffix: f.s, Law: f.law, Start: f.start, Period: f.period, Store: f.Store, Gain: f.gain}
	switch f.law {
	case Calculated:
		if f.start != 0 || f.gain != 0 {
			err = errors.New("a calculation starts at 0 and gains 0")
		}
	case Periodic:
		err = f.checkPeriodic()
	case Growing:
		proved.Gain, err = f.checkGrowing()
	case Rewritten:
		err = f.checkRewritten(c.rules)
	case AtLeast, AtMost:
		proved.Base, err = f.checkBlocks(c.hasCut())
	}
	if err != nil {
		return fmt.Errorf("line %d: %w", f.line, err)
	}
	if proved.Base == nil {
		for k := range f.start + f.period {
			proved.Early = append(proved.Early, f.whole(k))
		}
		proved.Early, proved.Base = proved.Early[:f.start:f.start], proved.Early[f.start:]
	}
	t.Families = append(t.Families, proved)
	return nil
}

// checkBlocks checks that a period of units is worth the gain and the cost of a cut, and returns a bound
// for each strip of the first period that allows such blocks to be put into it.
func (f *family) checkBlocks(hasCut bool) (bounds []cgt.Game, _ error) {
	cut, order := f.Integer(CutBound), cgt.Greater
	if f.law == AtMost {
		cut, order = f.Integer(-CutBound), cgt.Less
	}
	if !hasCut {
		return nil, errors.New("the cut theorem is not proved above this line")
	}
	block, needed := f.game.pattern("", f.w, "").whole(f.period), f.Add(cut, f.gain)
	if block != needed && f.Compare(block, needed) != order {
		return nil, fmt.Errorf("the block is worth %s, which is not %s %s",
			f.Brief(block, 60), strings.ReplaceAll(string(f.law), "-", " "), f.String(needed))
	}
	head, tail := f.game.pattern(f.p, f.w, ""), f.game.pattern("", f.w, f.s)
	for k := f.start; k < f.start+f.period; k++ {
		if f.p == "" || f.s == "" {
			bounds = append(bounds, f.whole(k))
		} else {
			bounds = append(bounds, f.Sub(f.Add(head.whole(k/2), tail.whole(k-k/2)), cut))
		}
	}
	return bounds, nil
}

// checkRewritten checks that rules, all used at one end, bring the strip at the start and that a period
// later to the same letters, and leave the far end alone.
func (f *family) checkRewritten(rules []rule) error {
	for _, end := range [][2]string{{f.p, f.w}, {backwards(f.s), backwards(f.w)}} {
		first, was := f.rewrite(end[0]+strings.Repeat(end[1], f.start), rules)
		later, is := f.rewrite(end[0]+strings.Repeat(end[1], f.start+f.period), rules)
		if first == later && f.Sub(is, was) == f.gain {
			return nil
		}
	}
	return errors.New("the rules do not rewrite a period more to the same strip and the gain, at either end")
}

// rewrite applies the first rule that shortens or lowers a strip's beginning, until none does. It returns
// what is left, and the sum of what the rules add.
func (g *game) rewrite(strip string, rules []rule) (_ string, plus cgt.Game) {
	for range maxLength { // to stop sooner is as sound
		i := slices.IndexFunc(rules, func(r rule) bool {
			return strings.HasPrefix(strip, r.r) && (len(r.s) < len(r.r) || len(r.s) == len(r.r) && r.s < r.r)
		})
		if i < 0 {
			break
		}
		strip, plus = rules[i].s+strip[len(rules[i].r):], g.Add(plus, rules[i].d)
	}
	return strip, plus
}

func backwards(strip string) string {
	letters := []byte(strip)
	slices.Reverse(letters)
	return string(letters)
}
