//go:build unix

package main

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"negative/internal/testkit"
)

const sweepTemplate = `
[[sweep]]
family = "strips"
up_to = %d
rows_up_to = %d
values_up_to = 10

[[sweep]]
shapes = ["3x4"]
rules = "impartial"
values_up_to = 12

[[conjecture]]
given = 'lowest(x) && wins_first(x)'
claim = 'wins_first(concat(x, "AB")) || wins_first(concat("AB", x))'

[slurm]
tasks = 4
partition = "p"
time = "UNLIMITED"
options = ["--nodes=1", "--error=a #b-%%A_%%a.err"]
`

func writeConfig(t *testing.T, upTo, rowsUpTo int) string {
	path := filepath.Join(t.TempDir(), "sweep.toml")
	if err := os.WriteFile(path, fmt.Appendf(nil, sweepTemplate, upTo, rowsUpTo), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

// succeed runs a program, which is on the PATH even if it is negative, and returns its output.
func succeed(t *testing.T, program string, args ...string) string {
	t.Helper()
	out, err := exec.Command(program, args...).CombinedOutput()
	if err != nil {
		t.Fatalf("%s %s: %v\n%s", program, strings.Join(args, " "), err, out)
	}
	return string(out)
}

func reference(t *testing.T, config string) string {
	dir := t.TempDir()
	succeed(t, "negative", "run", config, "--out", dir)
	return dir
}

// onlyWholeFiles fails if a table or a file of rows is not as it will finally be.
func onlyWholeFiles(t *testing.T, dir, want string) {
	t.Helper()
	right := testkit.Sums(t, want)
	for path, sum := range testkit.Sums(t, dir) {
		if (strings.HasPrefix(path, "boards/") || strings.HasPrefix(path, "tables/")) && sum != right[path] {
			t.Errorf("%s is not whole", path)
		}
	}
}

// TestKilledSweepResumes stops a sweep at seeded points, as many as NEGATIVE_KILLS says if it is set.
func TestKilledSweepResumes(t *testing.T) {
	kills, err := strconv.Atoi(os.Getenv("NEGATIVE_KILLS"))
	if err != nil {
		kills = testkit.Sized(3, 6, 30)
	}
	config := writeConfig(t, 18, 13)
	want := reference(t, config)
	args := func(dir string) []string { return []string{"run", config, "--out", dir, "--save-every", "1ms"} }
	start := time.Now()
	succeed(t, "negative", args(t.TempDir())...)
	length := time.Since(start)

	for seed := range uint64(kills) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			signal := []syscall.Signal{syscall.SIGKILL, syscall.SIGKILL, syscall.SIGKILL, syscall.SIGINT, syscall.SIGTERM}[seed%5]
			delay := time.Duration(rand.New(rand.NewPCG(seed, 0)).Float64() * float64(length))
			dir := stopped(t, args, signal, delay)
			onlyWholeFiles(t, dir, want)
			succeed(t, "negative", "run", config, "--out", dir)
			testkit.SameFiles(t, dir, want)
		})
	}
}

// stopped returns the folder of a run that a signal has stopped. If the run ends first, it tries sooner.
func stopped(t *testing.T, args func(dir string) []string, signal syscall.Signal, delay time.Duration) string {
	for ; ; delay = delay * 4 / 5 {
		dir := t.TempDir()
		var log bytes.Buffer
		cmd := exec.Command("negative", args(dir)...)
		cmd.Stderr = &log
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		timer := time.AfterFunc(delay, func() { _ = cmd.Process.Signal(signal) })
		err := cmd.Wait()
		timer.Stop()
		if status := cmd.ProcessState.ExitCode(); status == -1 || status == 130 {
			return dir
		} else if err != nil {
			t.Fatalf("%v\n%s", err, &log)
		}
	}
}

