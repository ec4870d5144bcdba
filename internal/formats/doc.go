// Package formats reads and writes the bytes of a dataset: its tables in Parquet and Arrow IPC, and
// its manifest. [negative/internal/pack] has the files of tables/, and the pipeline decides which file
// holds what. [negative/formats] is the part that other modules can use.
//
// Equal input gives equal bytes. A reader given a damaged file returns an error that names it.
package formats

import (
	"errors"
	"fmt"
)

// Version is the version of the dataset format, which manifests and packs carry.
const Version = 1

// The reasons for which a file is refused. Test for them with [errors.Is].
var (
	ErrNotOurs = errors.New("not a file of a Negative dataset")
	ErrDamaged = errors.New("damaged")
	ErrNewer   = errors.New("written in a newer format")
)

// Newer returns an error that names a file whose version is past [Version], and is [ErrNewer].
func Newer(path string, version int64) error {
	return fmt.Errorf("%s: %w: it has version %d and this program reads version %d; upgrade negative", path, ErrNewer, version, Version)
}

// Damaged returns an error that names a file and its fault, and is [ErrDamaged].
func Damaged(path, format string, args ...any) error {
	return fmt.Errorf("%s: %w: %s", path, ErrDamaged, fmt.Sprintf(format, args...))
}
