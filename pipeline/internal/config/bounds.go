package config

import (
	"github.com/pelletier/go-toml/v2"

	"negative/internal/lang"
)

// bounds are those of a question's keys in which a [lang.Spec] takes 0 for the default.
type bounds struct {
	UpTo  *int `toml:"up_to"`
	YUpTo *int `toml:"y_up_to"`
	NUpTo *int `toml:"n_up_to"`
}

// readBounds returns those of each conjecture, and then of each table.
func readBounds(text string) ([]bounds, error) {
	var doc struct {
		Conjectures []bounds `toml:"conjecture"`
		Tables      []bounds `toml:"table"`
	}
	err := toml.Unmarshal([]byte(text), &doc)
	return append(doc.Conjectures, doc.Tables...), err
}

// apply marks in a spec a 0 that was written, or refuses it.
func (b bounds) apply(spec *lang.Spec) error {
	switch {
	case b.UpTo != nil && *b.UpTo < 1:
		return badKey("up_to", "up_to must be at least 1, or be left out to go as far as the sweep does; only n_up_to can be less")
	case b.YUpTo != nil && *b.YUpTo < 1:
		return badKey("y_up_to", "y_up_to must be at least 1, as y has at least 1 square")
	}
	spec.NUpToZero = b.NUpTo != nil && *b.NUpTo == 0
	return nil
}
