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

	stated json.RawMessage // the settings in the manifest's own words
	dryRun bool            // whether changes are only noted, and never reach the disk

	mu     sync.Mutex
	files  map[string]formats.File
	intact map[string]bool // the files whose checksums this process has seen to be right
}

// Open reads a dataset's manifest and receipts. It writes nothing.
func Open(dir string) (*Dataset, error) {
	d := empty(dir)
	err := d.readManifest()
	switch {
	case (errors.Is(err, fs.ErrNotExist) || errors.Is(err, formats.ErrNotOurs)) && d.looksOurs():
		return nil, fmt.Errorf("%s: %w: it is missing or unreadable", d.Path(formats.ManifestName), formats.ErrDamaged)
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

// None returns a dataset that holds nothing, and has no folder.
func None() *Dataset { return empty("") }

// Reopen reads the manifest and receipts again, and remembers which checksums have been seen to be right.
func (d *Dataset) Reopen() (*Dataset, error) {
	again, err := Open(d.Dir)
	if err == nil {
		again.intact = d.intact
	}
	return again, err
}

func empty(dir string) *Dataset {
	return &Dataset{Dir: dir, files: map[string]formats.File{}, intact: map[string]bool{}}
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
		return fmt.Errorf("%s: %w: its settings: %w", d.Path(formats.ManifestName), formats.ErrDamaged, err)
	}
	d.Settings = settings
	d.stated = m.Settings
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
	entries, _ := os.ReadDir(d.Path(receiptDir)) // a finished dataset has none
	for _, entry := range entries {
		var f formats.File
		data, err := os.ReadFile(d.Path(receiptDir + "/" + entry.Name()))
		isWhole := err == nil && json.Unmarshal(data, &f) == nil
		if !isWhole || !filepath.IsLocal(f.Path) || receipt(f.Path) != receiptDir+"/"+entry.Name() {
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
		stated: d.stated, dryRun: true, files: maps.Clone(d.files), intact: maps.Clone(d.intact)}
}

// SummaryRecipe returns the recipe of a summary that fits the manifest, whichever version wrote that.
func (d *Dataset) SummaryRecipe(complete bool) string {
	return layout.Recipe(d.Version, d.stated, complete)
}

// Path returns where a file of the dataset is.
func (d *Dataset) Path(name string) string { return filepath.Join(d.Dir, filepath.FromSlash(name)) }

// IsWork reports whether a file is kept only while the sweep is unfinished.
func IsWork(path string) bool { return strings.HasPrefix(path, layout.WorkDir+"/") }

// Files returns the whole files, in the order of their paths.
func (d *Dataset) Files() []formats.File {
	d.mu.Lock()
	defer d.mu.Unlock()
	return slices.SortedFunc(maps.Values(d.files), func(a, b formats.File) int { return strings.Compare(a.Path, b.Path) })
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
		return fmt.Errorf("%s: %w: it is missing", d.Path(path), formats.ErrDamaged)
	case err != nil:
		return err
	case digest.Bytes != f.Bytes:
		return fmt.Errorf("%s: %w: it has %d bytes, and %s says %d",
			d.Path(path), formats.ErrDamaged, digest.Bytes, formats.ManifestName, f.Bytes)
	case digest != f.Digest:
		return fmt.Errorf("%s: %w: its SHA-256 is not the one in %s", d.Path(path), formats.ErrDamaged, formats.ManifestName)
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	d.intact[path] = true
	return nil
}

// Read returns the checked contents of a small file.
func (d *Dataset) Read(path string) ([]byte, error) {
	if err := d.Check(path); err != nil {
		return nil, err
	}
	return os.ReadFile(d.Path(path))
}

// ReadJSON decodes a checked file.
func (d *Dataset) ReadJSON(path string, into any) error {
	data, err := d.Read(path)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(data, into); err != nil {
		return fmt.Errorf("%s: %w: %w", d.Path(path), formats.ErrDamaged, err)
	}
	return nil
}
