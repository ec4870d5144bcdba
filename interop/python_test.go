package interop

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	"negative/internal/testkit"
)

var missingModule = regexp.MustCompile(`ModuleNotFoundError: No module named '(pandas|pyarrow|polars|duckdb|numpy)'`)

// python runs a script of this folder from within dir. Its input and its output are JSON.
func python(t *testing.T, dir string, input, output any, script string, args ...string) {
	t.Helper()
	stdin, err := json.Marshal(input)
	testkit.Check(t, err)
	args = append([]string{"-B", "-X", "utf8", filepath.Join(testkit.Root(t), "interop", script)}, args...)
	command := exec.CommandContext(t.Context(), cmp.Or(os.Getenv("NEGATIVE_PYTHON"), "python3"), args...)
	var stderr bytes.Buffer
	command.Dir, command.Stdin, command.Stderr = dir, bytes.NewReader(stdin), &stderr
	stdout, err := command.Output()
	if errors.Is(err, exec.ErrNotFound) {
		missing(t, command.Args[0])
	} else if module := missingModule.FindStringSubmatch(stderr.String()); module != nil {
		missing(t, module[1])
	} else if err != nil {
		t.Fatalf("%s: %v\n%s", script, err, stderr.String())
	}
	testkit.Check(t, json.Unmarshal(stdout, output))
}

// missing ends a test that lacks a reader.
func missing(t *testing.T, name string) {
	t.Helper()
	end := t.Skipf
	if os.Getenv("CI") != "" {
		end = t.Fatalf
	}
	end("%s is missing; set NEGATIVE_PYTHON to a Python that has pandas, pyarrow, polars, duckdb and fastparquet, and install R with nanoparquet", name)
}

func skipIfShort(t *testing.T) {
	if testing.Short() {
		t.Skip("starts Python")
	}
}
