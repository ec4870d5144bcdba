package cgt

import (
	"slices"
	"testing"
)

func TestAppendLeftOptions(t *testing.T) {
	s := NewStore(0)
	for _, text := range []string{"0", "3", "-3", "5/8", "*3", "2^*", "{3,{4|1}|-1/2*}", "{0,*|-1}"} {
		g, err := s.Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		want, _ := s.Options(g)
		got := s.AppendLeftOptions([]Game{g}, g)
		if got[0] != g || !slices.Equal(slices.Sorted(slices.Values(got[1:])), slices.Sorted(slices.Values(want))) {
			t.Errorf("%s: %v, want %v after the first", text, got, want)
		}
	}
}
