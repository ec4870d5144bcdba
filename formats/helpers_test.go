package formats_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func save(t testing.TB, name string, data []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	check(t, os.WriteFile(path, data, 0o666))
	return path
}

// eachDamage saves data with every step-th byte changed in turn, and then cut short there.
func eachDamage(t *testing.T, name string, data []byte, step int, visit func(path string, at int, cut bool)) {
	t.Helper()
	path := save(t, name, nil)
	for at := 0; at < len(data); at += step {
		flipped := slices.Clone(data)
		flipped[at] ^= []byte{0x01, 0x80, 0xff, 0x10, 0x7f}[at%5]
		check(t, os.WriteFile(path, flipped, 0o666))
		visit(path, at, false)
		check(t, os.Truncate(path, int64(at)))
		visit(path, at, true)
	}
}
