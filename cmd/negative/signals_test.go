//go:build unix

package main

import (
	"bufio"
	"bytes"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"negative/internal/testkit"
)

// startCheck starts a check that takes a long time, and returns once it has its temporary file in a folder.
// The shell that starts it first runs setUp.
func startCheck(t *testing.T, dir, setUp string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), "sh", "-c", setUp+`; exec negative "$@"`, "sh",
		"check", "squares(x) + n > 0", "--up-to", "24", "--n-up-to", "10000", "--workers", "1", "--out", filepath.Join(dir, "all.csv"))
	log, err := cmd.StderrPipe()
	testkit.Check(t, err)
	testkit.Check(t, cmd.Start())
	lines := bufio.NewScanner(log)
	for lines.Scan() {
		if strings.Contains(lines.Text(), "tested") {
			break
		}
	}
	if entries, _ := os.ReadDir(dir); len(entries) == 0 {
		t.Fatalf("the check has no temporary file, after %q", lines.Text())
	}
	return cmd
}

func TestHangUpLeavesNoTemporaryFile(t *testing.T) {
	if signal.Ignored(syscall.SIGHUP) {
		signal.Notify(make(chan os.Signal, 1), syscall.SIGHUP) // so that the program does not inherit that
	}
	dir := t.TempDir()
	cmd := startCheck(t, dir, "true")
	for range 2 { // from the shell, and from the terminal
		_ = cmd.Process.Signal(syscall.SIGHUP)
	}
	err := cmd.Wait()
	if left, _ := os.ReadDir(dir); cmd.ProcessState.ExitCode() != 130 || len(left) > 0 {
		t.Errorf("it ended with %v, and left %v", err, left)
	}
}

func TestHangUpIsIgnoredUnderNohup(t *testing.T) {
	cmd := startCheck(t, t.TempDir(), "trap '' HUP")
	testkit.Check(t, cmd.Process.Signal(syscall.SIGHUP))
	time.Sleep(300 * time.Millisecond) // in which it would stop
	_ = cmd.Process.Kill()
	if err := cmd.Wait(); cmd.ProcessState.Sys().(syscall.WaitStatus).Signal() != syscall.SIGKILL {
		t.Errorf("it ended with %v", err)
	}
}

// A config that comes from a pipe, and never ends, stands for any work that does not watch its context.
func TestInterruptEndsWorkThatDoesNotHeedIt(t *testing.T) {
	pipe := filepath.Join(t.TempDir(), "sweep.toml")
	testkit.Check(t, syscall.Mkfifo(pipe, 0o666))
	var log bytes.Buffer
	cmd := exec.CommandContext(t.Context(), "negative", "run", pipe)
	cmd.Stderr = &log
	testkit.Check(t, cmd.Start())
	writer, err := os.OpenFile(pipe, os.O_WRONLY, 0) // which waits for the reader
	testkit.Check(t, err)
	defer writer.Close()
	testkit.Check(t, cmd.Process.Signal(os.Interrupt))
	if err := cmd.Wait(); cmd.ProcessState.ExitCode() != 130 || !strings.Contains(log.String(), "interrupted; what is finished is kept") {
		t.Errorf("it ended with %v, after %q", err, &log)
	}
}

func TestSweepOutlivesTheReaderOfItsLog(t *testing.T) {
	reader, writer, err := os.Pipe()
	testkit.Check(t, err)
	defer writer.Close()
	testkit.Check(t, reader.Close())
	dir := t.TempDir()
	run := exec.Command("negative", "run", writeConfig(t, 10, 4), "--out", dir)
	run.Stdout, run.Stderr = writer, writer
	if err := run.Run(); run.ProcessState.ExitCode() != 141 {
		t.Errorf("the run ended with %v", err)
	}
	if out := succeed(t, "negative", "verify", dir); !strings.Contains(out, "is complete") {
		t.Error(out)
	}

	var log bytes.Buffer
	solve := exec.Command("negative", "solve", "AB", "BA")
	solve.Stdout, solve.Stderr = writer, &log
	if err := solve.Run(); solve.ProcessState.ExitCode() != 141 || log.Len() > 0 {
		t.Errorf("solve ended with %v, after %q", err, &log)
	}
}
