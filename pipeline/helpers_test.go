package pipeline_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"negative/internal/formats"
	"negative/pipeline"
)

const extension = `
[[conjecture]]
name = "%s"
given = 'lowest(x) && %s'
claim = 'wins_first(concat(x, "AB")) || wins_first(concat("AB", x))'
`

var extensionFirst = fmt.Sprintf(extension, "first", "wins_first(x)")

func strips(upTo int, more string) string {
	return fmt.Sprintf("[[sweep]]\nfamily = 'strips'\nup_to = %d\n%s\n", upTo, more)
}

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func config(t *testing.T, text, dir string) *pipeline.Config {
	t.Helper()
	c := must(pipeline.ReadConfig("test.toml", strings.NewReader(text)))(t)
	c.Output = dir
	return c
}

func runIn(t *testing.T, dir, text string, o pipeline.Options) *pipeline.Result {
	t.Helper()
	return must(pipeline.Run(t.Context(), config(t, text, dir), o))(t)
}

// run makes a dataset in a new folder.
func run(t *testing.T, text string) string {
	t.Helper()
	return runIn(t, t.TempDir(), text, pipeline.Options{}).Dir
}

func everything(t *testing.T) string {
	return string(must(os.ReadFile("testdata/everything.toml"))(t))
}

func clone(t *testing.T, dir string) string {
	t.Helper()
	to := t.TempDir()
	check(t, os.CopyFS(to, os.DirFS(dir)))
	return to
}

func rowsOf[R formats.Row](t *testing.T, dir, file string) []R {
	t.Helper()
	return must(formats.ReadRows[R](filepath.Join(dir, file)))(t)
}

// written backdates a folder's files, and returns a function that lists those written since.
func written(t *testing.T, dir string) func() []string {
	past := time.Now().Add(-time.Hour).Truncate(time.Minute)
	each := func(visit func(path string, info fs.FileInfo)) {
		check(t, fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				visit(path, must(entry.Info())(t))
			}
			return err
		}))
	}
	each(func(path string, _ fs.FileInfo) { check(t, os.Chtimes(filepath.Join(dir, path), past, past)) })
	return func() (paths []string) {
		each(func(path string, info fs.FileInfo) {
			if !info.ModTime().Equal(past) {
				paths = append(paths, path)
			}
		})
		return paths
	}
}

func problems(t *testing.T, dir string, full bool) []pipeline.Problem {
	t.Helper()
	return must(pipeline.Verify(t.Context(), dir, pipeline.Depth{Seed: 1, Full: full}, pipeline.Options{}))(t).Problems
}
