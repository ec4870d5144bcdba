// Package dataset looks after a dataset's folder: which files are whole, who may write there, and
// the tables in them.
//
// A file is whole if the manifest lists it or it has a receipt. The receipt is written just before
// the file gets its name, so any number of processes can add files, and one that is killed loses
// only the file that it was writing.
package dataset

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"

	"negative/internal/formats"
	"negative/pipeline/internal/config"
	"negative/pipeline/internal/layout"
	"negative/pipeline/internal/work"
)

// Version is the version of the program, which the manifest records.
const Version = "1.2.0"

const (
	receiptDir = layout.WorkDir + "/receipts"
	tempDir    = layout.WorkDir + "/temp"
)

// A Dataset is an open folder. Its methods are safe for concurrent use.
type Dataset struct {
	Dir      string
	Settings config.Settings // as the manifest has them
	Version  string          // of the program that wrote the manifest; "" if there is none
	Complete bool
	Lock     *Lock // if it came from [Claim]

	// SummaryRecipe returns the recipe of a summary that fits the manifest, whichever version wrote that.
	SummaryRecipe func(complete bool) string

	dryRun bool // whether changes are only noted, and never reach the disk

	mu     sync.Mutex
	files  map[string]formats.File
	intact map[string]bool // the files whose checksums this process has seen to be right
}

// Open reads a dataset's manifest and receipts. It writes nothing.
func Open(dir string) (*Dataset, error) {
	d := Empty(dir)
	err := d.readManifest()
	switch {
	case (errors.Is(err, fs.ErrNotExist) || errors.Is(err, formats.ErrNotOurs)) && d.looksOurs():
		return nil, d.Damaged(formats.ManifestName, "it is missing or unreadable")
	case errors.Is(err, fs.ErrNotExist):
		return nil, work.Refuse("%s is not a dataset: %s", dir, whyNot(dir))
	case errors.Is(err, formats.ErrNotOurs), errors.Is(err, formats.ErrNewer):
		return nil, work.Refuse("%w", err)
	case err != nil:
		return nil, err
	}
	d.readReceipts()
	return d, nil
}

// whyNot says why a path without a manifest is no dataset, and names one just above or below it.
func whyNot(dir string) string {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return "there is no such folder"
	}
	near := []string{filepath.Join(dir, "..")}
	for _, entry := range entries {
		near = append(near, filepath.Join(dir, entry.Name()))
	}
	for _, other := range near {
		if _, err := formats.ReadManifest(other); err == nil {
			return fmt.Sprintf("it has no %s; did you mean %s?", formats.ManifestName, other)
		}
	}
	return "it has no " + formats.ManifestName
}

// Reopen reads the manifest and receipts again, and remembers which checksums have been seen to be right.
func (d *Dataset) Reopen() (*Dataset, error) {
	again, err := Open(d.Dir)
	if err == nil {
		again.intact = d.intact
	}
	return again, err
}

// Empty returns a dataset that holds nothing. Unless it is to be written, its folder may be "".
func Empty(dir string) *Dataset {
	return &Dataset{Dir: dir, SummaryRecipe: layout.SummaryRecipe("", nil), files: map[string]formats.File{}, intact: map[string]bool{}}
}

func (d *Dataset) readManifest() error {
	if info, err := os.Stat(d.Dir); err == nil && !info.IsDir() {
		return work.Refuse("%s is a file, not a folder", d.Dir)
	} else if errors.Is(err, syscall.ENOTDIR) && !errors.Is(err, fs.ErrNotExist) {
		return work.Refuse("%s cannot be a folder, as a part of that path is a file", d.Dir)
	}
	m, err := formats.ReadManifest(d.Dir)
	if err != nil {
		return err
	}
	var settings config.Settings
	decoder := json.NewDecoder(bytes.NewReader(m.Settings))
	decoder.DisallowUnknownFields()
	if err = decoder.Decode(&settings); err == nil {
		err = settings.Check()
	}
	if err != nil {
		return d.Damaged(formats.ManifestName, "its settings: %w", err)
	}
	d.Settings = settings
	d.SummaryRecipe = layout.SummaryRecipe(m.ProgramVersion, m.Settings)
	d.Version = m.ProgramVersion
	d.Complete = m.Complete
	for _, f := range m.Files {
		d.files[f.Path] = f
	}
	return nil
}

