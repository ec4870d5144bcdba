package progress

import (
	"errors"
	"testing"
)

func TestBarsNeedAConsoleThatHeedsEscapes(t *testing.T) {
	size := func(int) (int, int, error) { return 80, 25, nil }
	for answer, want := range map[error]int{nil: 80, errors.ErrUnsupported: 0} {
		if got := barWidth(2, size, func(uintptr) error { return answer }); got != want {
			t.Errorf("a console that answers %v has bars of width %d, want %d", answer, got, want)
		}
	}
}
