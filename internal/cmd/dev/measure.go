package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A bench has the programs under test in a scratch folder.
type bench struct {
	dir         string
	rounds      int
	hasBaseline bool
}

type measure struct{ seconds, memory, rowBytes float64 }

// A trial runs a command once.
type trial func() measure

func newBench(baseline string, rounds int) *bench {
	b := &bench{must(os.MkdirTemp("", "negative-bench-")), max(rounds, 1), baseline != ""}
	timed("go", "build", "-o", filepath.Join(b.dir, "negative"), "./cmd/negative")
	if b.hasBaseline {
		if !must(os.Stat(baseline)).IsDir() {
			baseline = filepath.Dir(baseline)
		}
		timed("g++", "-O3", "-march=native", "-o", filepath.Join(b.dir, "outcomes"), filepath.Join(baseline, "outcomes.cc"))
		timed("g++", "-O2", "-o", filepath.Join(b.dir, "values"), filepath.Join(baseline, "values.cc"))
	}
	return b
}

// timed runs a program, and returns its output and its wall time.
func timed(program string, args ...string) (string, float64) {
	start := time.Now()
	out, err := exec.Command(program, args...).CombinedOutput()
	if err != nil {
		log.Fatalf("%s %s: %v\n%s", program, strings.Join(args, " "), err, out)
	}
	return string(out), time.Since(start).Seconds()
}

// sweep returns a whole run of one [[sweep]] table, into a new folder.
func (b *bench) sweep(table string, flags ...string) trial {
	return func() measure {
		config, out := filepath.Join(b.dir, "sweep.toml"), filepath.Join(b.dir, "out")
		must(0, os.WriteFile(config, []byte("[[sweep]]\n"+table), 0o666))
		defer os.RemoveAll(out)
		_, seconds := timed(filepath.Join(b.dir, "negative"), append([]string{"run", config, "--out", out}, flags...)...)

		var record struct {
			Peak float64 `json:"peak_memory"`
		}
		must(0, json.Unmarshal(must(os.ReadFile(filepath.Join(out, "run.json"))), &record))
		m := measure{seconds: seconds, memory: record.Peak}
		for _, path := range must(filepath.Glob(filepath.Join(out, "boards", "*"))) {
			m.rowBytes += float64(must(os.Stat(path)).Size())
		}
		return m
	}
}

// baseline returns a run of a baseline, which measures nothing if there is none.
func (b *bench) baseline(program string, args ...string) trial {
	return func() (m measure) {
		if b.hasBaseline {
			_, m.seconds = timed(filepath.Join(b.dir, program), args...)
		}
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
	out, _ := timed("go", "test", pkg, "-run=^$", "-bench="+name+"$", fmt.Sprintf("-benchtime=%dx", rounds))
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