// readReceipts adds the files that were written since the manifest. A receipt that is torn, or
// whose file never got its name, is passed over, and that file is made again.
func (d *Dataset) readReceipts() {
	for _, name := range d.List(receiptDir) {
		var f formats.File
		data, err := os.ReadFile(d.Path(name))
		isWhole := err == nil && json.Unmarshal(data, &f) == nil
		if !isWhole || !filepath.IsLocal(f.Path) || receipt(f.Path) != name {
			continue
		}
		if info, err := os.Stat(d.Path(f.Path)); err != nil || info.Size() != f.Bytes {
			continue
		}
		if listed, ok := d.files[f.Path]; ok && listed.Digest != f.Digest {
			if digest, _ := formats.DigestFile(d.Path(f.Path)); digest != f.Digest {
				continue
			}
		}
		d.files[f.Path] = f
	}
}

func receipt(path string) string { return receiptDir + "/" + url.QueryEscape(path) }

// DryRun returns a copy of the dataset on which writing and removing files only changes what
// [Dataset.Files] says.
func (d *Dataset) DryRun() *Dataset {
	d.mu.Lock()
	defer d.mu.Unlock()
	return &Dataset{Dir: d.Dir, Settings: d.Settings, Version: d.Version, Complete: d.Complete,
		SummaryRecipe: d.SummaryRecipe, dryRun: true, files: maps.Clone(d.files), intact: maps.Clone(d.intact)}
}

// Path returns where a file of the dataset is.
func (d *Dataset) Path(name string) string { return filepath.Join(d.Dir, filepath.FromSlash(name)) }

// List returns the paths of all that is in one of the dataset's folders, which need not be there.
func (d *Dataset) List(folder string) (paths []string) {
	entries, _ := os.ReadDir(d.Path(folder))
	for _, entry := range entries {
		paths = append(paths, folder+"/"+entry.Name())
	}
	return paths
}

// Damaged returns an error that matches [formats.ErrDamaged], and says what is wrong with a file.
func (d *Dataset) Damaged(path, format string, args ...any) error {
	return fmt.Errorf("%s: %w: %w", d.Path(path), formats.ErrDamaged, fmt.Errorf(format, args...))
}

// IsWork reports whether a file is kept only while the sweep is unfinished.
func IsWork(path string) bool { return strings.HasPrefix(path, layout.WorkDir+"/") }

// Files returns the whole files, in the order of their paths.
func (d *Dataset) Files() []formats.File {
	d.mu.Lock()
	defer d.mu.Unlock()
	return slices.SortedFunc(maps.Values(d.files), func(a, b formats.File) int { return strings.Compare(a.Path, b.Path) })
}

// Listed returns the whole files that belong in the manifest, which leaves out the work.
func (d *Dataset) Listed() []formats.File {
	return slices.DeleteFunc(d.Files(), func(f formats.File) bool { return IsWork(f.Path) })
}

// File returns the entry of a whole file.
func (d *Dataset) File(path string) (f formats.File, ok bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	f, ok = d.files[path]
	return f, ok
}

// Has reports whether some files are all whole, and were made from the given recipe.
func (d *Dataset) Has(recipe string, paths ...string) bool {
	return !slices.ContainsFunc(paths, func(path string) bool {
		f, ok := d.File(path)
		return !ok || f.Recipe != recipe
	})
}

// Holds reports whether a file of the layout is there, in each of its formats.
func (d *Dataset) Holds(f *layout.File) bool { return d.Has(f.Recipe, f.Paths...) }

// Check reads a file and holds it to its size and checksum.
func (d *Dataset) Check(path string) error {
	d.mu.Lock()
	f, intact := d.files[path], d.intact[path]
	d.mu.Unlock()
	if intact {
		return nil
	}
	digest, err := formats.DigestFile(d.Path(path))
	if err == nil && digest.Bytes != f.Bytes {
		err = formats.Rewritten(d.Path(path))
	}
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return d.Damaged(path, "it is missing")
	case err != nil:
		return err
	case digest.Bytes != f.Bytes:
		return d.Damaged(path, "it has %d bytes, and %s says %d", digest.Bytes, formats.ManifestName, f.Bytes)
	case digest != f.Digest:
		return d.Damaged(path, "its SHA-256 is not the one in %s", formats.ManifestName)
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	d.intact[path] = true
	return nil
}

// ReadJSON decodes a checked file.
func (d *Dataset) ReadJSON(path string, into any) error {
	if err := d.Check(path); err != nil {
		return err
	}
	data, err := os.ReadFile(d.Path(path))
	if err != nil {
		return err
	}
	if err := json.Unmarshal(data, into); err != nil {
		return d.Damaged(path, "%w", err)
	}
	return nil
}
