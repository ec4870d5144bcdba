package graph

import (
	"errors"
	"fmt"
	"math/bits"
	"strings"
	"unicode/utf8"
)

// A Graph6 is a valid graph in nauty's graph6: the number of vertices, and then a bit for each pair of
// them, in the order 01, 02, 12, 03 and so on. Each character is 63 plus six bits.
type Graph6 string

const (
	zero, full = '?', '~' // the characters with no bit and with all
	mostShort  = 62       // the most vertices that one character counts
)

// count reads the number of vertices from the start of graph6 or sparse6. It is -1 if that is cut short.
func count(text string) (n int, rest string) {
	digits := 1
	if strings.HasPrefix(text, "~~") {
		digits, text = 6, text[2:]
	} else if strings.HasPrefix(text, "~") {
		digits, text = 3, text[1:]
	}
	if len(text) < digits {
		return -1, ""
	}
	for i := range digits {
		n = min(n, 1<<24)<<6 | int(text[i]-zero)
	}
	return n, text[digits:]
}

// pair returns the number of the bit for two vertices.
func pair(v, w int) int { return max(v, w)*(max(v, w)-1)/2 + min(v, w) }

func bit(text string, i int) int { return int(text[i/6]-zero) >> (5 - i%6) & 1 }

// A matrix is a Graph6 in the making, a number for each character.
type matrix struct {
	vertices int
	sixes    []byte
}

func newMatrix(n int) matrix { return matrix{n, make([]byte, (n*(n-1)/2+5)/6)} }

// join adds an edge, and reports whether it is new.
func (m matrix) join(v, w int) bool {
	six, mask := &m.sixes[pair(v, w)/6], byte(32>>(pair(v, w)%6))
	fresh := *six&mask == 0
	*six |= mask
	return fresh
}

// header returns how a graph6 gives its number of vertices.
func header(n int) string {
	if n > mostShort {
		return string([]byte{full, zero + byte(n>>12), zero + byte(n>>6&63), zero + byte(n&63)})
	}
	return string(rune(zero + n))
}

func (m matrix) code() Graph6 {
	text := []byte(header(m.vertices))
	for _, six := range m.sixes {
		text = append(text, zero+six)
	}
	return Graph6(text)
}

// Encode returns the graph in which each vertex has at least the neighbours listed. It panics on a loop.
func Encode(neighbours [][]int) Graph6 {
	m := newMatrix(len(neighbours))
	for v, around := range neighbours {
		for _, w := range around {
			if v == w {
				panic("retro: a square cannot be its own neighbour")
			}
			m.join(v, w)
		}
	}
	return m.code()
}

// Build returns the graph in which a test says which vertices v < w are neighbours.
func Build(vertices int, joins func(v, w int) bool) (Graph6, error) {
	if vertices > MostWritten {
		return "", ErrTooMany
	}
	m := newMatrix(vertices)
	for w := range vertices {
		for v := range w {
			if joins(v, w) {
				m.join(v, w)
			}
		}
	}
	return m.code(), nil
}

// Parse reads a simple graph of from 1 to most vertices, in graph6 or, after a colon, in sparse6.
func Parse(text string, most int) (Graph6, error) {
	body, sparse := strings.CutPrefix(text, ":")
	switch {
	case text == "":
		return "", errors.New("the graph is missing")
	case text[0] == '&' || strings.HasPrefix(text, ">>digraph6<<"):
		return "", errors.New("it is a directed graph, in digraph6, and the game needs undirected ones")
	case text[0] == ';':
		return "", errors.New("it is in incremental sparse6; nauty's copyg -s writes each graph in full")
	}
	if at := strings.IndexFunc(body, func(r rune) bool { return r < zero || r > full }); at >= 0 {
		r, _ := utf8.DecodeRuneInString(body[at:])
		return "", fmt.Errorf("character %d is %q, but graph6 and sparse6 use only those from ? to ~", len(text)-len(body)+at+1, r)
	}
	n, rest := count(body)
	switch {
	case n < 0:
		return "", errors.New("it ends before its number of vertices does")
	case n == 0:
		return "", errors.New("the graph has no vertices")
	case n > most:
		return "", fmt.Errorf("the graph has more than the limit of %d vertices", most)
	case sparse:
		return parseSparse(n, rest)
	}
	length := (n*(n-1)/2 + 5) / 6
	if len(rest) != length {
		return "", fmt.Errorf("a graph6 that starts with %q has %d vertices and so a length of %d, not %d",
			body[:len(body)-len(rest)], n, len(body)-len(rest)+length, len(body))
	}
	if spare := 6*length - n*(n-1)/2; spare > 0 && (rest[length-1]-zero)%(1<<spare) != 0 {
		return "", fmt.Errorf("it is no graph6: with %d vertices, the last character cannot be %q", n, rest[length-1])
	}
	if len(body) == 1+length {
		return Graph6(body), nil
	}
	return Graph6(header(n) + rest), nil
}

