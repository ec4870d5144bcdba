package formats_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"testing"

	"negative/internal/formats"
	"negative/internal/testkit"
)

const released = "../../pipeline/testdata/format-1/"

func FuzzReadManifest(f *testing.F) {
	var sound bytes.Buffer
	testkit.Check(f, sampleManifest().Write(&sound))
	f.Add(sound.String())
	f.Fuzz(func(t *testing.T, text string) {
		m, err := readManifest(t, text)
		if err != nil {
			if !errors.Is(err, formats.ErrDamaged) && !errors.Is(err, formats.ErrNotOurs) && !errors.Is(err, formats.ErrNewer) {
				t.Fatal(err)
			}
			return
		}
		written := manifestText(t, m)
		if again, err := readManifest(t, written); err != nil || manifestText(t, again) != written {
			t.Fatalf("a manifest does not survive writing: %v", err)
		}
	})
}

// FuzzReadTable has a table with strings, integers and nulls, in both formats.
func FuzzReadTable(f *testing.F) {
	for _, name := range []string{"verdicts.parquet", "arrow/verdicts.arrow"} {
		f.Add(testkit.Must(os.ReadFile(released + name)))
	}
	path, enough := filepath.Join(f.TempDir(), "table"), errors.New("enough rows")
	f.Fuzz(func(t *testing.T, data []byte) {
		testkit.Check(t, os.WriteFile(path, data, 0o666))
		rows := 0
		err := formats.EachRow(path, func(formats.VerdictRow) error {
			if rows++; rows == 1000 { // a few bytes can stand for any number
				return enough
			}
			return nil
		})
		if err != nil && !errors.Is(err, enough) && !errors.Is(err, formats.ErrDamaged) {
			t.Fatal(err)
		}
	})
}
