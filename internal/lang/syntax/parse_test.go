package syntax

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// prefix writes a tree with a bracket around every call, and owes nothing to the precedences.
func prefix(n *Node) string {
	if n.Kind == Quoted {
		return "<" + n.Text + ">"
	}
	if n.Kind < List {
		return n.Text
	}
	parts := []string{n.Text}
	for _, arg := range n.Args {
		parts = append(parts, prefix(arg))
	}
	return "(" + strings.Join(parts, " ") + ")"
}

func TestTrees(t *testing.T) {
	for source, want := range map[string]string{
		`a || b AND c == 1..2 + 3 * 4 ^ 5`:      `(|| a (&& b (== c (.. 1 (+ 2 (* 3 (^ 4 5)))))))`,
		`1 - 2 - 3 ** 4 ^ 5`:                    `(- (- 1 2) (** 3 (^ 4 5)))`,
		`-2 ^ -n * 3`:                           `(* (- (^ 2 (- n))) 3)`,
		`not a * b + c`:                         `(+ (! (* a b)) c)`,
		`a < b == c not in d`:                   `(&& (&& (< a b) (== b c)) (! (in c d)))`,
		`(a < b) < c`:                           `(< (< a b) c)`,
		`x not contains y == Starts_With(x, y)`: `(== (! (contains x y)) (startsWith x y))`,
		`a ? b : c ? d : e`:                     `(?: a b (?: c d e))`,
		`let k = #; k[1][:2][-1:]`:              `(k # ([:] ([:] ([] k 1)  2) (- 1)))`,
		`[007, 0.50, 2 × 3, TRUE,]`:             `( 7 0.5 (* 2 3) true)`,
		`"+" + '\bA\\\'' /* " */ // "`:          `(+ <+> <\bA\'>)`,
		`["graph:C\", "graph:C\\"]`:             `( <graph:C\> <graph:C\>)`,

		// The manual leaves these out, but a stored claim may have them.
		`if a { b } else if c { d } else { e };`:  `(?: a b (?: c d e))`,
		`all(l, {$ ?: b})`:                        `(all l (?: # # b))`,
		"[0x1F, 0b11, 1_000, 1e3, .5, 2., `\\n`]": `( 31 3 1000 1000 0.5 2 <\n>)`,
	} {
		if tree, fault := Parse(Source{Text: source}, nil); fault != nil {
			t.Errorf("%s: %v", source, fault)
		} else if got := prefix(tree); got != want {
			t.Errorf("%s:\n got %s\nwant %s", source, got, want)
		}
	}
}

func TestFaults(t *testing.T) {
	for source, want := range map[string]string{
		`é + @`:          `4: unexpected @ (U+0040)`,
		`f(a b)`:         `4: unexpected b`,
		`f(a,, b)`:       `4: unexpected ,`,
		`[a) `:           `2: unexpected )`,
		`(a  `:           `2: the expression ends too soon`,
		`a && let b = 1`: `5: unexpected let`,
		`let 1 = 2; 3`:   `4: unexpected 1`,
		`a & b`:          `2: there is no operator &; did you mean &&?`,
		`n > 2n`:         `4: 2n is not a number`,
		`x == "A` + "\n": `5: the string has no closing quote`,
		`a /*/`:          `2: the comment has no closing */`,
		`g == {1|0}`:     `5: this is not part of the conjecture language`,
		`x[:, 1]`:        `1: an index is one integer`,
		`x[::len(l)]`:    `3: unexpected :`,
		`a #half`:        `2: unexpected #;`,
	} {
		if _, fault := Parse(Source{Text: source}, nil); fault == nil || !strings.HasPrefix(fmt.Sprint(fault.Column-1, ": ", fault.Cause), want) {
			t.Errorf("%s:\n got %v\nwant %s", source, fault, want)
		}
	}
}

