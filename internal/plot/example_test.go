package plot_test

import (
	"fmt"
	"log"
	"regexp"

	"negative/internal/plot"
	"negative/retro"
	"negative/retro/cgt"
)

var title = regexp.MustCompile(`<title>.*</title>`)

func ExampleDrawThermograph() {
	store := cgt.NewStore(0)
	value := store.MustParse("{2||1|0}")
	picture, err := plot.DrawThermograph(store.String(value), store.Thermograph(value))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s\n", title.Find(picture.SVG()))
	// Output: <title>Thermograph of {2||1|0}</title>
}

func ExampleDrawBoard() {
	svg := plot.DrawBoard(retro.MustParseBoard("ABA/BBB/ABA").Take(0)).SVG()
	fmt.Printf("%s\n", title.Find(svg))
	// Output: <title>-AA/ABB/ABA</title>
}
