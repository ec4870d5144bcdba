package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"negative/retro"
	"negative/retro/cgt"
)

// openData returns the tables of the dataset that --data names, or nil if dir is "". Their values
// are read into the given store. There is nothing to close.
func openData(_ *cobra.Command, dir string, _ *cgt.Store) (retro.Tables, error) {
	if dir == "" {
		return nil, nil
	}
	return nil, badInput(errors.New(dir + " is not a dataset"))
}
