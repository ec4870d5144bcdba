package absorb

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"slices"

	"negative/internal/graph"
	"negative/internal/solver/kernel"
	"negative/internal/solver/values"
	"negative/retro"
	"negative/retro/cgt"
)

// A Plan lists the tables that a job needs. It is safe for concurrent use.
type Plan struct {
	id     string
	rules  retro.Rules
	layers []layer // by squares
	takes  int     // see Job
	sums   map[Sum]int32
	grain

	// The moves at the k-th square from the end are sorted by the value of the k squares that they
	// cut off. A column stands for one k and one such value.
	columnOf [][]int32 // by k, and by the colouring of those squares before the move
	columns  []int     // the first column of each k

	forms  forms
	strips [][]form // the values of the short strips, by squares and colouring
	heads  []form   // the value of each column
}

// A grain says where one way of working gives way to another.
type grain struct {
	short     int // the most squares of a strip whose tables come from its value
	pieceBits int // the index bits of a piece
}

// leastPieceBits leaves to a [kernel.Mirror] only tables that are large enough for it.
const leastPieceBits = 18

// grainFor balances the values of strips against the sums of values, and keeps the pieces to a few
// thousand. None is smaller than one of a table's [kernel.Rows].
func grainFor(squares int) grain {
	return grain{max(squares/2+1, wordBits), max(squares-9, min(squares, 23), leastPieceBits)}
}

// A layer lists the tables of one length. They are in the order in which planning met them, from the
// top layer down, so those that are last read by one layer stand together.
type layer struct {
	tables     int
	firstPiece int   // among all the plan's
	plain      int32 // the table of the strips alone, if it is asked for
	strip      bool  // whether the job has the strip of this size
	ring       bool  // or the ring
	asked      []int32

	added []form // of short strips: the h of each table

	// Of longer strips:
	children []int32   // for each table and column, the table that Bob then moves in
	options  [][]int32 // for each table, those of this layer that Alice's moves in h lead to
	waves    [][]int32 // the tables, each in a later wave than its options
}

// NewPlan plans a job, on every core if workers is 0. The plan does not depend on the workers. Ask
// [Estimate] first whether it will fit in memory.
func NewPlan(ctx context.Context, job Job, workers int) (*Plan, error) {
	return newPlan(ctx, job, graph.Workers(workers), grainFor(job.longest()))
}

func newPlan(ctx context.Context, job Job, workers int, g grain) (*Plan, error) {
	p, err := listTables(ctx, job, workers, g, min(g.short, job.longest()))
	if err != nil {
		return nil, err
	}
	if p.id, err = p.fingerprint(); err != nil {
		return nil, err
	}
	return p.Plan, cgt.Try(p.listForms)
}

// A planner has the values that name a plan's tables. The plan does not keep them.
type planner struct {
	*Plan
	workers int
	store   *cgt.Store
	values  [][]cgt.Game // of strips, by squares and colouring
	cutOff  []cgt.Game   // by column
	named   []numbering  // the h of each table, by layer
}

// A numbering numbers values as they are first met.
type numbering struct {
	list   []cgt.Game
	places map[cgt.Game]int32
}

func (n *numbering) number(g cgt.Game) int32 {
	place, ok := n.places[g]
	if !ok {
		if n.places == nil {
			n.places = map[cgt.Game]int32{}
		}
		place = int32(len(n.list))
		n.places[g], n.list = place, append(n.list, g)
	}
	return place
}

// listTables lists a job's tables, given the most squares of a strip that needs its value.
func listTables(ctx context.Context, job Job, workers int, g grain, valued int) (_ *planner, err error) {
	defer cgt.Catch(&err)
	if err := job.check(); err != nil {
		return nil, err
	}
	top := job.squares()
	p := &planner{
		Plan:    &Plan{rules: job.Rules, layers: make([]layer, top+1), takes: job.TakesUpTo, sums: map[Sum]int32{}, grain: g},
		workers: workers, store: cgt.NewStore(0).WithContext(ctx), named: make([]numbering, top+1),
	}
	if err := p.valueStrips(ctx, valued); err != nil {
		return nil, err
	}
	p.listColumns((job.longest() + 1) / 2)
	added, err := job.addedIn(p.store)
	if err != nil {
		return nil, err
	}
	for _, shape := range job.Shapes {
		l := &p.layers[shape.Squares()]
		l.ring, l.strip = l.ring || shape.Family().Wraps(), l.strip || !shape.Family().Wraps()
	}
	sums := make([][]int, top+1)
	for i, sum := range job.Sums {
		sums[sum.Squares] = append(sums[sum.Squares], i)
	}
	for n := top; n >= 1; n-- {
		l := &p.layers[n]
		if l.strip || n < top && p.layers[n+1].ring {
			l.plain = p.named[n].number(0)
		}
		for _, i := range sums[n] {
			table := p.named[n].number(p.store.Neg(added[i]))
			p.sums[job.Sums[i]], l.asked = table, append(l.asked, table)
		}
		if n > p.short && len(p.named[n].list) > 0 {
			p.listOptions(n)
			if err := p.listChildren(ctx, n); err != nil {
				return nil, err
			}
		}
		l.tables = len(p.named[n].list)
	}
	for n := 1; n <= top; n++ {
		p.layers[n].firstPiece = p.layers[n-1].firstPiece + p.Pieces(n-1)
	}
	return p, nil
}

