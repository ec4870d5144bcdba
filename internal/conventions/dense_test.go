package conventions

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"

	"negative/internal/testkit"
)

// The linter lll limits the length of a line. These tests refuse two other ways to save a line at the
// reader's cost.

func TestNoCodeIsDense(t *testing.T) {
	module, files := os.DirFS("../.."), 0
	testkit.Check(t, fs.WalkDir(module, ".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.Name() == "node_modules":
			return fs.SkipDir
		case strings.HasSuffix(path, ".go") && !strings.HasSuffix(path, "_test.go"):
			files++
			for _, fault := range denseIn(path, string(testkit.Must(fs.ReadFile(module, path)))) {
				t.Error(fault)
			}
		}
		return nil
	}))
	if files == 0 {
		t.Error("no source was found")
	}
}

func TestDenseCodeIsRecognised(t *testing.T) {
	for statement, dense := range map[string]bool{
		"if n++; done {}":                  true,
		"if a.b = 1; a.c > 0 {}":           true,
		"if flush(); done {}":              true,
		"_ = map[bool]int{true: 1}[done]":  true,
		"if n++; n > 3 {}":                 false,
		"if a.b, err = f(); err != nil {}": false,
		"if n := f(); done {}":             false,
		"_ = [...]int{1, 2}[i]":            false,
	} {
		if faults := denseIn("f.go", "package p; func _() {"+statement+"}"); len(faults) > 0 != dense {
			t.Errorf("%s has the faults %q", statement, faults)
		}
	}
}

// denseIn returns a message for each dense place in a file.
func denseIn(name, source string) (faults []string) {
	positions := token.NewFileSet()
	for node := range ast.Preorder(testkit.Must(parser.ParseFile(positions, name, source, 0))) {
		if advice := adviceOn(node); advice != "" {
			faults = append(faults, fmt.Sprintf("%s: %s", positions.Position(node.Pos()), advice))
		}
	}
	return faults
}

func adviceOn(node ast.Node) string {
	if statement, ok := node.(*ast.IfStmt); ok && !servesCondition(statement) {
		return "the condition does not use the statement before it; give that a line of its own"
	}
	if lookup, ok := node.(*ast.IndexExpr); ok && strings.HasPrefix(types.ExprString(lookup.X), "map[") {
		return "write an if or a switch in place of this map"
	}
	return ""
}

// servesCondition reports whether an if has no first statement, or one that declares something or
// changes what the condition reads.
func servesCondition(statement *ast.IfStmt) bool {
	var changed []ast.Expr
	switch first := statement.Init.(type) {
	case nil:
		return true
	case *ast.IncDecStmt:
		changed = append(changed, first.X)
	case *ast.AssignStmt:
		if first.Tok == token.DEFINE {
			return true
		}
		changed = first.Lhs
	}
	var read []string
	for node := range ast.Preorder(statement.Cond) {
		if expression, ok := node.(ast.Expr); ok {
			read = append(read, types.ExprString(expression))
		}
	}
	return slices.ContainsFunc(changed, func(e ast.Expr) bool { return slices.Contains(read, types.ExprString(e)) })
}
