package formats_test

import (
	"bytes"
	"fmt"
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
	var file bytes.Buffer
	if _, err := formats.WriteRows(formats.Outputs{Parquet: &file}, slices.Values(census)); err != nil {
		log.Fatal(err)
	}
	if err := os.WriteFile(path, file.Bytes(), 0o666); err != nil {
		log.Fatal(err)
	}

	fmt.Println(formats.ReadRows[formats.CensusRow](path))
	// Output: [{partisan 1x1 strip 1 L 1}] <nil>
}
