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
	parseBoard: func(text string) (grid, error) {
		g, err := parseRows(text, "AB")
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
func (r ring) mirrored(turn) topology      { return r }

// symmetries begins with a reflection and a rotation by one square, which give all the rest.
func (ring) symmetries(_, n int) (all [][]int, generators int) {
	for shift := range n {
		rotated, reflected := make([]int, n), make([]int, n)
		for i := range n {
			rotated[i], reflected[i] = (shift+i)%n, (shift+n-i)%n
		}
		all = append(all, rotated, reflected)
	}
	return all[1:], 2
}

// flattened cuts a broken ring open after its first gap.
func (ring) flattened(cells string) (string, bool) {
	cut := strings.IndexByte(cells, cellGap) + 1
	return cells[cut:] + cells[:cut], cut > 0
}
