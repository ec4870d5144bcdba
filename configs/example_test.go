package configs_test

import (
	"fmt"
	"strings"

	"negative/configs"
)

func ExamplePreset() {
	text, _ := configs.Preset("quick")
	fmt.Println(strings.Count(text, "[[conjecture]]"), "conjectures")
	// Output: 3 conjectures
}
