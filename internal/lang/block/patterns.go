package block

import (
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"

	"negative/internal/packed"
	"negative/internal/symmetry"
	"negative/retro"
)

// compare returns a test of whether one colouring is less than another, or equal to it.
func (c *compiler) compare(a, b []square, less, equal bool) condition {
	var pairs [][2]square
	for i := range a {
		if a[i] != b[i] && !slices.Contains(pairs, [2]square{b[i], a[i]}) {
			pairs = append(pairs, [2]square{a[i], b[i]})
		}
	}
	c.spend(3 * min(len(pairs), lowBits))
	return func(tied Mask) (met Mask) {
		for i := 0; i < len(pairs) && tied != nil; i++ {
			white, black := c.coloured(pairs[i][1], retro.B), c.coloured(pairs[i][0], retro.A)
			if less {
				met = c.or(met, c.and(c.and(white, black), tied))
			}
			tied = c.and(tied, c.choose(black, c.coloured(pairs[i][1], retro.A), white))
		}
		if equal {
			return c.or(met, tied)
		}
		return met
	}
}

func (c *compiler) sameBoard(a, b *board) form {
	if same, known := a.outline().Same(b.outline()); !known {
		return nil
	} else if !same {
		return constant{false}
	}
	return c.compare(a.squares, b.squares, false, true)
}

// maxCompared is the most symmetries whose images of a board are each compared with it.
const maxCompared = 512

func (c *compiler) lowest(b *board) form {
	if symmetry.Count(b.shape()) > maxCompared {
		return nil
	}
	var tests []condition
	for _, turn := range symmetry.All(b.shape()) {
		turned := b.changed(func(p packed.Board) packed.Board { return p.Recolour(turn(p.Colouring())) })
		tests = append(tests, c.compare(b.squares, turned.squares, true, true))
	}
	return condition(func(wanted Mask) Mask {
		for _, test := range tests {
			wanted = test(wanted)
		}
		return wanted
	})
}

// A fit is the cases in which a pattern fits one place: those whose number has some bits as given.
type fit struct{ bits, want uint64 }

// maxCounted is the most columns that one count remembers.
const maxCounted = 64

// count counts the places where a pattern fits. Those in the high bits add the same to every case.
// What the rest add depends only on which of them the high bits allow, so it is remembered.
func (c *compiler) count(b *board, pattern packed.Board) integer {
	var high, low []fit
	colours := pattern.Unpack().Colours()
	b = b.recutByGaps() // as its outline will be
	for place := range b.outline().Places(pattern) {
		f, possible := fit{}, true
		for i, at := range place {
			s := b.squares[at]
			if set := uint64(s.colour ^ colours[i]); s.bit < 0 {
				possible = possible && set == 0
			} else {
				possible = possible && (f.bits>>s.bit&1 == 0 || f.want>>s.bit&1 == set)
				f = fit{f.bits | 1<<s.bit, f.want | set<<s.bit}
			}
		}
		if possible && f.bits%Size == 0 {
			high = append(high, f)
		} else if possible {
			low = append(low, f)
		}
	}
	c.spend(2)
	counted := map[uint64]column{}
	return func(Mask) column {
		var allowed uint64
		for i, f := range low {
			if (c.first^f.want)&f.bits < Size {
				allowed |= 1 << i
			}
		}
		sum, known := counted[allowed]
		if !known {
			sum = c.countLow(low, allowed)
			if len(counted) < maxCounted {
				counted[allowed] = sum.keep()
			}
		}
		for _, f := range high {
			if c.first&f.bits == f.want {
				sum.base++
			}
		}
		return sum
	}
}

func (c *compiler) countLow(fits []fit, allowed uint64) (sum column) {
	for i, f := range fits {
		if allowed>>i&1 == 0 {
			continue
		}
		cases := full
		for bit := range lowBits {
			if f.bits>>bit&1 == 1 {
				cases = c.and(cases, lowMasks[bit][f.want>>bit&1])
			}
		}
		sum = c.add(sum, c.indicator(cases))
	}
	return sum
}

