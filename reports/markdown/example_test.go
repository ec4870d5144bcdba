package markdown_test

import (
	"fmt"
	"log"

	"negative/reports/markdown"
	"negative/retro"
)

func ExampleRender() {
	var report markdown.Report
	solver := retro.NewMinimax(retro.Impartial)
	for squares := 1; squares <= 6; squares++ {
		row := markdown.CensusRow{Rules: retro.Impartial, Shape: retro.StripShape(squares)}
		for colouring := range uint64(1) << squares {
			row.Census[solver.Outcome(row.Shape.Board(colouring))]++
		}
		report.Census = append(report.Census, row)
	}
	files, err := markdown.Render(report)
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
