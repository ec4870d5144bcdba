package main

import (
	"fmt"
	"os/exec"
	"path/filepath"

	"negative/internal/usertext"
	"negative/retro"
)

// torus sets a torus against the rectangle of its size.
func torus(b *bench) {
	m := b.inTurn(b.sweep(shapeSweep("5x5", retro.Partisan)), b.sweep(shapeSweep("torus5x5", retro.Partisan)))
	fmt.Printf("  torus5x5: %.2f s, %s; %.2f of 5x5's %.2f s\n", m[1].seconds, usertext.Bytes(m[1].memory), m[1].seconds/m[0].seconds, m[0].seconds)
}

// graphs measures sweeps of very many shapes, and rows of shapes with very many symmetries.
func graphs(b *bench) {
	report := func(name string, m measure) {
		fmt.Printf("  %s: %.2f s, %s\n", name, m.seconds, usertext.Bytes(m.memory))
	}
	report("trees to 16", b.inTurn(b.sweep("family = 'trees'\nup_to = 16\nrows_up_to = 0"))[0])
	for _, name := range []string{"nauty-geng", "geng"} {
		if _, err := exec.LookPath(name); err == nil {
			timed(name, "-c", "9", filepath.Join(b.dir, "nine.g6"))
			report("connected graphs of 9", b.inTurn(b.sweep("graphs = 'nine.g6'\nrows_up_to = 0"))[0])
			break
		}
	}

	const n = 22
	complete, star := make([][]int, n), make([][]int, n)
	for v := 1; v < n; v++ {
		complete[v], star[v] = append(complete[v-1][:v-1:v-1], v-1), []int{0}
	}
	rows := func(s retro.Shape) trial { return b.sweep(fmt.Sprintf("shapes = [%q]", s)) }
	m := b.inTurn(rows(retro.StripShape(n)), rows(retro.GraphShape(complete)), rows(retro.GraphShape(star)))
	fmt.Printf("  rows of %d squares: a complete graph takes %.2f of a strip's %.2f s, and a star %.2f\n",
		n, m[1].seconds/m[0].seconds, m[0].seconds, m[2].seconds/m[0].seconds)
}
