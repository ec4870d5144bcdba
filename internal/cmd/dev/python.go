package main

import (
	"cmp"
	"os"
	"strconv"
	"strings"
)

var python = cmp.Or(os.Getenv("NEGATIVE_PYTHON"), "python3")

// each sets a table with a row for each strip against the sweep that writes those strips' rows, and shows that its
// memory does not grow with them.
func (b bench) each() {
	rows := func(upTo string) trial {
		return b.command("--each to "+upTo, "tabulate", "--each", "outcome(x)", "grade(x)", `count(x, "AB")`,
			"--up-to", upTo, "--out", b.path("each.parquet"))
	}
	b.compare(rows("24"), yardstick(b.strips(24)), rows("22"))
}

// pythonPackage sets the package against the commands that it runs. It needs a Python with pandas and pyarrow.
func (b bench) pythonPackage() {
	check(os.Setenv("NEGATIVE_PROGRAM", b.program))
	inPython := func(name, which string) trial {
		return trial{name: name, run: func() measure {
			printed := timed(python, "-B", "interop/python/bench.py", which, b.dir).output
			return measure{seconds: must(strconv.ParseFloat(strings.TrimSpace(printed), 64))}
		}}
	}
	b.compare(inPython("evaluate on a million boards of 20 squares", "evaluate"), yardstick(inPython("tabulate --each", "command")))
	b.compare(inPython("10,000 sums of Values", "sums"), yardstick(inPython("calc", "calc")))
}
