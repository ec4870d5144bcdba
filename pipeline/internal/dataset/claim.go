package dataset

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"

	"github.com/rogpeppe/go-internal/robustio"

	"negative/internal/formats"
	"negative/internal/output"
	"negative/internal/pack"
	"negative/pipeline/internal/layout"
	"negative/pipeline/internal/work"
)

// litter matches what macOS and Windows leave in a folder that someone has looked at or copied.
var litter = []string{".DS_Store", "._*", "Thumbs.db", "desktop.ini"}

// clutter matches what systems and workflow tools put in a folder that its owner thinks of as empty.
var clutter = append([]string{"lost+found", ".gitkeep", ".snakemake_timestamp",
	"*.log", "log.txt", "nohup.out", "slurm-*.out", layout.WorkDir}, litter...)

func matchesAny(patterns []string, name string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		matches, _ := path.Match(pattern, path.Base(name)) // the patterns are valid
		return matches
	})
}

// IsLitter reports whether a file is one that macOS or Windows makes unasked.
func IsLitter(name string) bool { return matchesAny(litter, name) }

// clearLitter deletes the litter among the tables and rows, where a reader of a whole folder would trip on it.
func (d *Dataset) clearLitter() {
	folders := map[string]bool{}
	for _, f := range d.Files() {
		if layout.IsGroupPath(f.Path) {
			folders[path.Dir(f.Path)] = true
		}
	}
	for folder := range folders {
		for _, name := range work.Where(d.List(folder), IsLitter) {
			_ = os.Remove(d.Path(name)) // the run warns of any that stays
		}
	}
}

// Survey opens a folder that a sweep is to write in, and writes nothing. The folder must be new,
// empty or a dataset. A dataset whose manifest is damaged opens with no files.
func Survey(dir string) (*Dataset, error) {
	d := Empty(dir)
	err := d.readManifest()
	switch {
	case err == nil, errors.Is(err, formats.ErrDamaged) && d.looksOurs():
	case errors.Is(err, formats.ErrNewer):
		return nil, work.Refuse("%w", err)
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, formats.ErrNotOurs), errors.Is(err, formats.ErrDamaged):
		foreign, err := d.foreignFile()
		if err != nil {
			return nil, err
		}
		if foreign != "" && d.readManifest() != nil && !d.looksOurs() { // another run may just have written its manifest
			return nil, work.Refuse("%s is neither empty nor a dataset (it holds %s); choose another folder with --out", dir, foreign)
		}
	default:
		return nil, err
	}
	d.readReceipts()
	return d, nil
}

// foreignFile returns a file in the folder that is neither clutter nor this process's own output, or "".
func (d *Dataset) foreignFile() (foreign string, err error) {
	err = fs.WalkDir(os.DirFS(d.Path(".")), ".", func(name string, entry fs.DirEntry, err error) error {
		if errors.Is(err, fs.ErrNotExist) {
			return nil
		} else if err != nil {
			return fmt.Errorf("%s: %w", d.Dir, err)
		}
		isClutter := matchesAny(clutter, name)
		info, _ := os.Stat(d.Path(name)) // nil if the file has just gone
		switch {
		case isClutter && entry.IsDir():
			return fs.SkipDir
		case isClutter, entry.IsDir(), output.StandardStream(info) != nil:
			return nil
		}
		foreign = name
		return fs.SkipAll
	})
	return foreign, err
}

// LostManifest reports whether the folder was a dataset, and has no manifest that can be read.
func (d *Dataset) LostManifest() bool { return d.Version == "" && d.looksOurs() }

// looksOurs reports whether the folder holds a table in our own format. That marks a dataset even if its
// manifest is lost.
func (d *Dataset) looksOurs() bool {
	return slices.ContainsFunc(d.List("tables"), func(name string) bool {
		table, err := pack.Open(d.Path(name))
		return err == nil && table.Close() == nil
	})
}

// Claim locks a folder and surveys it. The tasks of a cluster job share their lock; a run does not.
// The caller releases the dataset's Lock.
func Claim(dir string, shared bool) (*Dataset, error) {
	d, err := Survey(dir)
	if err != nil {
		return nil, err
	}
	lock := newLock(d, shared)
	try := lock.file.TryLock
	if shared {
		try = lock.file.TryRLock
	}
	if err := lock.take(try); err != nil {
		return nil, err
	}
	if d, err = Survey(dir); err == nil && !shared { // the last holder may have added files meanwhile
		d.clearLitter()
		err = robustio.RemoveAll(d.Path(tempDir))
	}
	if err != nil {
		return nil, errors.Join(err, lock.Release())
	}
	d.Lock = lock
	return d, nil
}

// ClearWork deletes all that was kept for carrying on, once the manifest lists every file.
func (d *Dataset) ClearWork() (err error) {
	for _, f := range d.Files() {
		if IsWork(f.Path) {
			d.Forget(f.Path)
		}
	}
	for _, path := range d.List(layout.WorkDir) {
		if path != lockPath {
			err = errors.Join(err, robustio.RemoveAll(d.Path(path)))
		}
	}
	return err
}
