package usertext

import (
	"fmt"
	"strings"
	"testing"
)

func TestATerminalSpellsOutControlsWhereverAWriteEnds(t *testing.T) {
	const text = "u·v ⧐ 𝟘\t\r\x1b[2K\u009b\u202e\u2069\x7f\b\n"
	const want = "u·v ⧐ 𝟘\t" + `\u000d\u001b[2K\u009b\u202e\u2069\u007f\u0008` + "\n"
	for cut := range len(text) {
		var shown strings.Builder
		terminal := &Terminal{Raw: &shown}
		fmt.Fprint(terminal, text[:cut])
		fmt.Fprint(terminal, text[cut:])
		if shown.String() != want {
			t.Errorf("cut at byte %d, it shows %q", cut, shown.String())
		}
	}
}
