package main

import (
	"cmp"
	"encoding/json"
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
)

// A bench has the programs under test in a scratch folder.
type bench struct {
	dir       string
	rounds    int
	baselines string // the folder of their sources, or ""
	earlier   string // another build of the program, or ""
}

type measure struct{ seconds, memory, rowBytes float64 }

// A trial runs a command once.
type trial func() measure

func newBench(baseline string, rounds int) *bench {
	if baseline != "" && !must(os.Stat(baseline)).IsDir() {
		baseline = filepath.Dir(baseline)
	}
	b := &bench{dir: must(os.MkdirTemp("", "negative-bench-")), rounds: max(rounds, 1), baselines: baseline}
	timed("go", "build", "-o", filepath.Join(b.dir, "negative"), "./cmd/negative")
	return b
}

// timed runs a program, and returns its output, its wall time and, under Linux, its peak memory.
func timed(program string, args ...string) (string, measure) {
	start, cmd := time.Now(), exec.Command(program, args...)
	out, err := cmd.CombinedOutput()
	if refuted := slices.Contains(args, "check") && cmd.ProcessState.ExitCode() == 1; err != nil && !refuted {
		log.Fatalf("%s %s: %v\n%s", program, strings.Join(args, " "), err, out)
	}
	m := measure{seconds: time.Since(start).Seconds()}
	if runtime.GOOS == "linux" { // the field is not there on every system
		m.memory = 1024 * float64(reflect.ValueOf(cmd.ProcessState.SysUsage()).Elem().FieldByName("Maxrss").Int())
	}
	return string(out), m
}

// sweep returns a whole run of one [[sweep]] table.
func (b *bench) sweep(table string, flags ...string) trial {
	return b.run(filepath.Join(b.dir, "negative"), "[[sweep]]\n"+table, flags...)
}

// run returns a whole run of a config into a new folder, which measures nothing if there is no program.
func (b *bench) run(program, text string, flags ...string) trial {
	return func() (m measure) {
		if program == "" {
			return m
		}
		config, out := filepath.Join(b.dir, "sweep.toml"), filepath.Join(b.dir, "out")
		must(0, os.WriteFile(config, []byte(text), 0o666))
		defer os.RemoveAll(out)
		_, m = timed(program, append([]string{"run", config, "--out", out}, flags...)...)

		var record struct {
			Peak float64 `json:"peak_memory"`
		}
		must(0, json.Unmarshal(must(os.ReadFile(filepath.Join(out, "run.json"))), &record))
		m.memory = record.Peak
		for _, path := range must(filepath.Glob(filepath.Join(out, "boards", "*"))) {
			m.rowBytes += float64(must(os.Stat(path)).Size())
		}
		return m
	}
}

// baseline builds a baseline and returns a run of it, which measures nothing if there is none.
func (b *bench) baseline(name string, args ...string) trial {
	if b.baselines == "" {
		return func() measure { return measure{} }
	}
	program, flags := filepath.Join(b.dir, name), []string{"-O3", "-march=native"}
	if name == "values" {
		flags = []string{"-O2"}
	}
	timed("g++", append(flags, "-o", program, filepath.Join(b.baselines, name+".cc"))...)
	return func() measure {
		_, m := timed(program, args...)
		return m
	}
}

// inTurn runs some trials one after another, round after round, and returns the median of each.
func (b *bench) inTurn(trials ...trial) []measure {
	all := make([][]measure, len(trials))
	for range b.rounds {
		for i, run := range trials {
			all[i] = append(all[i], run())
		}
	}
	medians := make([]measure, len(trials))
	for i := range all {
		medians[i] = median(all[i])
	}
	return medians
}

// median returns the run of the middle time, or the slower of the middle two.
func median(runs []measure) measure {
	slices.SortFunc(runs, func(a, b measure) int { return cmp.Compare(a.seconds, b.seconds) })
	return runs[len(runs)/2]
}

// goBenchmark runs one Go benchmark, and returns its metrics by unit.
func goBenchmark(pkg, name string, rounds int) map[string]float64 {
	out, _ := timed("go", "test", "-tags=pqarrow", pkg, "-run=^$", "-bench="+name+"$", fmt.Sprintf("-benchtime=%dx", rounds))
	metrics := map[string]float64{}
	for line := range strings.Lines(out) {
		if fields := strings.Fields(line); strings.HasPrefix(line, "Benchmark") {
			for i := 2; i+1 < len(fields); i += 2 {
				metrics[fields[i+1]] = must(strconv.ParseFloat(fields[i], 64))
			}
		}
	}
	return metrics
}
