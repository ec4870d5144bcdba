package sweep

import (
	"negative/pipeline/internal/config"
	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/work"
)

// OpenToRead is [Open] for a command that writes no answer. It leaves out of the questions each that
// an earlier release took and this one refuses, and warns of it.
func OpenToRead(data *dataset.Dataset, display *work.Display) (*Sweep, error) {
	stated := data.Settings
	var taken, refused []config.Question
	for _, q := range stated.Questions() {
		if _, err := data.Settings.Compile(q); err != nil {
			refused = append(refused, q)
			display.Logf("warning: do not rely on %s in %s, as this version refuses that %s: %v", AnswerTo(q), data.Dir, q.Noun(), err)
		} else {
			taken = append(taken, q)
		}
	}
	data.Settings.SetQuestions(taken)
	s, err := Open(data)
	if data.Settings = stated; s != nil {
		s.Settings, s.refused = stated, refused
	}
	return s, err
}
