// Package conventions has the tests that hold the whole module to its own rules.
package conventions

import (
	"bytes"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"maps"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"negative/internal/testkit"
)

// mostExported bounds the public names of the module. Struct fields are not counted.
const mostExported = 400

func TestTheManualListsWhatIsExported(t *testing.T) {
	exported, listed := exportedNames(t), listedNames()
	for _, name := range slices.Sorted(maps.Keys(exported)) {
		if !listed[name] {
			t.Errorf("%s is exported, and docs/library.md does not list it", name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(listed)) {
		if exported[name] == nil {
			t.Errorf("docs/library.md lists %s, which is not exported", name)
		}
	}
	// A method that two types have by embedding is one name.
	distinct := map[types.Object]bool{}
	for _, object := range exported {
		distinct[object] = true
	}
	t.Logf("%d names are exported", len(distinct))
	if len(distinct) > mostExported {
		t.Errorf("the limit is %d", mostExported)
	}
}

// exportedNames returns all that another module can name, as in "retro/cgt.Store.Add". That includes the
// methods of an internal type for which a public package has an alias.
func exportedNames(t *testing.T) map[string]types.Object {
	files := exportData(t)
	packages := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) {
		return os.Open(files[path])
	})
	names := map[string]types.Object{}
	for path := range files {
		scope := testkit.Must(packages.Import(path)).Scope()
		for _, name := range scope.Names() {
			object := scope.Lookup(name)
			if !object.Exported() {
				continue
			}
			name = strings.TrimPrefix(path, "negative/") + "." + name
			names[name] = object
			for method := range methodsOf(object).Methods() {
				if method.Obj().Exported() {
					names[name+"."+method.Obj().Name()] = method.Obj()
				}
			}
		}
	}
	return names
}

func methodsOf(object types.Object) *types.MethodSet {
	if _, isType := object.(*types.TypeName); !isType {
		return new(types.MethodSet)
	}
	if types.IsInterface(object.Type()) {
		return types.NewMethodSet(object.Type())
	}
	return types.NewMethodSet(types.NewPointer(object.Type()))
}

// exportData returns, for each package that another module can import, the file in which the compiler
// has described it.
func exportData(t *testing.T) map[string]string {
	const format = `{{if and .GoFiles (ne .Name "main")}}{{.ImportPath}} {{.Export}}{{end}}`
	command := exec.CommandContext(t.Context(), "go", "list", "-export", "-f", format, "negative/...")
	command.Stderr = t.Output()
	files := map[string]string{}
	for line := range bytes.Lines(testkit.Must(command.Output())) {
		path, file, _ := strings.Cut(strings.TrimSpace(string(line)), " ")
		if !slices.Contains(strings.Split(path, "/"), "internal") {
			files[path] = file
		}
	}
	return files
}

var quoted = regexp.MustCompile("`([^`]+)`")

// listedNames reads the last section of docs/library.md. Each package has a heading, and then a table
// whose rows each have some names and the methods of the first of them.
func listedNames() map[string]bool {
	page := string(testkit.Must(os.ReadFile("../../docs/library.md")))
	_, list, _ := strings.Cut(page, "## What is public")
	names, path := map[string]bool{}, ""
	for line := range strings.Lines(list) {
		if strings.HasPrefix(line, "### ") {
			path = quoted.FindStringSubmatch(line)[1]
		}
		cells := strings.Split(line, "|")
		if len(cells) < 3 {
			continue
		}
		declared := quoted.FindAllStringSubmatch(cells[1], -1)
		for _, name := range declared {
			names[path+"."+name[1]] = true
		}
		for _, method := range quoted.FindAllStringSubmatch(cells[2], -1) {
			names[path+"."+declared[0][1]+"."+method[1]] = true
		}
	}
	return names
}
