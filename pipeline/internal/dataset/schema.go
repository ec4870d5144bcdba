package dataset

import (
	"negative/internal/formats"
	"negative/pipeline/internal/kinds"
	"negative/pipeline/internal/layout"
	"negative/pipeline/internal/work"
)

// AdoptSchemas gives files the schemas that their tables have in the dataset, so that an earlier
// release's rows count as held. All files of one table have one schema. Before any is written, they
// must all go through [layout.Files.Upgrade].
func (d *Dataset) AdoptSchemas(files layout.Files) error {
	versions := map[*kinds.Kind]int{}
	for _, f := range files {
		stored, ok := d.File(f.Path)
		if !ok || !f.IsRows() {
			continue
		}
		version := layout.SchemaOf(stored.Recipe)
		if version > f.Schema && d.Version != Version {
			return work.Refuse("%s: %w: it has version %d of its schema and this program reads version %d; upgrade negative",
				d.Path(stored.Path), formats.ErrNewer, version, f.Schema)
		}
		versions[f.Kind] = max(versions[f.Kind], min(version, f.Schema))
	}
	for _, f := range files {
		if version, ok := versions[f.Kind]; ok {
			f.SetSchema(version)
		}
	}
	return nil
}
