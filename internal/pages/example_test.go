package pages_test

import (
	"fmt"
	"log"

	"negative/internal/pages"
	"negative/retro"
)

func ExampleRender() {
	var report pages.Report
	solver := retro.NewMinimax(retro.Impartial)
	for squares := 1; squares <= 6; squares++ {
		row := pages.CensusRow{Rules: retro.Impartial, Shape: retro.StripShape(squares)}
		for colouring := range uint64(1) << squares {
			row.Census[solver.Outcome(row.Shape.Board(colouring))]++
		}
		report.Census = append(report.Census, row)
	}
	files, err := pages.Render(report)
	if err != nil {
		log.Fatal(err)
	}
	for _, file := range files {
		fmt.Println(file.Path)
	}
	// Output:
	// census.md
	// index.md
	// oeis/impartial-n-strips.txt
	// oeis/impartial-p-strips.txt
	// plots/outcomes-impartial-strip.svg
}
