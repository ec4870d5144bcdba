package formats_test

import (
	"slices"
	"strings"
	"testing"

	"negative/formats"
	"negative/internal/testkit"
)

func TestCSVMarksWhatASpreadsheetWouldMisread(t *testing.T) {
	for cell, want := range map[string]string{
		"AB/B-": "AB/B-", "-A/AB": "'-A/AB", "+-1": "'+-1", "=1": "'=1", "@A": "'@A", " =1": "' =1", "\tA": "'\tA",
		"-1": "-1", "-1*": "'-1*", "1/2": "'1/2", "-1/2": "'-1/2", "{1,*|0}": `"{1,*|0}"`, "+-(1,*)": `"'+-(1,*)"`,
		"999999999999999": "999999999999999", "1000000000000000": "'1000000000000000", "it's": "it''s", "'-1": "''-1",
	} {
		var file strings.Builder
		testkit.Must(formats.WriteRecords(formats.Outputs{CSV: &file}, []formats.Field{{Name: cell}}, slices.Values([][]string{{cell}})))
		if file.String() != want+"\n"+want+"\n" {
			t.Errorf("%q is written as %q, want %q", cell, &file, want)
		}
	}
}

func TestCSVLeavesNullsEmpty(t *testing.T) {
	var file strings.Builder
	row := formats.CounterexampleRow{Rules: "partisan", Squares: -1, Number: formats.Null, Bindings: `{"n":"1"}`}
	testkit.Must(formats.WriteRows(formats.Outputs{CSV: &file}, slices.Values([]formats.CounterexampleRow{row})))
	if want := "rules,shape_name,squares,number,board,bindings\n" + `partisan,,-1,,,"{""n"":""1""}"` + "\n"; file.String() != want {
		t.Errorf("got %q, want %q", &file, want)
	}
}

func TestRecordsMustFitTheirFields(t *testing.T) {
	fields := []formats.Field{{Name: "i", Type: formats.IntegerField}, {Name: "b", Type: formats.BooleanField}}
	for _, record := range [][]string{{"1"}, {"1/2", "true"}, {"1", "yes"}} {
		if _, err := formats.WriteRecords(formats.Outputs{}, fields, slices.Values([][]string{record})); err == nil {
			t.Errorf("%q was written", record)
		}
	}
}