func TestDeepNestingMeetsTheLimits(t *testing.T) {
	nested := func(open string, depth int, closer string) string {
		return strings.Repeat(open, depth) + "1" + strings.Repeat(closer, depth)
	}
	for _, test := range []struct{ source, want string }{
		{nested("(", maxLength/2-1, ")"), ""},
		{nested("-", maxNodes-1, ""), ""},
		{nested("-", maxNodes, ""), "limit of 5,000 parts"},
		{nested("1<(", 1000, ")<1"), "limit of 5,000 parts"},
		{nested("[", maxLength-1, ""), "ends too soon"},
		{nested("(", maxLength, ""), "limit of 10,000 characters"},
	} {
		_, fault := Parse(Source{Text: test.source}, nil)
		if (fault == nil) != (test.want == "") || fault != nil && !strings.Contains(fault.Cause, test.want) {
			t.Errorf("%.20s…: got %v, want %q", test.source, fault, test.want)
		}
	}
}

func randomTree(r *rand.Rand, depth int) *Node {
	pick := func(kind Kind, args int, texts ...string) *Node {
		n := &Node{Kind: kind, Text: texts[r.IntN(len(texts))]}
		for range args {
			n.Args = append(n.Args, randomTree(r, depth-1))
		}
		return n
	}
	choices := 12
	if depth == 0 {
		choices = 4
	}
	switch r.IntN(choices) {
	case 0:
		return pick(Name, 0, "x", "n", Element, "é_1")
	case 1:
		return pick(Number, 0, "0", "12", "0.75")
	case 2:
		return pick(Quoted, 0, "", "AB", "+", "(", "not", "A\nB", `\bA\n"'`, `graph:C\`, "// 2")
	case 3:
		return pick(Truth, 0, "true", "false")
	case 4:
		return pick(List, r.IntN(3), "")
	case 5:
		return pick(Call, r.IntN(4), "f", "contains")
	case 6:
		return pick(Call, 1, "!", "-", "+")
	case 7:
		return pick(Call, 3, Choice, Slice)
	case 8:
		return pick(Call, 2, Index, Slice)
	case 9:
		return pick(Let, 2, "k")
	}
	return pick(Call, 2, slices.Concat(binaryOperators...)...)
}

func TestPrintedTreeParsesToItself(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 10_000 {
		tree := randomTree(r, 1+r.IntN(4))
		again, fault := Parse(Source{Text: tree.String()}, nil)
		if fault != nil {
			t.Fatalf("%s: %v", tree, fault)
		}
		if prefix(again) != prefix(tree) {
			t.Fatalf("%s is printed as %s, which is %s", prefix(tree), tree, prefix(again))
		}
	}
}

// Whatever is typed gives an error with a place, or a tree that is printed as text that reads the same.
func FuzzParse(f *testing.F) {
	for _, source := range []string{
		`a || b AND c == 1..2 + 3 * 4 ^ -5`, `let k = #; k[1][:2][-1:] not in [007, .5e1, 0x1F,] ? p : q`, `1 < n <= 5 == not p`,
		`if a { b ?: c } else { all(l, {$}) };`, `"graph:C\" + '\bA\\\'' /* " */ // n (2)`, "`a``b` // 2\n\xff",
	} {
		f.Add(source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		tree, fault := Parse(Source{Text: source}, func(string, bool) bool { return true })
		if fault != nil {
			if source != "" && !strings.HasSuffix(fault.Caret(), "^") {
				t.Errorf("%v has the caret %q", fault, fault.Caret())
			}
			return
		}
		// Printing may make a text longer, and it spells a character that cannot be printed as Go would.
		text := tree.String()
		if len(text) > maxLength/2 || strings.Contains(text, `\`) {
			return
		}
		if again, fault := Parse(Source{Text: text}, nil); fault != nil || again.String() != text {
			t.Errorf("%q is printed as %q, which does not read the same: %v", source, text, fault)
		}
	})
}
