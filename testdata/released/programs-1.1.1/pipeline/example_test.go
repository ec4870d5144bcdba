package pipeline_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"strings"

	"negative/pipeline"
	"negative/reports/conjecture"
	"negative/retro"
	"negative/retro/cgt"
)

func ExampleRun() {
	config, err := pipeline.ReadConfig("example.toml", strings.NewReader(`
[[sweep]]
family = "strips"
up_to = 10

[[conjecture]]
name = "mirror"
claim = 'outcome(x) == outcome(reverse(x))'
`))
	if err != nil {
		log.Fatal(err)
	}
	if config.Output, err = os.MkdirTemp("", "negative"); err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(config.Output)

	result, err := pipeline.Run(context.Background(), config, pipeline.Options{})
	if err != nil {
		log.Print(err)
		return
	}
	fmt.Println(result.Verdicts[0].Sentence())
	// Output: holds for all 2,046 boards up to 10 squares
}

func ExampleCheck() {
	question := pipeline.Question{Spec: conjecture.Spec{
		Given: "lowest(x) && wins_first(x)",
		Claim: `wins_first(concat(x, "AB")) || wins_first(concat("AB", x))`,
		UpTo:  12,
	}}
	verdict, err := pipeline.Check(context.Background(), question, pipeline.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(verdict.Status, verdict.Smallest)
	// Output: refuted BABABB
}

func ExampleNewConfig() {
	dir, err := os.MkdirTemp("", "negative")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	config, err := pipeline.NewConfig(pipeline.Settings{
		Output: dir,
		Sweeps: []pipeline.Sweep{{Family: new(retro.Strip), UpTo: 6, RowsUpTo: 6, Remoteness: true}},
	})
	if err == nil {
		_, err = pipeline.Run(context.Background(), config, pipeline.Options{})
	}
	if err != nil {
		log.Print(err)
		return
	}

	tables, closeTables, err := pipeline.OpenTables(dir, cgt.NewStore(0), pipeline.Options{})
	if err != nil {
		log.Print(err)
		return
	}
	defer func() { _ = closeTables() }()
	moves, err := retro.Remoteness.Get(tables, retro.Partisan, retro.StripShape(2))
	fmt.Printf("%d %v\n", moves, err) // of AA, AB, BA and BB, with Alice to move
	// Output: [2 1 1 0] <nil>
}
