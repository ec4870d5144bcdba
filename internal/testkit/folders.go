package testkit

import (
	"crypto/sha256"
	"io/fs"
	"maps"
	"os"
	"slices"
	"testing"
)

// Sums returns the SHA-256 of every file in a dataset but run.json, by its path.
func Sums(t testing.TB, dir string) map[string][32]byte {
	t.Helper()
	sums, root := map[string][32]byte{}, os.DirFS(dir)
	err := fs.WalkDir(root, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || path == "run.json" {
			return err
		}
		data, err := fs.ReadFile(root, path)
		sums[path] = sha256.Sum256(data)
		return err
	})
	Check(t, err)
	return sums
}

// Differ returns the paths at which two maps differ, in order.
func Differ[V comparable](a, b map[string]V) []string {
	paths := slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b))
	slices.Sort(paths)
	return slices.DeleteFunc(slices.Compact(paths), func(path string) bool { return a[path] == b[path] })
}

// SameFiles fails the test unless two datasets have the same files with the same bytes.
func SameFiles(t testing.TB, got, want string) {
	t.Helper()
	if paths := Differ(Sums(t, got), Sums(t, want)); len(paths) > 0 {
		t.Errorf("%s and %s differ in %v", got, want, paths)
	}
}
