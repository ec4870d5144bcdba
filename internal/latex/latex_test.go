package latex

import (
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestSpans(t *testing.T) {
	for _, c := range [][2]string{
		{Escape(`50% of {a_b} & #1 \x`), `50\% of \{a\_b\} \& \#1 \textbackslash{}x`},
		{Escape("[a] --b\n"), `{[}a] -\kern0pt -b `},
		{Escape("mise\u0300re, Erdős, 中"), "mis\\`{e}re, Erd\\H{o}s, {[}U+4E2D]"},
		{Code(`a_b || "$"`).TeX, `\texttt{a\symbol{95}b\ \symbol{124}\symbol{124}\ \symbol{34}\symbol{36}\symbol{34}}`},
		{Comment("a\rb\né"), "% a[U+000D]b\n% [U+00E9]\n"},
		{Result("v*").TeX, `${\downarrow}{\ast}$`},
		{Result("AB").TeX, `\texttt{AB}`},
		{Formula("AAB·v − v + ↓ ≥ −1/2").TeX, `$\mathtt{AAB}{\cdot}v -  v + {\downarrow} \geq  -\frac{1}{2}$`},
		{Formula("(AB)^(k + 3) = A^k·B + {1|^}").TeX, `$(\mathtt{AB})^{k + 3} = \mathtt{A}^{k}{\cdot}\mathtt{B} + \{1 \mid {\uparrow}\}$`},
	} {
		if c[0] != c[1] {
			t.Errorf("got %s, want %s", c[0], c[1])
		}
	}
}

func FuzzTextStaysText(f *testing.F) {
	for _, seed := range []string{"\\input{a} $#%&~^^M_}{", "é中\xff\x00\n\n", strings.Repeat("%", 1200)} {
		f.Add(seed)
	}
	harmless := regexp.MustCompile(`%\n|\\[#%&_{}^~]|\\ensuremath\{[^}]*\}(\^[23]\}|'\}|\^\\circ\})?`)
	f.Fuzz(func(t *testing.T, text string) {
		for _, tex := range []string{Text(text).TeX, Code(text).TeX} {
			rest := harmless.ReplaceAllString(tex, "")
			if strings.ContainsAny(rest, "$#%&^_\n") || strings.Contains(rest, `\input`) || strings.Count(rest, "{") != strings.Count(rest, "}") ||
				strings.ContainsFunc(rest, func(r rune) bool { return r < ' ' || r > '~' }) {
				t.Errorf("%q is %s", text, tex)
			}
		}
	})
}

func TestATableKeepsEveryRowAndFitsItsLine(t *testing.T) {
	columns := []Column{{Text("n"), true}, {Text("Words"), false}}
	for _, c := range []struct {
		rows          int
		cell          string
		long, wrapped bool
	}{{3, "few", false, false}, {3, strings.Repeat("many ", 30), false, true}, {50, "few", false, false}, {6000, "few", true, false}} {
		var out strings.Builder
		rows := append(slices.Repeat([][]Span{{Text("1"), Text(c.cell)}}, c.rows-1), []Span{Text("1"), Text("a longer one")})
		WriteTable(&out, Head{Columns: columns}, slices.Values(rows), ColumnWidth)
		if tex := out.String(); strings.Count(tex, "\n1 & ") != c.rows || (strings.Count(tex, `\begin{tabular}`) > 1) != c.long || strings.Contains(tex, `\parbox`) != c.wrapped {
			t.Errorf("%v gave %.500s", c, tex)
		}
	}
}
