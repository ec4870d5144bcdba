package layout

import (
	"fmt"
	"strconv"
	"strings"
)

// SchemaOf returns the version of the schema in a table's recipe.
func SchemaOf(recipe string) int {
	_, digits, _ := strings.Cut(recipe, "-")
	version, _ := strconv.Atoi(digits)
	return max(version, 1)
}

// SetSchema makes a file of rows stand for one in a given version of its schema. Its recipe is then a
// fingerprint and, from version 2 on, a dash and the version.
func (f *File) SetSchema(version int) {
	f.Schema = version
	f.Recipe, _, _ = strings.Cut(f.Recipe, "-")
	if version > 1 {
		f.Recipe += fmt.Sprint("-", version)
	}
}

// Upgrade gives files the schemas in which this program writes.
func (files Files) Upgrade() {
	for _, f := range files {
		if f.IsRows() {
			f.SetSchema(f.Kind.Rows.Schema())
		}
	}
}
