// Package testkit holds what the tests of many packages share.
package testkit

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
)

// Must returns a call's result, and panics on its error.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Check ends the test on an error.
func Check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Long reports whether the slow, exhaustive cases are wanted.
func Long() bool { return os.Getenv("NEGATIVE_LONG") == "1" }

// OnlyLong skips a test unless the slow ones are wanted.
func OnlyLong(t testing.TB) {
	if !Long() {
		t.Skip("slow; set NEGATIVE_LONG=1")
	}
}

// Sized picks a size for a short, an ordinary or a long run of the tests.
func Sized(short, ordinary, long int) int {
	switch {
	case Long():
		return long
	case testing.Short():
		return short
	}
	return ordinary
}

// Save writes a file that lasts as long as the test, and returns its path.
func Save(t testing.TB, name string, data []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	Check(t, os.WriteFile(path, data, 0o666))
	return path
}

// EachDamage saves data with every step-th byte changed in turn, and then cut short there.
func EachDamage(t *testing.T, name string, data []byte, step int, visit func(path string, at int, cut bool)) {
	t.Helper()
	path := Save(t, name, nil)
	for at := 0; at < len(data); at += step {
		flipped := slices.Clone(data)
		flipped[at] ^= []byte{0x01, 0x80, 0xff, 0x10, 0x7f}[at%5]
		Check(t, os.WriteFile(path, flipped, 0o666))
		visit(path, at, false)
		Check(t, os.Truncate(path, int64(at)))
		visit(path, at, true)
	}
}
