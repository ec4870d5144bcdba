package main

import (
	"fmt"

	"negative/configs"
	"negative/retro"
)

// againstEarlier sets some trials against the same ones by an earlier build. The two take turns to go first.
func againstEarlier(trials func(bench) []trial) func(bench) {
	return func(b bench) {
		earlier := b
		earlier.program = b.earlier
		theirs := trials(earlier)
		for i, ours := range trials(b) {
			m := b.medians(ours, theirs[i], theirs[i], ours)
			now := (m[0].seconds + m[3].seconds) / 2
			before := (m[1].seconds + m[2].seconds) / 2
			fmt.Printf("  %s: %.3f s", ours.name, now)
			if before > 0 {
				fmt.Printf("; %.3f × the earlier build's %.3f s", now/before, before)
			}
			fmt.Println()
		}
	}
}

// smallSweeps returns sweeps that take a moment.
func (b bench) smallSweeps() []trial {
	quick, _ := configs.Preset("quick")
	return []trial{
		{name: "run quick", run: func() measure { return b.onConfig(quick, "run") }},
		b.strips(20),
		b.strips(20, noRows),
	}
}

// eachSolver returns a trial for each solver and command that every release has.
func (b bench) eachSolver() []trial {
	return []trial{
		b.shape("4x5"),
		b.shape("2x12"),
		b.shape("1x26"),
		b.shapeUnder(retro.PartisanMisere, "1x26"),
		b.shapeUnder(retro.PartisanMisere, "ring26"),
		b.sweep("polyominoes to 11", "family = 'polyominoes'\nup_to = 11\nrows_up_to = 0"),
		b.strips(20, noRows, allValues),
		b.strips(25, noRows, allValues, impartial),
		b.strips(22, noRows, "lights_out = true"),
		b.strips(22),
		b.sweep("rows of rings to 20, with remoteness", "family = 'rings'\nup_to = 20\nremoteness = true"),
		b.strips(16, "moves = true"),
		b.command("solve a 1x60", "solve", "ABBABAABBBABAABABBAABABBBAABABAABBABABBAAABABBABAABBBABAABAB"),
		b.command("solve a 4x4", "solve", "ABBA/BABB/AABA/BBAB"),
		b.command("check strips to 24", "check", `wins_first(concat(x, "AB"))`, "--given=wins_first(x)", "--up-to=24"),
		b.command("check rings to 18", "check", `outcome(x) != "P" || squares(x) > 2`, "--over=rings", "--up-to=18"),
		b.command("discover to 16", "discover", "--up-to=16"),
	}
}
