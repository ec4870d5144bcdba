package packed

import (
	"strings"
	"testing"
)

func TestStripsAgreeWithBoards(t *testing.T) {
	for s := range Strips(1, 7) {
		b := s.Board().Unpack()
		if s.String() != b.String() || s.Reverse().Board().Unpack() != b.Reverse() || s.Swap().Board().Unpack() != b.Swap() {
			t.Fatalf("%s differs from %s", s, b)
		}
		for square := range s.Len() {
			before, after := s.Take(square)
			got, want := before.Letters()+"-"+after.Letters(), b.Take(square).String()
			if got != want || s.To(square).Then(s.From(square)) != s || !strings.HasPrefix(s.Letters(), s.To(square).Letters()) {
				t.Fatalf("%s, square %d: %s, want %s", s, square, got, want)
			}
		}
	}
}
