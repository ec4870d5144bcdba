package cli

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("no space left") }

func writeConfig(t *testing.T) (config, dir string) {
	config, dir = filepath.Join(t.TempDir(), "sweep.toml"), t.TempDir()
	if err := os.WriteFile(config, []byte("[[sweep]]\nshapes = ['1x2']"), 0o666); err != nil {
		t.Fatal(err)
	}
	return config, dir
}

func TestLostOutputIsAFailure(t *testing.T) {
	config, dir := writeConfig(t)
	for _, args := range [][]string{
		{"run", config, "--out", dir}, {"verify", dir}, {"report", dir}, {"submit", config, "--dry-run"},
		{"preset"}, {"solve", "AB"}, {"--version"}, {"--help"},
	} {
		var log strings.Builder
		if status := Main(t.Context(), args, nil, fullDisk{}, &log); status != exitFailed || !strings.Contains(log.String(), "no space left") {
			t.Errorf("%v: status %d, after %q", args, status, log.String())
		}
	}
}

func TestInterruptedRunSaysHowToCarryOn(t *testing.T) {
	config, dir := writeConfig(t)
	ctx, interrupt := context.WithCancel(t.Context())
	interrupt()
	var log strings.Builder
	status := Main(ctx, []string{"run", config, "--out", dir}, nil, io.Discard, &log)
	if status != exitInterrupted || !strings.Contains(log.String(), "the same command carries on") {
		t.Errorf("status %d, after %q", status, log.String())
	}
}
