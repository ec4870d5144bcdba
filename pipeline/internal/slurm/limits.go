package slurm

import (
	"cmp"
	"math"
	"os"
	"strconv"
	"strings"

	"negative/internal/usertext"
	"negative/pipeline/internal/config"
)

// TimeLimit returns a task's time as the config or the environment gives it, and that in seconds. The
// seconds are infinite if there is no limit, or if it is left to the cluster.
func TimeLimit(c config.Slurm) (text string, seconds float64) {
	const minute, hour, day = 60, 3600, 86400
	text = cmp.Or(c.Time, os.Getenv("SBATCH_TIMELIMIT"))
	fields := strings.FieldsFunc(text, func(r rune) bool { return r == '-' || r == ':' })
	units := []float64{minute, 1}
	switch {
	case strings.Contains(text, "-"):
		units = []float64{day, hour, minute, 1}
	case len(fields) == 3:
		units = []float64{hour, minute, 1}
	}
	for i := range min(len(fields), len(units)) {
		count, _ := strconv.Atoi(fields[i]) // UNLIMITED counts as 0, which means the same to Slurm
		seconds += float64(count) * units[i]
	}
	if seconds == 0 {
		return text, math.Inf(1)
	}
	return text, math.Ceil(seconds/minute) * minute // as Slurm rounds it
}

// MemoryAsked returns a task's memory, and whether the config or the environment asks for any. The bytes
// are 0 if they depend on the node.
func MemoryAsked(c config.Slurm) (bytes int64, asked bool) {
	if c.Memory > 0 {
		return c.Memory, true
	}
	for _, option := range c.Options {
		switch name, size, _ := strings.Cut(option, "="); {
		case strings.HasPrefix(name, "--mem-per-c"): // sbatch takes any abbreviation
			return parseSize(size) * int64(c.CPUs), true
		case strings.HasPrefix(name, "--mem-per-g"):
			return 0, true
		}
	}
	if size := os.Getenv("SBATCH_MEM_PER_CPU"); size != "" {
		return parseSize(size) * int64(c.CPUs), true
	}
	size := os.Getenv("SBATCH_MEM_PER_NODE")
	return parseSize(size), size != ""
}

// parseSize reads a size as Slurm does, in MiB unless it has a unit. It is 0 if it is not a size.
func parseSize(text string) int64 {
	if _, err := strconv.Atoi(text); err == nil {
		text += "M"
	}
	bytes, _ := usertext.ParseBytes(text) // sbatch will name the fault
	return bytes
}
