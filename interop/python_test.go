package interop

import (
	"bytes"
	"cmp"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"negative/internal/known"
)

var missingModule = regexp.MustCompile(`ModuleNotFoundError: No module named '(pandas|pyarrow|polars|duckdb|numpy)'`)

// python runs a script of this folder from within dir, and returns its output.
func python(t *testing.T, dir, input, script string, args ...string) string {
	t.Helper()
	args = append([]string{"-B", "-X", "utf8", filepath.Join(known.Root(t), "interop", script)}, args...)
	command := exec.CommandContext(t.Context(), cmp.Or(os.Getenv("NEGATIVE_PYTHON"), "python3"), args...)
	var stderr bytes.Buffer
	command.Dir, command.Stdin, command.Stderr = dir, strings.NewReader(input), &stderr
	output, err := command.Output()
	missing := missingModule.FindString(stderr.String())
	if errors.Is(err, exec.ErrNotFound) {
		missing = err.Error()
	}
	if missing != "" && os.Getenv("CI") == "" {
		t.Skipf("%s; set NEGATIVE_PYTHON to a Python that has the readers", missing)
	}
	if err != nil {
		t.Fatalf("%s: %v\n%s", script, err, stderr.String())
	}
	return string(output)
}

func skipIfShort(t *testing.T) {
	if testing.Short() {
		t.Skip("starts Python")
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
