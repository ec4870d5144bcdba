package config

import (
	"fmt"
	"regexp"
	"strings"

	"negative/internal/usertext"
)

// Slurm says how to ask a cluster for tasks.
// A text that is "" leaves the choice to the cluster.
type Slurm struct {
	Partition  string   `toml:"partition"`
	Account    string   `toml:"account"`
	QOS        string   `toml:"qos"`
	Constraint string   `toml:"constraint"`
	Time       string   `toml:"time"`
	Memory     int64    `toml:"-"`        // of a task, in bytes, or 0 if it is not given
	CPUs       int      `toml:"cpus"`     // of a task
	Tasks      int      `toml:"tasks"`    // the most in one job array
	MaxJobs    int      `toml:"max_jobs"` // the most in all the arrays together
	Options    []string `toml:"options"`
}

var defaultSlurm = Slurm{CPUs: 1, Tasks: 4, MaxJobs: 5000}

// A slurmTable is the [slurm] section as it is written.
type slurmTable struct {
	Slurm
	Memory string `toml:"memory"`
}

var (
	slurmName       = regexp.MustCompile(`^[\w.,@+-]*$`)
	slurmConstraint = regexp.MustCompile(`^[\w.,@+&|*()\[\]:=!-]*$`)
	slurmTime       = regexp.MustCompile(`^(?i:(\d+-)?\d+(:\d+){0,2}|unlimited|infinite)?$`)

	// An option's value may hold nothing that could end its line of a script, or its quotes.
	sbatchOption = regexp.MustCompile(`^--[a-z][a-z0-9-]*(=[^\pC\p{Zl}\p{Zp}"'\\]+)?$`)
)

func (t slurmTable) check() (s Slurm, err error) {
	s = t.Slurm
	if t.Memory != "" {
		if s.Memory, err = usertext.ParseBytes(t.Memory); err != nil {
			return s, keyError{"memory", err}
		}
	}
	// Unless a cluster is set up otherwise, an array has at most 1,001 tasks and the queue 10,000.
	switch {
	case s.Tasks < 1 || s.Tasks > 1000:
		return s, badKey("tasks", "tasks must be from 1 to 1000")
	case s.CPUs < 1 || s.CPUs > 4096:
		return s, badKey("cpus", "cpus must be from 1 to 4096")
	case s.MaxJobs < 1 || s.MaxJobs > 1_000_000:
		return s, badKey("max_jobs", "max_jobs must be from 1 to 1000000")
	case t.Memory != "" && strings.Trim(t.Memory, "0123456789. ") == "": // we would read bytes, and Slurm megabytes
		return s, badKey("memory", `memory needs a unit, as in "4000MiB" or "64GiB"`)
	}
	for _, text := range []struct {
		key, value string
		form       *regexp.Regexp
		what       string
	}{
		{"partition", s.Partition, slurmName, "the name of a partition"},
		{"account", s.Account, slurmName, "the name of an account"},
		{"qos", s.QOS, slurmName, "the name of a quality of service"},
		{"constraint", s.Constraint, slurmConstraint, `a constraint such as "avx2" or "intel&(ib|opa)"`},
		{"time", s.Time, slurmTime, `a time such as "90", "4:00:00", "2-12" or "UNLIMITED"`},
	} {
		if !text.form.MatchString(text.value) {
			return s, badKey(text.key, "%q is not %s", usertext.Clip(text.value), text.what)
		}
	}
	for _, option := range s.Options {
		if err := s.checkOption(option); err != nil {
			return s, badKey("options", "option %q: %w", usertext.Clip(option), err)
		}
	}
	return s, nil
}

// reservedOptions are those of sbatch that a config's further options cannot set, with the reason.
var reservedOptions = []struct{ names, reason string }{
	{"partition account qos constraint time", "has a key of its own under [slurm]"},
	{"mem", "is set by the key memory"},
	{"cpus-per-task", "is set by the key cpus"},
	{"array", "is set by the key tasks"},
	{"job-name comment output chdir dependency kill-on-invalid-dep parsable", "is set by the sweep, which depends on it"},
	{"wait wrap quiet test-only help usage version", "would keep the sweep's jobs from being queued in order"},
	{"clusters", "would hide the jobs from squeue; set the variable SLURM_CLUSTERS"},
}

func (s Slurm) checkOption(option string) error {
	if !sbatchOption.MatchString(option) || strings.Contains(option, " --") {
		return fmt.Errorf("write one long option on one line, with no quotes or backslashes in it, as in %q", "--mail-type=END,FAIL")
	}
	name, _, _ := strings.Cut(option[len("--"):], "=")
	for _, reserved := range reservedOptions {
		for full := range strings.FieldsSeq(reserved.names) {
			if strings.HasPrefix(full, name) { // sbatch takes any abbreviation
				return fmt.Errorf("--%s %s", full, reserved.reason)
			}
		}
	}
	if s.Memory > 0 && strings.HasPrefix(name, "mem-p") {
		return fmt.Errorf("give --%s or the key memory, and not both", name)
	}
	return nil
}
