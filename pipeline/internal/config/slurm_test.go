package config

import (
	"strings"
	"testing"
)

func TestSlurmFaults(t *testing.T) {
	const form = "write one long option"
	for line, want := range map[string]string{
		"tasks = 0":                                      "tasks must be from 1 to 1000",
		"tasks = 1001":                                   "tasks must be from 1 to 1000",
		"cpus = 0":                                       "cpus must be from 1 to 4096",
		"cpus = 4097":                                    "cpus must be from 1 to 4096",
		"max_jobs = 0":                                   "max_jobs must be from 1",
		"memory = '0G'":                                  "is not a size",
		"time = 'for ever'":                              "is not a time",
		"qos = 'a b'":                                    "is not the name of a quality of service",
		`constraint = "a\nb"`:                            "is not a constraint",
		"options = ['-J x']":                             form,
		"options = ['--']":                               form,
		"options = ['--mail-type END']":                  form,
		"options = ['--nice=1 --array=0']":               form,
		`options = ["--nice=1\necho"]`:                   form,
		`options = ["--nice=1\n"]`:                       form,
		`options = ["--wckey=it's"]`:                     form,
		`options = ['--wckey=a\']`:                       form,
		"options = ['--array=0-9']":                      "--array is set by the key tasks",
		"options = ['--dep=singleton']":                  "--dependency is set by the sweep",
		"options = ['--qos=long']":                       "--qos has a key of its own",
		"options = ['--wait']":                           "--wait would keep",
		"options = ['--cluster=far']":                    "SLURM_CLUSTERS",
		"options = ['--mem-per-cpu=1G']\nmemory = '2GB'": "and not both",
	} {
		_, err := Read("a.toml", strings.NewReader("[slurm]\n"+line))
		if err == nil || !strings.HasPrefix(err.Error(), "a.toml:2: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("with %s: got %v, want %s", line, err, want)
		}
	}
}
