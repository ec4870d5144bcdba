package formats_test

import (
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"negative/internal/formats"
	"negative/internal/testkit"
)

func TestEveryColumnIsDocumented(t *testing.T) {
	page := strings.ReplaceAll(string(testkit.Must(os.ReadFile("../../docs/dataset.md"))), "\r\n", "\n")
	firstCell, name := regexp.MustCompile("(?m)^\\| `[^|]*"), regexp.MustCompile(`\w+`)
	for heading, table := range formats.Tables {
		_, section, _ := strings.Cut(page, "\n### "+heading+"\n")
		section, _, _ = strings.Cut(section, "\n#")
		documented := name.FindAllString(strings.Join(firstCell.FindAllString(section, -1), ""), -1)
		var columns []string
		for field := range reflect.TypeOf(table).Fields() {
			columns = append(columns, name.FindString(field.Tag.Get("column")))
		}
		slices.Sort(documented)
		if slices.Sort(columns); !slices.Equal(documented, columns) {
			t.Errorf("%s has the columns %v, but its docs give %v", heading, columns, documented)
		}
	}
}
