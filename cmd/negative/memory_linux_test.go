package main

import (
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"strings"
	"syscall"
	"testing"

	"negative/internal/output"
	"negative/internal/testkit"
)

const overBudget = "more memory than it is allowed"

// A memoryCase is a command, with the one file that it reads, that must end within a budget.
type memoryCase struct {
	name   string
	long   bool
	budget int64 // in MiB
	shell  string
	input  func() string
	status int
	says   string
}

func text(s string) func() string { return func() string { return s } }

// manyGraphs returns 1,500,000 random graphs of ten vertices.
func manyGraphs() string {
	var lines strings.Builder
	rng := rand.New(rand.NewPCG(1, 2))
	for range 1_500_000 {
		lines.WriteByte('I')
		for range 7 {
			lines.WriteByte(byte('?' + rng.IntN(64)))
		}
		lines.WriteString("?\n")
	}
	return lines.String()
}

func everyOtherSquare() string {
	var moves strings.Builder
	for column := 1; column < 4000; column += 2 {
		fmt.Fprintf(&moves, "r1c%d ", column)
	}
	return moves.String()
}

var memoryCases = []memoryCase{
	{
		name: "table of boards", long: true, budget: 500, shell: "run input", status: 2, says: overBudget,
		input: text("[[table]]\nof = ['x']\nup_to = 20"),
	},
	{
		name: "table of numbers", budget: 80, shell: "run input", status: 2, says: overBudget,
		input: text("[[table]]\nof = ['number(x)', 'outcome(x)']\nup_to = 18"),
	},
	{
		name: "timed run", long: true, budget: 160, shell: "run input --for 10m", says: overBudget,
		input: text("[[sweep]]\nfamily = 'strips'\nup_to = 20\nrows_up_to = 0\n[[table]]\nof = ['x']\nup_to = 20"),
	},
	{name: "tabulate", budget: 80, shell: "tabulate x --up-to 20 --out table.csv", input: text(""), status: 2, says: overBudget},
	{name: "check of graphs", budget: 100, shell: "check 'edges(x) < 45' --over ./input", input: manyGraphs, says: "all 1,536,000,000 boards"},
	{name: "sweep of graphs", budget: 100, shell: "run graphs.toml", input: manyGraphs, status: 2, says: overBudget},
	{name: "plan of graphs", long: true, budget: 100, shell: "plan graphs.toml", input: manyGraphs, status: 2, says: overBudget},
	{name: "draw", budget: 100, shell: `draw 'A^4000' --moves "$(cat input)" --out game.svg`, input: everyOtherSquare, status: 2, says: overBudget},
	{
		name: "blank certificate", budget: 100, shell: "prove --check input", status: 2, says: "it states no rule",
		input: func() string { return strings.Repeat("\n", 15<<20) },
	},
	{
		name: "solver that spills", budget: 100, shell: "run input --workers 64", says: "outcomes of rectangles",
		input: text("[[sweep]]\nshapes = ['2x11']\nrows_up_to = 0"),
	},
}

// run runs the command in a folder, and returns its peak in MiB.
func (c memoryCase) run(t *testing.T, dir string) int64 {
	testkit.Check(t, os.RemoveAll(filepath.Join(dir, "out")))
	debug.FreeOSMemory()
	_ = os.WriteFile("/proc/self/clear_refs", []byte("5"), 0) // or the child starts with this process's peak

	cmd := exec.CommandContext(t.Context(), "sh", "-c", fmt.Sprintf("exec negative %s --memory %dMiB", c.shell, c.budget))
	cmd.Dir = dir
	log, _ := cmd.CombinedOutput()
	if status := cmd.ProcessState.ExitCode(); status != c.status || !strings.Contains(string(log), c.says) {
		t.Errorf("it ended with status %d, after %.2000s", status, log)
	}
	peak := cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss >> 10
	t.Logf("the peak was %d MiB of %d", peak, c.budget)
	return peak
}

func TestCommandsEndWithinTheirMemory(t *testing.T) {
	if testing.Short() {
		t.Skip("the race detector, which runs the short tests, has memory of its own that no guard can see")
	}
	const slack = 16 // MiB, for the larger program that a test is
	const tries = 3  // since other tests can keep the machine so busy that the guard is late
	for _, c := range memoryCases {
		t.Run(c.name, func(t *testing.T) {
			if c.long {
				testkit.OnlyLong(t)
			}
			dir := t.TempDir()
			testkit.Check(t, os.WriteFile(filepath.Join(dir, "input"), []byte(c.input()), 0o666))
			testkit.Check(t, os.WriteFile(filepath.Join(dir, "graphs.toml"), []byte("[[sweep]]\ngraphs = 'input'"), 0o666))
			peak := c.run(t, dir)
			for try := 1; try < tries && peak > c.budget+slack; try++ {
				peak = c.run(t, dir)
			}
			if peak > c.budget+slack {
				t.Error("that is over the budget")
			}
			testkit.Check(t, filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
				if strings.HasSuffix(path, output.TempSuffix) {
					t.Errorf("it left %s", path)
				}
				return err
			}))
		})
	}
}

func TestUlimitLowersTheBudget(t *testing.T) {
	const script = "ulimit -d 600000; exec negative check 'wins_first(x)' --up-to 34 --memory 64GiB"
	cmd := exec.CommandContext(t.Context(), "sh", "-c", script)
	log, _ := cmd.CombinedOutput()
	if cmd.ProcessState.ExitCode() != 2 || !strings.Contains(string(log), "where the budget is") {
		t.Errorf("it ended with %v, after %.2000s", cmd.ProcessState, log)
	}
}
