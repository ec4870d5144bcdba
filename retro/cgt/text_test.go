package cgt_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"negative/retro/cgt"
)

func roundTrip(t *testing.T, s *cgt.Store, g cgt.Game) {
	t.Helper()
	for _, text := range []string{s.String(g), s.CGSuite(g), s.Braced(g)} {
		if read, err := s.Parse(text); err != nil || read != g {
			t.Fatalf("%s is read as %s, %v", text, s.Braced(read), err)
		}
	}
}

func TestReadsWhatItPrints(t *testing.T) {
	s := cgt.NewStore(0)
	for seed := range trials(600) {
		r := newGrower(s, seed, allLeaves[seed%3])
		g := r.game(3)
		roundTrip(t, s, g)
		roundTrip(t, s, s.Add(g, r.game(1)))
		roundTrip(t, s, s.FromOptions([]cgt.Game{g}, []cgt.Game{s.Neg(g)}))
	}
}

func TestSpellings(t *testing.T) {
	s := cgt.NewStore(0)
	for _, c := range []struct{ text, plain, cgsuite, braced string }{
		{"1823437481924 + 1/2", "3646874963849/2", "3646874963849/2", "3646874963849/2"},
		{"^1000000 + *999999 - v", "^1000001*999999", "^1000001*999999", "^1000001*999999"},
		{"{1|1}", "1*", "1+*", "1*"},
		{"2*2", "2*2", "2+*2", "2*2"},
		{"-1^", "-1^", "-1+^", "-1^"},
		{"0-1^", "-1v", "-1+v", "-1v"},
		{"3 + -1", "2", "2", "2"},
		{"3+-1", "{4|2}", "{4|2}", "{4|2}"},
		{"\uFEFF±1/2\r\n", "+-1/2", "+-(1/2)", "{1/2|-1/2}"},
		{"+-1 + ∗", "+-(1*)", "+-(1+*)", "{1*|-1*}"},
		{"+-{1*, 1}", "+-{1,1*}", "+-{1,1+*}", "{1,1*|-1,-1*}"},
		{"−2MINY(1)", "-2Miny(1)", "{-1|-2||-2}", "{{-1|-2}|-2}"},
		{"{2|{1|0}}", "{2||1|0}", "{2||1|0}", "{2|{1|0}}"},
		{"^[2] - ^", "^<2>", "{0|v*}", "{0|v*}"},
		{"{|}", "0", "0", "0"},
		{"6/12", "1/2", "1/2", "1/2"},
	} {
		g := s.MustParse(c.text)
		if s.String(g) != c.plain || s.CGSuite(g) != c.cgsuite || s.Braced(g) != c.braced {
			t.Errorf("%q prints as %s, %s and %s", c.text, s.String(g), s.CGSuite(g), s.Braced(g))
		}
	}
}

func TestPowersOfUp(t *testing.T) {
	s := cgt.NewStore(0)
	for _, format := range []string{"^<%d>", "v[%d]", "^[%d]*", "v<%d>*", "1/2^<%d>*5", "-3v[%d]*2"} {
		for _, n := range []int{2, 3, 4, 9} {
			if text := fmt.Sprintf(format, n); s.String(s.MustParse(text)) != text {
				t.Errorf("%s prints as %s", text, s.String(s.MustParse(text)))
			}
		}
	}
}

func TestBriefIsQuickOnAHugeValue(t *testing.T) {
	s := cgt.NewStore(0)
	if text := s.Brief(switches(s, 50), 30); len(text) != 30+len("…") || !strings.HasPrefix(text, "{") {
		t.Errorf("got %s", text)
	}
}

func TestSyntaxErrors(t *testing.T) {
	s := cgt.NewStore(0)
	for text, want := range map[string]string{
		"":                                 "column 1: expected a game, but the text ends",
		"↑ + x":                            `column 5: expected a game, not "x"`,
		"{1|2":                             `column 5: expected ",", "|" or "}", but the text ends`,
		"{1,2}":                            `column 5: expected "|"`,
		"{2|1|0}":                          "column 5: two runs of bars",
		"1 2":                              `column 3: expected +, - or the end, not "2"`,
		"1 + 1/3":                          "column 5: the denominator of 1/3 is not a power of two",
		"1/0":                              "column 1: the denominator",
		"0.5":                              "column 2: write a number as a fraction",
		"(1":                               `column 3: expected ")"`,
		"^<0>":                             "column 3: a power of up",
		"*99999999999":                     "column 2: overflow",
		"9223372036854775808":              "column 1: overflow",
		"9223372036854775807+1":            "column 21: overflow",
		`1 + "AB`:                          "column 5: the quote is never closed",
		`1 + 'AB'`:                         "column 5: no board AB",
		strings.Repeat("(", 5000):          "nested over 4096 deep",
		strings.Repeat("{", 5000):          "nested over 4096 deep",
		strings.Repeat("-", 5000):          "nested over 4096 deep",
		strings.Repeat(" ", cgt.MaxText+1): "the text has over",
	} {
		_, err := s.ParseWith(text, func(board string) (cgt.Game, error) { return 0, errors.New("no board " + board) })
		if _, ok := errors.AsType[*cgt.SyntaxError](err); !ok || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30q gives %v, want %s", text, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, text := range []string{
		"{3|||2||1|0,*||||-1/2}", "+-{1,1*} - 2Tiny({2|1})", "^<3>*2 + v[2] +- (1/4^^*)",
		"3 * {2|0}.Cool(1/2).Heat(1*) - *2:-3/4", "(3/4).Overheat(1*, 1).NortonProduct(^)*-2", "Uptimal(-1/2*3.1A-(40)) + ^.Pow(3).PowTo(2)",
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		s := limited(t)
		if g, err := s.Parse(text); err == nil {
			var printed string
			if cgt.Try(func() { printed = s.String(g) }) != nil {
				return
			}
			read, err := s.Parse(printed)
			if _, stopped := errors.AsType[*cgt.LimitError](err); !stopped && (err != nil || read != g) {
				t.Fatalf("%s is read as %s, %v", printed, s.Brief(read, 200), err)
			}
		}
	})
}

// limited returns a store that gives up on a hard calculation.
func limited(t *testing.T) *cgt.Store {
	ctx, cancel := context.WithTimeout(t.Context(), time.Second)
	t.Cleanup(cancel)
	return cgt.NewStore(16 << 20).WithContext(ctx)
}
