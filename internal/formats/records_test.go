package formats_test

import (
	"slices"
	"strings"
	"testing"

	"negative/internal/formats"
	"negative/internal/testkit"
)

func TestCSVGuardsANameThatASpreadsheetWouldMisread(t *testing.T) {
	for name, want := range map[string]string{
		"AB/B-": "AB/B-", "-A/AB": "'-A/AB", "+-1": "'+-1", "=1": "'=1", "@A": "'@A", " =1": "' =1", "\tA": "'\tA",
		"-1": "-1", "-1*": "'-1*", "1/2": "'1/2", "-1/2": "'-1/2", "{1,*|0}": `"{1,*|0}"`, "+-(1,*)": `"'+-(1,*)"`, "-0.5": "-0.5",
		"999999999999999": "999999999999999", "1000000000000000": "'1000000000000000", "it's": "it''s", "'-1": "''-1",
	} {
		var file strings.Builder
		testkit.Must(formats.WriteRecords(formats.Outputs{CSV: &file}, []formats.Field{{Name: name}}, slices.Values([][]string{})))
		if file.String() != want+"\n" {
			t.Errorf("%q is written as %q, want %q", name, &file, want)
		}
	}
}

func TestCSVGuardsEveryCellOfAColumnOrNone(t *testing.T) {
	fields := []formats.Field{{Name: "board"}, {Name: "outcome"}, {Name: "mean", Type: formats.FloatField}}
	records := slices.Values([][]string{{"AB", "N", "-1"}, {"-A/AB", "N", "-9.5367431640625e-07"}})
	for want, guarded := range map[string]*[]string{
		"board,outcome,mean\n'AB,N,-1.0\n'-A/AB,N,-0.00000095367431640625\n":   {"board"},
		"board,outcome,mean\n'AB,'N,-1.0\n'-A/AB,'N,-0.00000095367431640625\n": nil,
	} {
		var file strings.Builder
		testkit.Must(formats.WriteRecords(formats.Outputs{CSV: &file, Guarded: guarded}, fields, records))
		if file.String() != want {
			t.Errorf("got %q, want %q", &file, want)
		}
	}
	_, err := formats.WriteRecords(formats.Outputs{CSV: new(strings.Builder), Guarded: new([]string)}, fields, records)
	if err == nil || !strings.Contains(err.Error(), `column board is not guarded, and a spreadsheet would misread "-A/AB"`) {
		t.Errorf("with no guard: %v", err)
	}
}

func TestCSVLeavesNullsEmpty(t *testing.T) {
	var file strings.Builder
	row := formats.CounterexampleRow{Rules: "partisan", Squares: -1, Number: formats.Null, Bindings: `{"n":"1"}`}
	testkit.Must(formats.WriteRows(formats.Outputs{CSV: &file, Guarded: &[]string{"board", "number"}}, slices.Values([]formats.CounterexampleRow{row})))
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
