package dataset

import (
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"negative/internal/formats"
	"negative/internal/output"
)

var errUnchanged = errors.New("the file is already there")

// Write makes a file from a recipe. The function returns the number of rows that it wrote. A file
// that already has the same bytes is left untouched.
func (d *Dataset) Write(path, recipe string, write func(io.Writer) (int64, error)) error {
	f := formats.File{Path: path, Recipe: recipe}
	fill := func(w io.Writer) (err error) {
		f.Rows, err = write(w)
		return err
	}
	var err error
	if d.dryRun {
		f.Digest, err = output.Digest(io.Discard, fill)
	} else {
		err = output.WriteFile(d.Path(path), d.Path(tempDir), fill, func(digest formats.Digest) error {
			f.Digest = digest
			if err := d.writeReceipt(f); err != nil {
				return err
			}
			if old, ok := d.File(path); ok && old.Digest == digest && d.Check(path) == nil {
				return errUnchanged
			}
			return nil
		})
	}
	if err != nil && !errors.Is(err, errUnchanged) {
		return err
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	d.files[path], d.intact[path] = f, true
	return nil
}

func (d *Dataset) writeReceipt(f formats.File) error {
	data, err := json.Marshal(f)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(d.Path(receiptDir), 0o777); err != nil {
		return err
	}
	return os.WriteFile(d.Path(receipt(f.Path)), data, 0o666)
}

// WriteBytes makes a small file.
func (d *Dataset) WriteBytes(path, recipe string, data []byte) error {
	return d.Write(path, recipe, func(w io.Writer) (int64, error) {
		_, err := w.Write(data)
		return 0, err
	})
}

// WriteJSON makes a file of plain data.
func (d *Dataset) WriteJSON(path, recipe string, value any) error {
	data, err := json.MarshalIndent(value, "", " ")
	if err != nil {
		return err
	}
	return d.WriteBytes(path, recipe, append(data, '\n'))
}

// Remember decodes the plain data in a file, first finding and writing that unless the file has the given recipe.
func (d *Dataset) Remember(path, recipe string, into any, find func() (any, error)) error {
	if !d.Has(recipe, path) {
		found, err := find()
		if err != nil {
			return err
		}
		if err := d.WriteJSON(path, recipe, found); err != nil {
			return err
		}
	}
	return d.ReadJSON(path, into)
}

// WriteTable makes a Parquet file and, if there is a second path, its Arrow twin, in one pass.
func (d *Dataset) WriteTable(paths []string, recipe string, write func(formats.Outputs) (int64, error)) error {
	return d.Write(paths[0], recipe, func(parquet io.Writer) (rows int64, err error) {
		if len(paths) == 1 {
			return write(formats.Outputs{Parquet: parquet})
		}
		err = d.Write(paths[1], recipe, func(arrow io.Writer) (int64, error) {
			rows, err = write(formats.Outputs{Parquet: parquet, Arrow: arrow})
			return rows, err
		})
		return rows, err
	})
}

// WriteUnlisted makes a file that the manifest does not list.
func (d *Dataset) WriteUnlisted(path string, write func(io.Writer) error) error {
	return output.WriteFile(d.Path(path), d.Path(tempDir), write, nil)
}

// Remove deletes files for good, and the folders that they leave empty.
func (d *Dataset) Remove(paths ...string) error {
	changed := map[string]bool{}
	for _, path := range paths {
		d.Forget(path)
		if d.dryRun {
			continue
		}
		for _, name := range []string{path, receipt(path)} {
			if err := output.Remove(d.Path(name)); err != nil {
				return err
			}
		}
		dir := filepath.Dir(path)
		for dir != "." && !IsWork(path) && syscall.Rmdir(d.Path(dir)) == nil { // os.Remove would take a link to a folder
			dir = filepath.Dir(dir)
		}
		changed[dir] = true
	}
	for dir := range changed {
		if err := output.SyncDir(d.Path(dir)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

// Forget makes the dataset act as if a file were not there. It changes nothing on disk.
func (d *Dataset) Forget(path string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	delete(d.files, path)
	delete(d.intact, path)
}

// Relist replaces one recipe by another in the entries of the files. The next manifest records that.
func (d *Dataset) Relist(was, recipe string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for path, f := range d.files {
		if f.Recipe == was {
			f.Recipe = recipe
			d.files[path] = f
		}
	}
}

// MarkIncomplete makes the manifest, if there is one, say that the dataset is incomplete.
func (d *Dataset) MarkIncomplete() error {
	if d.Version == "" {
		return nil
	}
	return d.SaveManifest(d.Version, d.Settings.JSON(), false)
}

// SaveManifest lists the whole files, under the given settings and version of the program.
func (d *Dataset) SaveManifest(version string, settings json.RawMessage, complete bool) error {
	manifest := formats.Manifest{ProgramVersion: version, Settings: settings, Complete: complete, Files: d.Listed()}
	return d.WriteUnlisted(formats.ManifestName, manifest.Write)
}
