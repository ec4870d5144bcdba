package cli

import (
	"context"

	"github.com/spf13/cobra"

	"negative/pipeline"
	"negative/retro"
	"negative/retro/cgt"
)

// openData returns the tables of the dataset that --data names, or nil if dir is "". Their values
// are read into the given store, and they stay open for as long as the command runs.
func openData(cmd *cobra.Command, dir string, store *cgt.Store) (retro.Tables, error) {
	if dir == "" {
		return nil, nil
	}
	tables, closeTables, err := pipeline.OpenTables(dir, store, pipeline.Options{Log: cmd.ErrOrStderr()})
	if err == nil {
		context.AfterFunc(cmd.Context(), func() { _ = closeTables() }) // they were only read
	}
	return tables, err
}
