package main

import (
	"cmp"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"negative/internal/usertext"
)

// A bench has the programs under test in a scratch folder.
type bench struct {
	dir       string
	rounds    int
	program   string // the build under test
	earlier   string // another build, or ""
	baselines string // the folder of the C++ baselines' sources, or ""
}

// A measure is what one run of a program took and gave.
type measure struct {
	seconds  float64
	memory   float64 // at the peak, in bytes; known only under Linux
	rowBytes float64 // the size of the files in boards/, for a sweep
	output   string
}

// A trial is something to time. It measures 0 seconds if its program was not supplied.
type trial struct {
	name        string
	run         func() measure
	isYardstick bool // whether the others' times are also given as multiples of this one's
}

func yardstick(t trial) trial {
	t.isYardstick = true
	return t
}

// timed runs a program, unless that is "", and ends the benchmarks if it fails.
func timed(program string, args ...string) measure {
	if program == "" {
		return measure{}
	}
	start := time.Now()
	cmd := exec.Command(program, args...)
	out, err := cmd.CombinedOutput()
	m := measure{seconds: time.Since(start).Seconds(), output: string(out)}
	hasVerdict := slices.Contains(args, "check") && slices.Contains([]int{1, 4}, cmd.ProcessState.ExitCode())
	if err != nil && !hasVerdict {
		log.Fatalf("%s: %v\n%s", cmd, err, out)
	}
	if runtime.GOOS == "linux" { // the field is not there on every system
		m.memory = 1024 * float64(reflect.ValueOf(cmd.ProcessState.SysUsage()).Elem().FieldByName("Maxrss").Int())
	}
	return m
}

func (b bench) path(name string) string { return filepath.Join(b.dir, name) }

// command returns a trial of one command of negative.
func (b bench) command(name string, args ...string) trial {
	return trial{name: name, run: func() measure { return timed(b.program, args...) }}
}

// onConfig gives a config to a command, with a new folder for its dataset.
func (b bench) onConfig(config string, args ...string) measure {
	check(os.WriteFile(b.path("config.toml"), []byte(config), 0o666))
	defer os.RemoveAll(b.path("out"))
	m := timed(b.program, append(args, b.path("config.toml"), "--out", b.path("out"))...)
	for _, path := range must(filepath.Glob(b.path("out/boards/*"))) {
		m.rowBytes += float64(must(os.Stat(path)).Size())
	}
	return m
}

// sweep returns a trial of a whole run of one [[sweep]] table.
func (b bench) sweep(name, table string, flags ...string) trial {
	args := append([]string{"run"}, flags...)
	return trial{name: name, run: func() measure { return b.onConfig("[[sweep]]\n"+table, args...) }}
}

// compiled builds one of the C++ baselines, and returns its path, or "" if there are none.
func (b bench) compiled(name string) string {
	if b.baselines == "" {
		return ""
	}
	flags := []string{"-O3", "-march=native"}
	if name == "values" {
		flags = []string{"-O2"}
	}
	timed("g++", append(flags, "-o", b.path(name), filepath.Join(b.baselines, name+".cc"))...)
	return b.path(name)
}

// baseline returns a run of one of the C++ baselines, as a yardstick.
func (b bench) baseline(name string, args ...string) trial {
	b.program = b.compiled(name)
	return yardstick(b.command(fmt.Sprint(name, ".cc ", args), args...))
}

// fixed returns a yardstick of a time that is known already.
func fixed(name string, seconds float64) trial {
	return yardstick(trial{name: name, run: func() measure { return measure{seconds: seconds} }})
}

// medians runs some trials one after another, round after round, and returns the median run of each.
func (b bench) medians(trials ...trial) (medians []measure) {
	runs := make([][]measure, len(trials))
	for range b.rounds {
		for i, t := range trials {
			runs[i] = append(runs[i], t.run())
		}
	}
	for _, ofTrial := range runs {
		slices.SortFunc(ofTrial, func(a, b measure) int { return cmp.Compare(a.seconds, b.seconds) })
		medians = append(medians, ofTrial[len(ofTrial)/2])
	}
	return medians
}

// compare prints the medians of some trials, each with its ratio to the yardsticks among them.
func (b bench) compare(trials ...trial) []measure {
	medians := b.medians(trials...)
	for i, m := range medians {
		if m.seconds == 0 {
			continue
		}
		fmt.Printf("  %s: %.3f s", trials[i].name, m.seconds)
		if m.memory > 0 {
			fmt.Print(", ", usertext.Bytes(m.memory))
		}
		for j, other := range trials {
			if other.isYardstick && j != i && medians[j].seconds > 0 {
				fmt.Printf("; %.3g × %s", m.seconds/medians[j].seconds, other.name)
			}
		}
		fmt.Println()
	}
	return medians
}

// goBenchmark runs the Go benchmarks of a name, prints their results, and returns the last one's figures by unit.
func goBenchmark(pkg, name string, rounds int) map[string]float64 {
	m := timed("go", "test", "-tags=pqarrow", pkg, "-run=^$", "-bench="+name+"$", fmt.Sprintf("-benchtime=%dx", rounds))
	figures := map[string]float64{}
	for line := range strings.Lines(m.output) {
		if fields := strings.Fields(line); strings.HasPrefix(line, "Benchmark") {
			fmt.Print("  ", line)
			for i := 2; i+1 < len(fields); i += 2 {
				figures[fields[i+1]] = must(strconv.ParseFloat(fields[i], 64))
			}
		}
	}
	return figures
}
