package slurm

import (
	"math"
	"testing"

	"negative/pipeline/internal/config"
)

func TestTimesAreReadAsSlurmReadsThem(t *testing.T) {
	t.Setenv("SBATCH_TIMELIMIT", "7")
	for text, minutes := range map[string]float64{
		"": 7, "90": 90, "4:00": 4, "0:01": 1, "4:00:00": 240, "2-12": 3600, "0-1:30": 90, "1-0:0:30": 1441,
		"0": math.Inf(1), "UNLIMITED": math.Inf(1), "infinite": math.Inf(1),
	} {
		if _, got := TimeLimit(config.Slurm{Time: text}); got != 60*minutes {
			t.Errorf("%q is %v seconds, want %v minutes", text, got, minutes)
		}
	}
}
