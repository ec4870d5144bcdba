//go:build unix

package pipeline_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"negative/internal/formats"
	"negative/pipeline"
	"negative/reports/conjecture"
)

// A firstLine is a log that does something when the first size is reported.
type firstLine func()

func (do firstLine) Write(line []byte) (int, error) {
	if strings.Contains(string(line), "square") {
		do()
	}
	return len(line), nil
}

func TestMappedTableThatChangesGivesNoAnswer(t *testing.T) {
	dir := run(t, strips(27, "rows_up_to = 0"))
	path := filepath.Join(dir, "tables", "partisan-strip-27.outcomes")
	whole := must(os.ReadFile(path))(t)
	zero := func() error {
		file := must(os.OpenFile(path, os.O_WRONLY, 0))(t)
		_, err := file.WriteAt(make([]byte, 4096), 1<<20)
		return errors.Join(err, file.Close())
	}
	zeroUnseen := func() error {
		written := must(os.Stat(path))(t).ModTime()
		return errors.Join(zero(), os.Chtimes(path, time.Time{}, written))
	}
	cut := func() error { return os.Truncate(path, 4096) }
	for _, c := range []struct {
		of, want string
		change   func() error
	}{
		{"outcome(x)", "was changed while it was being read", zero},
		{"outcome(x)", "fails its checksum", zeroUnseen},
		{"outcome(x)", "was changed while it was being read", cut},
		{"outcome(reverse(x))", "was changed while it was being read", cut},
	} {
		check(t, os.WriteFile(path, whole, 0o666))
		check(t, os.Chtimes(path, time.Time{}, time.Unix(1e9, 0)))
		log := firstLine(sync.OnceFunc(func() {
			if err := c.change(); err != nil {
				t.Error(err)
			}
		}))
		asked := pipeline.Tabulation{Table: pipeline.Table{Spec: conjecture.Spec{UpTo: 27}, Of: []string{c.of}}, Data: dir}
		table, err := pipeline.Tabulate(t.Context(), asked, pipeline.Options{Memory: 120 << 20, Workers: 2, Log: log})
		if !errors.Is(err, formats.ErrDamaged) || !strings.Contains(err.Error(), path) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %s", c.of, err, c.want)
		}
		if len(table.Rows) > 0 {
			t.Errorf("%s: the table has %d rows", c.of, len(table.Rows))
		}
	}
}
