package dataset

import (
	"os"
	"slices"

	"negative/pipeline/internal/layout"
	"negative/pipeline/internal/work"
)

// Missing returns the files that are still to be made. A table that is kept only for rows is missing
// only while some rows are.
func (d *Dataset) Missing(files layout.Files) layout.Files {
	missing := slices.DeleteFunc(slices.Clone(files), d.Holds)
	needsRows := map[*layout.Group]bool{}
	for _, f := range missing {
		needsRows[f.Group] = needsRows[f.Group] || f.IsRows()
	}
	return slices.DeleteFunc(missing, func(f *layout.File) bool { return f.Kind.Host != nil && !needsRows[f.Group] })
}

// Held returns those of the files that are there, in Parquet at least.
func (d *Dataset) Held(files layout.Files) layout.Files {
	return work.Where(files, func(f *layout.File) bool { return d.Has(f.Recipe, f.Path) })
}

// ForgetAltered forgets the files that are gone or have another size, and returns their paths. It
// reads none of them, so it is quick.
func (d *Dataset) ForgetAltered() []string {
	altered := []string{}
	for _, f := range d.Files() {
		if info, err := os.Stat(d.Path(f.Path)); err != nil || info.Size() != f.Bytes {
			d.Forget(f.Path)
			if !d.Withdrawn(f.Path) {
				altered = append(altered, f.Path)
			}
		}
	}
	return altered
}

// Withdrawn reports whether a listed file is missing, and yet is no damage. A run deletes the outdated
// summary of an unfinished dataset before it writes the next manifest.
func (d *Dataset) Withdrawn(path string) bool {
	_, err := os.Lstat(d.Path(path))
	return os.IsNotExist(err) && !d.Complete && !layout.IsGroupPath(path)
}

// HasReceipt reports whether a file was written after the dataset was last complete.
func (d *Dataset) HasReceipt(path string) bool {
	_, err := os.Lstat(d.Path(receipt(path)))
	return err == nil
}
