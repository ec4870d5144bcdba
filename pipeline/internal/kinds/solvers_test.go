package kinds

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"negative/internal/oracle"
	"negative/internal/pack"
	"negative/internal/progress"
	"negative/internal/testkit"
	"negative/pipeline/internal/work"
	"negative/retro"
)

func randomGraph(rng *rand.Rand, vertices int) retro.Shape {
	neighbours, density := make([][]int, vertices), rng.Float64()
	for v := range neighbours {
		for w := range v {
			if rng.Float64() < density {
				neighbours[v] = append(neighbours[v], w)
			}
		}
	}
	return oracle.GraphShape(neighbours)
}

// packsOf returns the outcomes and the winning moves of each size, which are all that rows are made from.
func packsOf(t *testing.T, job Job, env work.Env) map[string][]byte {
	packs := map[string][]byte{}
	run := &SolverRun{Job: job, Env: env}
	for _, s := range job.Shapes {
		run.Sizes = slices.Compact(append(run.Sizes, s.Squares()))
	}
	run.Yield = func(solved Solved) error {
		var file bytes.Buffer
		w := pack.NewWriter(&file)
		err := errors.Join(solved.Write(w, job.Between(solved.Squares, solved.Squares)), w.Close())
		packs[fmt.Sprint(solved.Kind.Name, solved.Squares)] = file.Bytes()
		return err
	}
	testkit.Check(t, Outcomes.Solve(t.Context(), run))
	return packs
}

func TestOneByOneGivesTheBytesOfTheLayers(t *testing.T) {
	rng := rand.New(rand.NewPCG(26, 2))
	shapes := []retro.Shape{retro.MustParseBoard("graph:Bw:AAA+AA").Shape()}
	for _, name := range []string{"1x1", "3x4", "ring7", "torus3x3", "king2x5", "##-#/#--#"} {
		shapes = append(shapes, testkit.Must(retro.ParseShape(name)))
	}
	for vertices := 1; vertices <= 11; vertices++ {
		shapes = append(shapes, randomGraph(rng, vertices), randomGraph(rng, vertices))
	}
	for range 100 { // which are more than one worker takes at once
		shapes = append(shapes, randomGraph(rng, 8))
	}
	slices.SortFunc(shapes, retro.Shape.Compare)
	for i, rules := range retro.AllRules() {
		env := work.Env{Workers: 1 + i%3, Memory: 1 << 30, Portable: i%2 == 1, Display: progress.Quiet}
		job := Job{Kind: Outcomes, Rules: rules, Family: retro.Graph, Shapes: slices.Compact(slices.Clone(shapes)), HostsUpTo: 12}
		job.Solver = OneByOne
		got := packsOf(t, job, env)
		job.Solver = ByLayers
		for name, want := range packsOf(t, job, env) {
			if !bytes.Equal(got[name], want) {
				t.Errorf("under %s rules the solvers differ on %s", rules, name)
			}
		}
	}
}

func TestBatchesKeepTheirOrder(t *testing.T) {
	rng := rand.New(rand.NewPCG(26, 3))
	job := Job{Kind: Outcomes, Family: retro.Graph, Solver: OneByOne}
	for range 5000 { // which are two batches for one worker
		job.Shapes = append(job.Shapes, randomGraph(rng, 9))
	}
	slices.SortFunc(job.Shapes, retro.Shape.Compare)
	job.Shapes = slices.Compact(job.Shapes)
	env := work.Env{Workers: 1, Memory: 1 << 30, Display: progress.Quiet}
	got := packsOf(t, job, env)
	env.Workers = 3
	for name, want := range packsOf(t, job, env) {
		if !bytes.Equal(got[name], want) {
			t.Errorf("%s depends on the workers", name)
		}
	}
}

func TestEachSizeGoesToItsSolver(t *testing.T) {
	for _, c := range []struct {
		family retro.Family
		upTo   int
		want   []Solver
	}{
		{retro.Strip, 20, []Solver{ByAbsorption}},
		{retro.Tree, 9, []Solver{OneByOne}},
		{retro.Tree, 12, []Solver{OneByOne, ByLayers}},
		{retro.Rectangle, 20, []Solver{OneByOne, ByLayers}},
	} {
		job := Job{Kind: Outcomes, Family: c.family}
		for squares := range c.upTo + 1 {
			job.Shapes = append(job.Shapes, c.family.Shapes(squares)...)
		}
		var solvers []Solver
		var shapes []retro.Shape
		for _, part := range job.Parts() {
			solvers, shapes = append(solvers, part.Solver), append(shapes, part.Shapes...)
		}
		if !slices.Equal(solvers, c.want) || !slices.Equal(shapes, job.Shapes) {
			t.Errorf("%s to %d go to the solvers %v, want %v", job, c.upTo, solvers, c.want)
		}
	}
}