// valueStrips finds the value of every strip up to some length. A Grundy value becomes a nimber.
func (p *planner) valueStrips(ctx context.Context, longest int) error {
	p.values = [][]cgt.Game{{0}}
	var shapes []retro.Shape
	for n := 1; n <= longest; n++ {
		shapes = append(shapes, retro.StripShape(n))
	}
	opts := values.Options{Workers: p.workers}
	if !p.rules.Impartial() {
		return values.Partisan(ctx, p.store, shapes, opts, func(t *values.Table[cgt.Game]) error {
			p.values = append(p.values, t.Values)
			return nil
		})
	}
	nimbers := make([]cgt.Game, longest+1) // a strip has at most as many moves as squares
	for i := range nimbers {
		nimbers[i] = p.store.Nimber(i)
	}
	return values.Grundy(ctx, shapes, opts, func(t *values.Table[uint8]) error {
		games := make([]cgt.Game, len(t.Values))
		for x, grundy := range t.Values {
			games[x] = nimbers[grundy]
		}
		p.values = append(p.values, games)
		return nil
	})
}

// listColumns lists the columns of the moves at some squares from the end.
func (p *planner) listColumns(squares int) {
	p.columns = []int{0}
	for k := range squares {
		var distinct numbering
		columns := make([]int32, 1<<k)
		for before := range columns {
			columns[before] = int32(len(p.cutOff)) + distinct.number(p.values[k][before^min(k, 1)])
		}
		p.cutOff = append(p.cutOff, distinct.list...)
		p.columnOf, p.columns = append(p.columnOf, columns), append(p.columns, len(p.cutOff))
	}
}

// near returns how many squares are in the near half of a strip.
func near(squares int) int { return (squares + 1) / 2 }

// listOptions adds to a layer the tables that moves in h lead to. Bob moving in x + g is Alice moving
// in the negative of that.
func (p *planner) listOptions(n int) {
	l, named := &p.layers[n], &p.named[n]
	for table := 0; table < len(named.list); table++ {
		left, _ := p.store.Options(named.list[table])
		options := make([]int32, len(left))
		for i, option := range left {
			options[i] = named.number(p.store.Neg(option))
		}
		l.options = append(l.options, options)
	}
	after := make([]int, len(l.options)) // a table's wave and one more, once that is known
	var place func(table int32) int
	place = func(table int32) int {
		if after[table] == 0 {
			wave := 0
			for _, option := range l.options[table] {
				wave = max(wave, place(option))
			}
			if wave == len(l.waves) {
				l.waves = append(l.waves, nil)
			}
			l.waves[wave], after[table] = append(l.waves[wave], table), wave+1
		}
		return after[table]
	}
	for table := range l.options {
		place(int32(table))
	}
}

// listChildren adds to the layers below the tables that moves in the near half lead to.
func (p *planner) listChildren(ctx context.Context, n int) error {
	added, width := p.named[n].list, p.columns[near(n)]
	children := make([]int32, len(added)*width) // handles on values, until they are numbered
	views := make([]*cgt.Store, p.workers)
	for i := range views {
		views[i] = p.store.WithContext(ctx)
	}
	err := graph.Parallel(ctx, p.workers, len(added), func(worker, table int) (err error) {
		defer cgt.Catch(&err)
		store := views[worker]
		for column, u := range p.cutOff[:width] {
			children[table*width+column] = int32(store.Neg(store.Add(added[table], u)))
		}
		return nil
	})
	if err != nil {
		return err
	}
	p.layers[n].children = children
	return graph.Parallel(ctx, p.workers, near(n), func(_, i int) error {
		k := near(n) - 1 - i // which has the most columns first
		for row := range slices.Chunk(children, width) {
			for column := p.columns[k]; column < p.columns[k+1]; column++ {
				row[column] = p.named[n-1-k].number(cgt.Game(row[column]))
			}
		}
		return nil
	})
}

// childrenOf returns the tables that the moves at the k-th square lead to, by column from k's first.
func (p *Plan) childrenOf(n int, table int32, k int) []int32 {
	return p.layers[n].children[int(table)*p.columns[near(n)]:][p.columns[k]:p.columns[k+1]]
}

// Squares returns the size of the largest boards, which is the number of the last layer.
func (p *Plan) Squares() int { return len(p.layers) - 1 }

// Pieces returns the number of pieces in a layer, which may be none. A piece is a run of small
// tables, or a part of a large one.
func (p *Plan) Pieces(layer int) int { return (p.words(layer) + p.pieceWords() - 1) / p.pieceWords() }

func (p *Plan) words(layer int) int { return p.layers[layer].tables * kernel.Words(layer) }
func (g grain) pieceWords() int     { return kernel.Words(g.pieceBits) }

// ID is a fingerprint of what the plan's pieces mean: two plans with one ID can share a store.
func (p *Plan) ID() string { return p.id }

// fingerprint hashes what was asked, and the tables that followed from it.
func (p *planner) fingerprint() (string, error) {
	const version = 1 // of the meaning of a table's bits, and of the order of tables
	hash := sha256.New()
	fmt.Fprintln(hash, "absorb", version, p.rules, p.grain)
	var asked []cgt.Game
	for n, l := range p.layers {
		fmt.Fprintln(hash, l.tables, l.strip, l.ring, l.plain, l.asked, l.options)
		for _, table := range l.asked {
			asked = append(asked, p.named[n].list[table])
		}
		_ = binary.Write(hash, binary.LittleEndian, l.children) // a hash takes all that it is given
	}
	encoded, err := p.store.Encode(asked)
	hash.Write(encoded)
	return hex.EncodeToString(hash.Sum(nil)[:16]), err
}
