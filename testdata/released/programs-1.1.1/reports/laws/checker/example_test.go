package checker_test

import (
	"context"
	_ "embed"
	"fmt"
	"strings"

	. "negative/reports/laws/checker"
)

//go:embed testdata/partisan-AAAAB.proof
var embedded string

var proof = strings.ReplaceAll(embedded, "\r\n", "\n")

func Example() {
	theorem, err := Check(context.Background(), proof)
	fmt.Println(theorem.Rules, theorem.Statements, err)
	// Output: [{AAAAB AB 1} {BBBBA BA -1}] 6 <nil>
}
