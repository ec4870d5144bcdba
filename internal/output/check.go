package output

import (
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"negative/internal/formats"
)

// Check refuses outputs that cannot be written, or whose writing would lose something: an input, another
// output, a part of a dataset or, unless it is forced, a user's own markdown or LaTeX. It passes over
// paths that are "".
func Check(outputs, inputs []string, force bool) error {
	var earlier []string
	for _, path := range outputs {
		info, err := os.Stat(path)
		named, _ := os.Lstat(path) // for /dev/stdout this is the link, and so no clash
		same := func(other string) bool { return sameFile(path, other) }
		switch {
		case path == "":
			continue
		case err == nil && info.IsDir():
			return fmt.Errorf("cannot write %s: it is a folder", path)
		case err == nil && !info.Mode().IsRegular():
			continue // a pipe or a device holds nothing to lose
		case slices.ContainsFunc(inputs, same):
			return fmt.Errorf("%s is an input of this command; choose another name for the output", path)
		case slices.ContainsFunc(earlier, same):
			return fmt.Errorf("%s is named for two outputs; give each a name of its own", path)
		case StandardStream(named) != nil:
			return fmt.Errorf("%s also takes what this command prints; give each a name of its own", path)
		case StandardStream(info) != nil:
			continue
		case err == nil && info.Mode().Perm()&0o222 == 0:
			return fmt.Errorf("cannot write %s: it is read-only", path)
		}
		if err := checkPlace(path); err != nil {
			return err
		}
		if err := CheckSeal(path); err != nil && !force {
			return fmt.Errorf("%w; choose another name, or replace it with --force", err)
		}
		earlier = append(earlier, path)
	}
	return nil
}

// MakeFolder makes a folder for outputs, unless it is within a dataset or no file can be made there.
func MakeFolder(path string) error {
	if err := checkPlace(path); err != nil {
		return err
	}
	return os.MkdirAll(path, 0o777)
}

// checkPlace refuses a path, of a file or a folder, that is within a dataset or where no file can be made.
func checkPlace(path string) error {
	if _, err := os.Stat(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("cannot write %s: %w", path, cause(err))
	}
	if err := OutsideDatasets(path); err != nil {
		return err
	}
	for dir := range upwards(Resolve(path)) {
		if info, err := os.Stat(dir); err != nil || !info.IsDir() {
			continue
		}
		if err := withTemp(dir, func(file) error { return nil }, func(string) error { return nil }); err != nil {
			return fmt.Errorf("cannot write %s: %w", path, cause(err))
		}
		break
	}
	return nil
}

// OutsideDatasets refuses a path that is a dataset's folder or lies within one, as it is written or
// where its links lead. A dataset holds only what its manifest lists.
func OutsideDatasets(path string) error {
	for _, form := range []string{path, Resolve(path)} {
		for dir := range upwards(form) {
			_, err := formats.ReadManifest(dir)
			if err == nil || errors.Is(err, formats.ErrDamaged) || errors.Is(err, formats.ErrNewer) {
				return fmt.Errorf("%s is within the dataset %s; choose a place outside it", path, dir)
			}
		}
	}
	return nil
}

// upwards yields a path, made absolute, and then each folder above it.
func upwards(path string) iter.Seq[string] {
	return func(yield func(string) bool) {
		dir, last := absolute(path), ""
		for dir != last && yield(dir) {
			dir, last = filepath.Dir(dir), dir
		}
	}
}

// absolute starts from where the current folder really is, and not from the links that led to it.
func absolute(path string) string {
	here, err := os.Getwd()
	if err != nil || filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(Resolve(here), path)
}

// sameFile reports whether two paths name one file. For files that are still to be made it ignores
// case, as macOS and Windows do.
func sameFile(a, b string) bool {
	first, errFirst := os.Stat(a)
	second, errSecond := os.Stat(b)
	if errors.Is(errFirst, fs.ErrNotExist) && errors.Is(errSecond, fs.ErrNotExist) {
		return strings.EqualFold(absolute(Resolve(a)), absolute(Resolve(b)))
	}
	return os.SameFile(first, second)
}
