package sweep

import (
	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/stage"
)

// OpenToRead is [Open] for a command that writes no verdict. It leaves out of the questions each
// conjecture that an earlier release took and this one refuses, and warns of it.
func OpenToRead(data *dataset.Dataset, display *stage.Display) (*Sweep, error) {
	stated := data.Settings
	data.Settings.Conjectures = nil
	var refused []string
	for _, spec := range stated.Conjectures {
		if _, err := data.Settings.Compile(spec); err != nil {
			refused = append(refused, spec.Name)
			display.Logf("warning: do not rely on the verdict on %q in %s, as this version refuses that conjecture: %v",
				spec.Name, data.Dir, err)
		} else {
			data.Settings.Conjectures = append(data.Settings.Conjectures, spec)
		}
	}
	s, err := Open(data)
	if data.Settings = stated; s != nil {
		s.Settings, s.refused = stated, refused
	}
	return s, err
}