// parseSparse reads steps of a bit and a vertex. The bit moves on to the next vertex. A vertex beyond
// that one is moved on to, and any other is joined to it.
func parseSparse(n int, text string) (Graph6, error) {
	m, width := newMatrix(n), bits.Len(uint(n-1))
	at := 0
	for v := 0; at+1+width <= 6*len(text); at += 1 + width {
		w := 0
		for i := range width {
			w = w<<1 | bit(text, at+1+i)
		}
		if v += bit(text, at); max(v, w) >= n {
			break
		}
		switch {
		case w > v:
			v = w
		case w == v:
			return "", fmt.Errorf("vertex %d has a loop, and a square cannot be its own neighbour", v)
		case !m.join(v, w):
			return "", fmt.Errorf("the edge from vertex %d to %d is repeated", w, v)
		}
	}
	if 6*len(text)-at >= 6 { // more than pads the last character
		return "", fmt.Errorf("it is no sparse6: it is cut short, or goes on past its %d vertices", n)
	}
	return m.code(), nil
}

// Vertices returns the number of vertices.
func (g Graph6) Vertices() int {
	n, _ := count(string(g))
	return n
}

// Joins reports whether two vertices are neighbours.
func (g Graph6) Joins(v, w int) bool {
	_, pairs := count(string(g))
	return v != w && bit(pairs, pair(v, w)) == 1
}

// Neighbours returns those of a vertex, in order.
func (g Graph6) Neighbours(v int) []int {
	n, pairs := count(string(g))
	list := make([]int, 0, 8)
	for w := range n {
		if w != v && bit(pairs, pair(v, w)) == 1 {
			list = append(list, w)
		}
	}
	return list
}

// Decode gives a graph of as many vertices its edges, numbering them from the other end as [Graph.Reversed] does.
func (g Graph6) Decode(to Graph) {
	n, pairs := count(string(g))
	clear(to)
	var unread uint64 // the next bits, from the highest down
	have := 0
	for v := n - 2; v >= 0; v-- {
		var earlier uint64
		for w := n - 1; w > v; w-- {
			if have == 0 {
				unread, have, pairs = uint64(pairs[0]-zero)<<58, 6, pairs[1:]
			}
			edge := unread >> 63
			unread, have = unread<<1, have-1
			earlier |= edge << (w & 63)
			to[w] |= edge << (v & 63)
		}
		to[v] = earlier
	}
}

// Induced returns the graph on some vertices, numbered as they are listed.
func (g Graph6) Induced(vertices []int) Graph6 {
	_, pairs := count(string(g))
	m := newMatrix(len(vertices))
	for i, v := range vertices {
		for j, w := range vertices[:i] {
			if bit(pairs, pair(v, w)) == 1 {
				m.join(i, j)
			}
		}
	}
	return m.code()
}

// AllNeighbours returns those of each vertex, in order. They are nil for a vertex that has none.
func (g Graph6) AllNeighbours() [][]int {
	n, pairs := count(string(g))
	lists, all := make([][]int, n), make([]int, 2*g.edges()+1)
	end := 0
	for v := range n {
		first := end
		for w := range n {
			if w != v {
				all[end] = w // which stays only if it is a neighbour, so that there is no branch to guess
				end += bit(pairs, pair(v, w))
			}
		}
		if end > first {
			lists[v] = all[first:end:end]
		}
	}
	return lists
}

func (g Graph6) edges() (edges int) {
	_, pairs := count(string(g))
	for i := range len(pairs) {
		edges += bits.OnesCount8(pairs[i] - zero)
	}
	return edges
}

// IsTree reports whether the graph is connected and has no cycle.
func (g Graph6) IsTree() bool { return g.edges() == g.Vertices()-1 && g.Connected() }

// Connected reports whether the graph is in one part.
func (g Graph6) Connected() bool {
	n, pairs := count(string(g))
	order := make([]int, 0, 16) // the vertices that have been reached, and then the others
	for v := range n {
		order = append(order, v)
	}
	reached := 1
	for i := 0; i < reached && reached < n; i++ {
		for j := reached; j < n; j++ {
			if bit(pairs, pair(order[i], order[j])) == 1 {
				order[reached], order[j] = order[j], order[reached]
				reached++
			}
		}
	}
	return reached == n
}
