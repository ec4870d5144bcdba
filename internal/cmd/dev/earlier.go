package main

import (
	"fmt"
	"os"
	"path/filepath"

	"negative/retro"
)

// A job is some work that every release can do.
type job struct {
	name string
	by   func(program string) trial
}

func (b *bench) sweepJob(name, table string) job {
	return job{name, func(program string) trial { return b.run(program, "[[sweep]]\n"+table) }}
}

func commandJob(name string, args ...string) job {
	return job{name, func(program string) trial {
		return func() (m measure) {
			if program != "" {
				_, m = timed(program, args...)
			}
			return m
		}
	}}
}

// againstEarlier sets each job against the same job by an earlier build. The two take turns to go first.
func (b *bench) againstEarlier(jobs ...job) {
	for _, j := range jobs {
		ours, theirs := j.by(filepath.Join(b.dir, "negative")), j.by(b.earlier)
		m := b.inTurn(ours, theirs, theirs, ours)
		now, before := (m[0].seconds+m[3].seconds)/2, (m[1].seconds+m[2].seconds)/2
		fmt.Printf("  %s: %.3f s%s\n", j.name, now, against(now, measure{seconds: before}))
	}
}

// small has sweeps that take a moment.
func small(b *bench) {
	quick := string(must(os.ReadFile("configs/quick.toml")))
	b.againstEarlier(
		job{"run quick", func(program string) trial { return b.run(program, quick) }},
		b.sweepJob("strips to 20", stripSweep(20, 20, 0)),
		b.sweepJob("strips to 20, no rows", stripSweep(20, 0, 0)))
}

// earlier has a job for each solver and each command.
func earlier(b *bench) {
	b.againstEarlier(
		b.sweepJob("4x5", shapeSweep("4x5", retro.Partisan)),
		b.sweepJob("2x12", shapeSweep("2x12", retro.Partisan)),
		b.sweepJob("1x26", shapeSweep("1x26", retro.Partisan)),
		b.sweepJob("misère 1x26", shapeSweep("1x26", retro.PartisanMisere)),
		b.sweepJob("misère ring26", shapeSweep("ring26", retro.PartisanMisere)),
		b.sweepJob("polyominoes to 11", "family = 'polyominoes'\nup_to = 11\nrows_up_to = 0"),
		b.sweepJob("values of strips to 20", stripSweep(20, 0, 20)),
		b.sweepJob("Grundy values of strips to 25", stripSweep(25, 0, 25)+"\nrules = 'impartial'"),
		b.sweepJob("Lights Out on strips to 22", stripSweep(22, 0, 0)+"\nlights_out = true"),
		b.sweepJob("rows of strips to 22", stripSweep(22, 22, 0)),
		b.sweepJob("rows of rings to 20, with remoteness", "family = 'rings'\nup_to = 20\nremoteness = true"),
		b.sweepJob("moves of strips to 16", stripSweep(16, 16, 0)+"\nmoves = true"),
		commandJob("solve a 1x60", "solve", "ABBABAABBBABAABABBAABABBBAABABAABBABABBAAABABBABAABBBABAABAB"),
		commandJob("solve a 4x4", "solve", "ABBA/BABB/AABA/BBAB"),
		commandJob("check strips to 24", "check", `wins_first(concat(x, "AB"))`, "--given", "wins_first(x)", "--up-to", "24"),
		commandJob("check rings to 18", "check", `outcome(x) != "P" || squares(x) > 2`, "--over", "rings", "--up-to", "18"),
		commandJob("discover to 16", "discover", "--up-to", "16"))
}
