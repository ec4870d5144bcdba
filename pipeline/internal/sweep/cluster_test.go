package sweep

import (
	"strings"
	"testing"

	"negative/pipeline/internal/config"
	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/work"
)

func TestStepsKeepWithinTheQueue(t *testing.T) {
	c, err := config.Read("a.toml", strings.NewReader("[[sweep]]\nfamily = 'strips'\nrules = 'partisan-misere'\nup_to = 34\nrows_up_to = 20\n[slurm]\ntasks = 1000"))
	if err != nil {
		t.Fatal(err)
	}
	data, err := dataset.Survey(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	s, err := New(c.Settings, data, work.Env{}, ToGrow)
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []struct{ most, least, widest int }{{c.Slurm.MaxJobs, 4500, 800}, {1e6, 10_001, 1000}, {100, 90, 5}} {
		steps, err := s.Steps(c.Slurm.Tasks, want.most)
		total, widest := 0, 0
		for _, step := range steps {
			total, widest = total+step.Tasks, max(widest, step.Tasks)
		}
		if err != nil || total > want.most || total < want.least || widest < want.widest || widest > c.Slurm.Tasks {
			t.Errorf("want %+v, got %d tasks: %v, %v", want, total, steps, err)
		}
	}
}
