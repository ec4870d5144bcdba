package pipeline_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"negative/internal/formats"
	"negative/internal/testkit"
	"negative/retro/cgt"
)

// The counts are taken from the rows, so they hold the columns to the known answers too.
func TestPlacesAndBiddingAreKnown(t *testing.T) {
	known, names := testkit.Known(t, "three-players-and-bidding"), ""
	for _, row := range known {
		if !strings.Contains(row["shapes"], " ") {
			names += fmt.Sprintf("%q,", row["shapes"])
		}
	}
	got := map[string]int64{}
	for many, shapes := range map[string]string{"": "shapes = [" + names + "]", "trees": "family = 'trees'\nup_to = 9", "graphs": "graphs = 'testdata/connected.g6'"} {
		eachBoardRow(run(t, "[[sweep]]\nrules = 'impartial'\nthree_players = true\nbidding = true\n"+shapes), func(b *formats.Boards, row int) {
			name := b.ShapeName.At(row)
			if many != "" {
				name = fmt.Sprint(many, " ", b.Squares[row])
			}
			bidding := testkit.Must(cgt.ParseDyadic(b.Bidding.At(row)))
			if b.BiddingFloat[row]*float64(bidding.Denominator()) != float64(bidding.Numerator()) {
				t.Fatalf("%s has the bidding value %s, and the float %v", b.Board.At(row), bidding, b.BiddingFloat[row])
			}
			side := bidding.Cmp(cgt.Int(1).Half())
			got[name+[...]string{"first", "second", "third"}[b.Place[row]-1]]++
			got[name+[...]string{"below", "bidding_half", "bidding_above_half"}[1+side]]++
		})
	}
	for _, row := range known {
		for column := range row {
			if boards := got[row["shapes"]+column]; column != "shapes" && boards != row.Int(t, column) {
				t.Errorf("%s, %s: %d boards, want %s", row["shapes"], column, boards, row[column])
			}
		}
	}
}

func eachBoardRow(dir string, visit func(b *formats.Boards, row int)) {
	for _, path := range testkit.Must(filepath.Glob(filepath.Join(dir, "boards", "*.parquet"))) {
		reader, batch := testkit.Must(formats.OpenBatches[formats.Boards](path)), new(formats.Boards)
		for row := range testkit.Must(reader.Read(batch, 1<<30)) {
			visit(batch, row)
		}
		reader.Close()
	}
}
