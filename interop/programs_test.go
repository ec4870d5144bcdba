package interop

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"negative/internal/testkit"
)

// TestReleasedPrograms holds the promise that what a release's manual and Example functions show keeps
// working. It runs each release's programs as a user's module would. Those records are never edited.
func TestReleasedPrograms(t *testing.T) {
	testkit.OnlyLong(t)
	root := testkit.Must(filepath.Abs(".."))
	records := testkit.Must(filepath.Glob(filepath.Join(root, "testdata/released/programs-*")))
	if len(records) == 0 {
		t.Fatal("testdata/released has no programs")
	}
	for _, record := range records {
		t.Run(filepath.Base(record), func(t *testing.T) {
			module := t.TempDir()
			testkit.Check(t, os.CopyFS(module, os.DirFS(record)))
			// With our own list of requirements, the module needs nothing that is not in the cache.
			for _, name := range []string{"go.mod", "go.sum"} {
				text := testkit.Must(os.ReadFile(filepath.Join(root, name)))
				testkit.Check(t, os.WriteFile(filepath.Join(module, name), text, 0o666))
			}
			for _, args := range [][]string{
				{"mod", "edit", "-module=example.com/user", "-require=negative@v0.0.0", "-replace=negative=" + root},
				{"test", "-count=1", "./..."},
			} {
				command := exec.CommandContext(t.Context(), "go", args...)
				command.Dir = module
				command.Env = append(os.Environ(), "GOPROXY=off", "GOWORK=off")
				if output, err := command.CombinedOutput(); err != nil {
					t.Fatalf("go %v: %v\n%s", args, err, output)
				}
			}
		})
	}
}