// TestFullDisk fills a small file system at seeded points of a run.
func TestFullDisk(t *testing.T) {
	mount := t.TempDir()
	if out, err := exec.Command("mount", "-t", "tmpfs", "-o", "size=64m", "tmpfs", mount).CombinedOutput(); err != nil {
		if os.Getenv("CI") == "" {
			t.Skipf("cannot mount a small file system: %s", out)
		}
		t.Fatalf("mount: %s", out)
	}
	defer succeed(t, "umount", mount)
	config := writeConfig(t, 18, 16)
	want, filler, failures := reference(t, config), filepath.Join(mount, "filler"), 0
	for i := 0; failures < 3; i++ {
		if i == 100 {
			t.Fatal("the runs do not notice a full disk")
		}
		dir := filepath.Join(mount, "dataset")
		var log bytes.Buffer
		cmd := exec.Command("negative", "run", config, "--out", dir)
		cmd.Stderr = &log
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(time.Millisecond) {
			if tables, _ := os.ReadDir(filepath.Join(dir, "tables")); len(tables) > 8*failures {
				break
			}
		}
		_ = os.WriteFile(filler, make([]byte, 64<<20), 0o666) // which takes all that is left, and fails
		if cmd.Wait() != nil {
			if failures++; cmd.ProcessState.ExitCode() != 3 || !strings.Contains(log.String(), "no space left") {
				t.Errorf("a full disk gives status %d and\n%s", cmd.ProcessState.ExitCode(), &log)
			}
		}
		onlyWholeFiles(t, dir, want)
		succeed(t, "rm", "-f", filler)
		succeed(t, "negative", "run", config, "--out", dir)
		testkit.SameFiles(t, dir, want)
		succeed(t, "rm", "-r", dir)
	}
}

// TestSlurm needs a running Slurm, such as .ci/with-slurm starts.
func TestSlurm(t *testing.T) {
	if os.Getenv("NEGATIVE_SLURM") == "" {
		t.Skip("NEGATIVE_SLURM is not set")
	}
	t.Setenv("SBATCH_PARTITION", "nowhere") // the config beats these
	t.Setenv("SBATCH_ARRAY_INX", "0")
	t.Setenv("SBATCH_JOB_NAME", "other")
	config, dir := writeConfig(t, 29, 18), filepath.Join(t.TempDir(), "it's $HOME; `x`")
	await := func(what string, done func() bool) {
		for deadline := time.Now().Add(10 * time.Minute); !done(); time.Sleep(20 * time.Millisecond) {
			if time.Now().After(deadline) {
				t.Fatalf("still waiting for %s:\n%s", what, succeed(t, "squeue"))
			}
		}
	}
	drained := func() bool { return succeed(t, "squeue", "--noheader") == "" }

	// The third array is held back, so that one of its four tasks is sure to be killed before it ends.
	var arrays []string
	for line := range strings.Lines(succeed(t, "negative", "submit", config, "--out", dir)) {
		if strings.HasSuffix(line, "4 tasks\n") {
			arrays = append(arrays, strings.TrimSuffix(strings.Fields(line)[1], ":"))
		}
	}
	victim := arrays[2] + "_1"
	succeed(t, "scontrol", "hold", victim)
	if out, err := exec.Command("negative", "submit", config, "--out", dir).CombinedOutput(); err == nil || !strings.Contains(string(out), "still has jobs") {
		t.Errorf("submitting twice gives %v: %s", err, out)
	}
	await("the other tasks", func() bool {
		return strings.Count(succeed(t, "squeue", "--noheader", "--array", "--jobs", arrays[2]), "\n") == 1
	})
	if status := succeed(t, "negative", "status", dir); !strings.Contains(status, "under way") || !strings.Contains(status, "of layer") {
		t.Errorf("the status is\n%s", status)
	}
	killWhileRunning(t, dir, victim, await)
	await("the jobs after the killed task to be cancelled", drained)
	if status := succeed(t, "negative", "status", dir); !strings.Contains(status, "stopped") {
		t.Fatalf("after the kill, the status is\n%s", status)
	}

	succeed(t, "negative", "submit", config, "--out", dir)
	await("the sweep", drained)
	testkit.SameFiles(t, dir, reference(t, config))
	if out := succeed(t, "negative", "submit", config, "--out", dir); !strings.Contains(out, "nothing to submit") {
		t.Errorf("submitting a finished sweep gives %s", out)
	}
}

// killWhileRunning releases a held task and kills it. Tasks here take a moment only, so a pipe in
// the place of a receipt keeps it running: it waits on reading that.
func killWhileRunning(t *testing.T, dir, task string, await func(string, func() bool)) {
	pipe := filepath.Join(dir, ".negative-work", "receipts", "pipe")
	if err := syscall.Mkfifo(pipe, 0o666); err != nil {
		t.Fatal(err)
	}
	defer os.Remove(pipe)
	state := func() string {
		return succeed(t, "squeue", "--noheader", "--states=all", "--format=%T", "--jobs", task)
	}
	succeed(t, "scontrol", "release", task)
	await("the task to start", func() bool { return state() == "RUNNING\n" })
	succeed(t, "scancel", "--signal=KILL", "--full", task)
	await("the task to die", func() bool { return state() != "RUNNING\n" && state() != "COMPLETING\n" })
}