// A transition takes the automaton of a regular expression from one instruction to another, over
// one character. Instruction 0 stands for a match, and 1 for the start, which is always open.
type transition struct {
	from, to int
	colours  [2]bool // that the character may have
}

// maxTransitions bounds the work of matching a block.
const maxTransitions = 5000

// matches runs a regular expression's automaton along the board's text, with a mask for each
// instruction. The text differs from case to case only in its As and Bs.
func (c *compiler) matches(b *board, pattern *regexp.Regexp) form {
	tree, err := syntax.Parse(pattern.String(), syntax.Perl)
	if err != nil {
		return nil
	}
	program, err := syntax.Compile(tree.Simplify())
	if err != nil {
		return nil
	}
	black, white := []rune(b.outline().Text()), []rune(b.outline().Swap().Text())
	steps, letters, count := make([][]transition, len(black)+1), make([]square, len(black)+1), 0
	open, next := []int{1}, 0
	for at := range steps {
		before, letter := rune(-1), [2]rune{-1, -1}
		letters[at].bit = -1
		if at > 0 {
			before = black[at-1]
		}
		if at < len(black) {
			if letter = [2]rune{black[at], white[at]}; letter[0] != letter[1] {
				letters[at], next = b.squares[next], next+1
			}
		}
		steps[at], open = transitions(program, open, before, letter)
		if count += len(steps[at]); count > maxTransitions {
			return nil
		}
	}
	c.spend(count / 2)
	now, then := make([]Mask, len(program.Inst)+2), make([]Mask, len(program.Inst)+2)
	return condition(func(wanted Mask) (matched Mask) {
		clear(now)
		for at, step := range steps {
			clear(then)
			now[1] = full
			for _, t := range step {
				cases := now[t.from]
				if t.colours[retro.A] != t.colours[retro.B] {
					cases = c.and(cases, c.coloured(letters[at], colourIf(t.colours[retro.B])))
				}
				then[t.to] = c.or(then[t.to], cases)
			}
			if matched, now, then = c.or(matched, then[0]), then, now; matched == full {
				break
			}
		}
		return c.and(matched, wanted)
	})
}

func colourIf(white bool) retro.Colour {
	if white {
		return retro.B
	}
	return retro.A
}

// transitions returns the ways on from some instructions, over a character that is one of two
// letters, and the instructions that are then open. Those of the program are numbered from 2.
func transitions(program *syntax.Prog, open []int, before rune, letter [2]rune) (step []transition, then []int) {
	then = []int{1}
	for _, from := range open {
		seen := map[uint32]bool{}
		var follow func(pc uint32)
		follow = func(pc uint32) {
			if seen[pc] {
				return
			}
			seen[pc] = true
			switch in := &program.Inst[pc]; {
			case in.Op == syntax.InstMatch:
				step = append(step, transition{from, 0, [2]bool{true, true}})
			case in.Op == syntax.InstAlt || in.Op == syntax.InstAltMatch:
				follow(in.Out)
				follow(in.Arg)
			case in.Op == syntax.InstNop || in.Op == syntax.InstCapture || in.Op == syntax.InstEmptyWidth && in.MatchEmptyWidth(before, letter[0]):
				follow(in.Out)
			case strings.HasPrefix(in.Op.String(), "InstRune") && letter[0] >= 0:
				t := transition{from, int(in.Out) + 2, [2]bool{in.MatchRune(letter[0]), in.MatchRune(letter[1])}}
				if t.colours != [2]bool{} {
					step = append(step, t)
					if !slices.Contains(then, t.to) {
						then = append(then, t.to)
					}
				}
			}
		}
		if from == 1 {
			follow(uint32(program.Start))
		} else {
			follow(uint32(from - 2))
		}
	}
	return step, then
}
