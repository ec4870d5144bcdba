package retro

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

const minRing = 3

var ringFamily = family{
	one: "ring", many: "rings", thin: true, wraps: true,
	shapes: func(squares int) []Shape {
		if squares < minRing {
			return nil
		}
		return []Shape{RingShape(squares)}
	},
	example: "ring12", name: regexp.MustCompile(`(?i)^ring\s*(\d+)$`),
	parseName: func(match []string) (Shape, error) {
		strip, err := parseRectangle("1", match[1])
		if err == nil && strip.width < minRing {
			err = fmt.Errorf("a ring has at least %d squares", minRing)
		}
		return Shape{strip.joinedAs(ring{})}, err
	},
	parseCells: func(text, letters string) (grid, error) {
		g, err := parseRows(text, letters)
		if err == nil && (g.Height() != 1 || g.width < minRing) {
			err = fmt.Errorf("a ring is one row of at least %d squares", minRing)
		}
		return g.joinedAs(ring{}), err
	},
}

// RingShape returns a strip of n squares with its ends joined. It panics if n is less than 3.
func RingShape(n int) Shape {
	if n < minRing {
		panic("retro: a ring has at least 3 squares")
	}
	return Shape{StripShape(n).joinedAs(ring{})}
}

// ring is the topology of one row whose ends are neighbours.
type ring struct{}

func (ring) family() Family                { return Ring }
func (ring) prefix() string                { return "ring:" }
func (ring) name(_, n int) string          { return "ring" + strconv.Itoa(n) }
func (ring) neighbours(_, n, at int) []int { return []int{(at + n - 1) % n, (at + 1) % n} }
func (ring) turns() turn                   { return 1 }
func (r ring) mirrored(turn) topology      { return r }

// flattened cuts a broken ring open after its first gap.
func (ring) flattened(_ int, cells string) (string, topology) {
	cut := strings.IndexByte(cells, cellGap) + 1
	return cells[cut:] + cells[:cut], nil
}
