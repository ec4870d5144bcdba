package usertext

import (
	"strings"
	"testing"
)

func TestExpandPath(t *testing.T) {
	t.Setenv("SCRATCH", "/s/$HOME")
	t.Setenv("EMPTY", "")
	for text, want := range map[string]string{
		"$SCRATCH/neg":    "/s/$HOME/neg",
		"${SCRATCH}2/neg": "/s/$HOME2/neg",
		`%SCRATCH%\neg`:   `/s/$HOME\neg`,
		"$$SCRATCH/a$":    "$SCRATCH/a$",
		"50%_to_60%/a~b":  "50%_to_60%/a~b",
	} {
		if got, err := ExpandPath(text); got != want || err != nil {
			t.Errorf("%s: got %q, %v; want %s", text, got, err, want)
		}
	}
	for text, want := range map[string]string{
		"$SCRATCH/$NOT_SET": "the variable NOT_SET is not set",
		"$EMPTY/neg":        "the variable EMPTY is not set, or is empty",
		"${SCRATCH:-a}/neg": "only a shell can work out ${SCRATCH:-a}",
		"${SCRATCH/neg":     "only a shell",
		"/s/$(whoami)":      "only a shell can work out $(whoami)",
		"~bob/neg":          "only a shell can work out ~bob",
	} {
		if got, err := ExpandPath(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %q, %v; want %s", text, got, err, want)
		}
	}
}
