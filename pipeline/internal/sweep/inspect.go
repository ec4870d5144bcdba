package sweep

import (
	"context"
	"errors"
	"os"
	"reflect"
	"slices"
	"strings"
	"sync"

	"negative/internal/formats"
	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/kinds"
	"negative/pipeline/internal/layout"
	"negative/pipeline/internal/summary"
	"negative/pipeline/internal/work"
)

// DamagedList names, one a line, the files that verify found wrong although their checksums fit.
const DamagedList = layout.WorkDir + "/damaged"

// Inspect checks every file of the dataset, and deletes those that are damaged so that they are
// made again. It sets [Sweep.Done] if nothing is left to do.
func (s *Sweep) Inspect(ctx context.Context) error {
	list, _ := os.ReadFile(s.Data.Path(DamagedList)) // there is seldom one
	named := strings.Split(string(list), "\n")
	var mu sync.Mutex
	var damaged []string
	files := s.Data.Files()
	task := s.Display.Start("checking checksums", "files", float64(len(files)))
	defer task.Hide()
	err := work.Each(ctx, s.Workers, files, func(_ context.Context, f formats.File) error {
		defer task.Add(1)
		err := s.Data.Check(f.Path)
		if err == nil && slices.Contains(named, f.Path) {
			err = s.Data.Damaged(f.Path, "verify found it wrong")
		}
		if !errors.Is(err, formats.ErrDamaged) {
			return err
		}
		s.Display.Logf("%v; it will be made again", err)
		mu.Lock()
		defer mu.Unlock()
		damaged = append(damaged, f.Path)
		return nil
	})
	if err != nil {
		return err
	}
	s.upgrade(damaged)
	s.noteUpgrade()
	d := s.Compare(s.Recipe)
	isSound := len(damaged) == 0 && !slices.Contains(named, formats.ManifestName)
	isSummedUp := s.Data.Complete && s.Data.Version == dataset.Version && s.Data.Has(s.Recipe(true), summary.ViewsPath)
	s.Done = isSound && isSummedUp && len(s.Missing())+len(d.Stale) == 0
	if s.Done {
		return s.Data.ClearWork()
	}
	if !reflect.DeepEqual(s.Data.Settings.Sweeps, s.Settings.Sweeps) { // their plans are gone
		if err := s.Data.DropSavedLayers(); err != nil {
			return err
		}
	}
	return s.changeOver(ctx, slices.Concat(damaged, d.Outdated, []string{DamagedList}))
}

// Strays returns the files that are not the sweep's, and that a reader of a whole folder of rows
// would take for its own. Hidden ones count: polars and DuckDB read those too.
func (s *Sweep) Strays() []string {
	var found []string
	for _, kind := range work.Where(kinds.All, (*kinds.Kind).IsRows) {
		found = slices.Concat(found, s.Data.List(kind.Name), s.Data.List("arrow/"+kind.Name))
	}
	ours := s.artefacts()
	return work.Where(found, func(path string) bool { return ours[path] == "" })
}

// DropDamagedSummary deletes the damaged files among those that a report makes again.
func (s *Sweep) DropDamagedSummary() error {
	var damaged []string
	for _, f := range s.Data.Files() {
		if !layout.IsGroupPath(f.Path) && errors.Is(s.Data.Check(f.Path), formats.ErrDamaged) {
			damaged = append(damaged, f.Path)
		}
	}
	return s.Data.Remove(damaged...)
}
