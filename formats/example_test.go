package formats_test

import (
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"slices"

	"negative/formats"
)

func Example() {
	dir, err := os.MkdirTemp("", "dataset")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)

	path := filepath.Join(dir, "census.parquet")
	census := []formats.CensusRow{{Rules: "partisan", ShapeName: "1x1", Family: "strip", Squares: 1, Outcome: "L", Boards: 1}}
	_, err = formats.WriteFile(path, dir, func(w io.Writer) error {
		_, err := formats.WriteRows(formats.Outputs{Parquet: w}, slices.Values(census))
		return err
	}, nil)
	if err != nil {
		log.Fatal(err)
	}

	fmt.Println(formats.ReadRows[formats.CensusRow](path))
	// Output: [{partisan 1x1 strip 1 L 1}] <nil>
}
