package dataset

import "os"

// HasReceipt reports whether a file was written after the dataset was last complete.
func (d *Dataset) HasReceipt(path string) bool {
	_, err := os.Lstat(d.Path(receipt(path)))
	return err == nil
}
