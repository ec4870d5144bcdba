package layout

import (
	"fmt"
	"strconv"
	"strings"
)

// WithSchema returns the recipe of a table in a version of its schema: a fingerprint and, from
// version 2 on, a dash and the version.
func WithSchema(recipe string, version int) string {
	recipe, _, _ = strings.Cut(recipe, "-")
	if version > 1 {
		return fmt.Sprintf("%s-%d", recipe, version)
	}
	return recipe
}

// SchemaOf returns the version of the schema in a table's recipe.
func SchemaOf(recipe string) int {
	_, digits, _ := strings.Cut(recipe, "-")
	version, _ := strconv.Atoi(digits)
	return max(version, 1)
}

// SetSchema makes a file of rows stand for one in a given version of its schema.
func (f *File) SetSchema(version int) { f.Schema, f.Recipe = version, WithSchema(f.Recipe, version) }

// Upgrade gives files the schemas in which this program writes.
func (files Files) Upgrade() {
	for _, f := range files {
		if f.IsRows() {
			f.SetSchema(f.Kind.Rows.Schema())
		}
	}
}
