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
		&Numbers[int32]{}, &Numbers[int32]{-1, -2}, &Numbers[int32]{-1, 0}, &Numbers[int64]{-1}, &Numbers[int64]{3, -1}, &Numbers[float64]{-1}, &Numbers[float64]{-1, 0.5},
		&Texts{}, &Texts{Ends: []int32{0, 0}}, &Texts{[]byte("A"), []int32{1, 1}},
		&Labels{[]string{""}, []int32{0}}, &Labels{[]string{"", "L"}, []int32{0}}, &Labels{[]string{"", "L"}, []int32{0, 1}},
	} {
		if want := matching(values.Len(), values.(optional).blank) == values.Len(); values.(optional).allBlank() != want {
			t.Errorf("allBlank of %v is not %v", values, want)
		}
	}
}
