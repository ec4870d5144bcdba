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

func ExampleThermograph() {
	store := cgt.NewStore(0)
	value := store.MustParse("{2||1|0}")
	svg, err := plot.Thermograph(store.String(value), store.Thermograph(value))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s\n", title.Find(svg))
	// Output: <title>Thermograph of {2||1|0}</title>
}

func ExampleBoard() {
	svg := plot.Board(retro.MustParseBoard("ABA/BBB/ABA").Take(0))
	fmt.Printf("%s\n", title.Find(svg))
	// Output: <title>-AA/ABB/ABA</title>
}
