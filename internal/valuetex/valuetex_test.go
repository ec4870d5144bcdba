package valuetex_test

import (
	"regexp"
	"strings"
	"testing"

	"negative/internal/valuetex"
	"negative/retro/cgt"
)

func TestLaTeX(t *testing.T) {
	s := cgt.NewStore(0)
	for plain, want := range map[string]string{
		"0": "0", "-3/8": `-\frac{3}{8}`, "*": `{\ast}`, "1*3": `1{\ast}3`,
		"^": `{\uparrow}`, "-1/2vv*": `-\frac{1}{2}{\Downarrow}{\ast}`,
		"v5": `5{\cdot}{\downarrow}`, "1^4*2": `1+4{\cdot}{\uparrow}+{\ast}2`,
		"^<2>": `{\uparrow}^{2}`, "v<2>": `{\downarrow}_{2}`, "^[3]*": `{\uparrow}^{[3]}{\ast}`,
		"+-1": `\pm1`, "+-(1*)": `\pm(1{\ast})`, "3+-1": `\{4 \mid 2\}`,
		"Tiny(2)": `{+}_{2}`, "1Miny({2|1})": `1{-}_{\{2 \mid 1\}}`,
		"{2|{1|0}}":   `\{2 \mathrel{||} 1 \mid 0\}`,
		"{1,{2|0}|0}": `\{1,\{2 \mid 0\} \mid 0\}`,
	} {
		if got := s.LaTeX(s.MustParse(plain)); got != want {
			t.Errorf("%s is %s, want %s", plain, got, want)
		}
	}
	for _, other := range []string{"", "-", "AB", "true", "[1, 2]", "Tiny(1", "1)", `\x`, "value…"} {
		if got, ok := valuetex.Of(other); ok {
			t.Errorf("%q is taken for the value %s", other, got)
		}
	}
	const long = "{1/2,^<2>||+-(1*)|Tiny({2|Miny(1)})}"
	for end := range len(long) {
		if got, ok := valuetex.Of(long[:end] + "…"); !ok || !strings.Contains(got, `\ldots`) || !grouped(got) {
			t.Errorf("%s… is %q", long[:end], got)
		}
	}
}

// grouped reports whether TeX's own braces match.
func grouped(math string) bool {
	depth := 0
	for _, r := range strings.NewReplacer(`\{`, "", `\}`, "").Replace(math) {
		if depth += map[rune]int{'{': 1, '}': -1}[r]; depth < 0 {
			return false
		}
	}
	return depth == 0
}

func FuzzLaTeX(f *testing.F) {
	for _, seed := range []string{"{2||1|0}", "1Tiny(+-(1/2*))", "Miny(Ti…", "(Tiny(^[2]))", "%$#…"} {
		f.Add(seed)
	}
	command := regexp.MustCompile(`\\(pm|mid|mathrel|frac|ast|cdot|ldots|[Uu]parrow|[Dd]ownarrow|[{}])`)
	f.Fuzz(func(t *testing.T, plain string) {
		math, _ := valuetex.Of(plain)
		if !grouped(math) || strings.Trim(command.ReplaceAllString(math, ""), "0123456789+-,|()[]{}^_ ") != "" {
			t.Errorf("%q is %q", plain, math)
		}
	})
}
