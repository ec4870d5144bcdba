package table

import (
	"bytes"
	"slices"
	"testing"
)

func TestShortcutsForNullsEqualTheirPlainTwins(t *testing.T) {
	for _, rows := range []int{0, 1, 2, 31, 64, 1000} {
		if got, want := appendNullLevels(nil, rows), appendLevels(nil, make([]uint32, rows)); !bytes.Equal(got, want) {
			t.Errorf("the levels of %d nulls are %x, want %x", rows, got, want)
		}
		if got := appendCopies([]int32{7}, -1, rows); !slices.Equal(got, append([]int32{7}, slices.Repeat([]int32{-1}, rows)...)) {
			t.Errorf("7 and %d copies of -1 are %v", rows, got)
		}
	}
	for _, values := range []Values{
		&Plain[int32]{}, &Plain[int32]{-1, -2}, &Plain[int32]{-1, 0}, &Plain[int64]{-1}, &Plain[int64]{3, -1}, &Plain[bool]{false},
		&Texts{}, &Texts{Ends: []int32{0, 0}}, &Texts{[]byte("A"), []int32{1, 1}},
		&Labels{[]string{""}, []int32{0}}, &Labels{[]string{"", "L"}, []int32{0}}, &Labels{[]string{"", "L"}, []int32{0, 1}},
	} {
		if want := matching(values.Len(), values.blank) == values.Len(); values.allBlank() != want {
			t.Errorf("allBlank of %v is not %v", values, want)
		}
	}
}
