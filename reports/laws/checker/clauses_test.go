package checker

import (
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"negative/internal/testkit"
	"negative/retro/cgt"
)

const second = "negative certificate 2 partisan\n"

// clauseProofs returns certificates that use every kind of line and of fact.
func clauseProofs() (texts []string) {
	for _, name := range []string{"repaired", "mirror", "cut"} {
		texts = append(texts, string(testkit.Must(os.ReadFile("testdata/"+name+".proof"))))
	}
	return texts
}

func TestClausesAreProved(t *testing.T) {
	for i, text := range clauseProofs() {
		theorem, err := Check(t.Context(), text)
		if err != nil || len(theorem.Clauses) == 0 || theorem.Cut != (i == 2) {
			t.Errorf("%+v, %v, for\n%s", theorem, err, text)
		}
	}
}

func TestFalseClausesAreRejected(t *testing.T) {
	const weak = "statement 1 A AB 1\nreply s1 - d=0\n"
	for text, words := range map[string]string{
		"theorem 1 x >= 0":                   "nothing settles",
		"theorem 1 x-x |> 0":                 "nothing settles",
		"theorem 1 x is empty":               "nothing settles",
		"theorem 1 x+x >= 0":                 "nothing settles",
		"theorem 1 xy-yx >= 0":               "nothing settles",
		"theorem 1 xA-Ax >= 0":               "nothing settles",
		"theorem 1 x >= 0\nsplit x y x last": "nothing settles the case xA y",
		"theorem 1 x >= 0\nsplit x y y last\nsplit x - y last\nsplit x yA x last":                 "nothing settles",
		"theorem 1 x-x >= 0\ncase A y not:1":                                                      "not needed",
		"theorem 1 x >= 0\ncase x y 1:x,y":                                                        "earlier lemma",
		"theorem 1 x >= 0\ncase x y not:1 2:x,y\nlemma 2 x >= 0\ncase x y not:1 1:x,y":            "earlier lemma",
		"lemma 1 x >= 0 or x' |> 0\ncase x y not:1 not:2\ntheorem 2 x >= 0\ncase x y not:1 1:x,y": "earlier lemma",
		"theorem 1 x >= 0 or -x >= 0\ncase x y not:1 not:2":                                       "only one",
		"theorem 1 x |> 0 or -x |> 0\ncase x y not:1 not:2":                                       "contradiction",
		"theorem 1 x >= 0\ncase x y not:2":                                                        "not a fact",
		"theorem 1 xA-x |> 0\ncase x y not:1 x[A]":                                                "not a fact",
		"theorem 1 xAB-xB |> 0\ncase x y not:1 xA[B]":                                             "contradiction",
		"theorem 1 xAA-xB >= 0\ncase x y not:1 xA[A]":                                             "only one",
		weak + "theorem 2 Ax-ABx >= 0\ncase x y not:1 1:x,-":                                      "contradiction",
		weak + "theorem 2 Ax-ABx |> -1\ncase x y not:1 1:x,-":                                     "contradiction",
		weak + "theorem 2 xA-xAB >= -1\ncase x y not:1 1:x~,-":                                    "contradiction",
		"theorem 1 xy-x-y >= -2\ncopy":                                                            "no earlier lemma",
		"theorem 1 xAy-xBy >= 0\ncopy":                                                            "no earlier lemma",
		"theorem 1 xy-xy >= 1\ncopy":                                                              "no earlier lemma",
		"theorem 1 xy+x+y >= 0\ncopy":                                                             "copying needs",
		"theorem 1 xy-xy |> 0\ncopy":                                                              "copying needs",
		"theorem 1 xy-yx >= 0\ncopy":                                                              "copying needs",
		"theorem 1 xy-x~y >= 0\ncopy":                                                             "copying needs",
	} {
		expect(t, second+text, ErrRejected, words)
	}
	expect(t, "negative certificate 2 impartial\ntheorem 1 x+x' >= 0", ErrRejected, "nothing settles")
	expect(t, "negative certificate 2 impartial\ntheorem 1 xAA-xB |> 0\ncase x y not:1 xA[A]", ErrRejected, "not a fact")
}

func TestMalformedClauses(t *testing.T) {
	for text, words := range map[string]string{
		"theorem 1 x >=":                                 "three words",
		"theorem 1 x >= 0 and y >= 0":                    `expected "or"`,
		"theorem 1 x = 0":                                "not an inequality",
		"theorem 1 x--y >= 0":                            "not an inequality",
		"theorem 1 z >= 0":                               "not a strip",
		"theorem 1 x >= {":                               "line 2",
		"theorem 1 " + longStrip + " >= 0":               "limit",
		"lemma 1 0 >= 0\ntheorem 1 0 >= 0":               "number of its own",
		"lemma 1 0 >= 0\nsplit x y x middle":             "expected",
		"lemma 1 0 >= 0\ncase x y not:1\ncase x y not:1": "twice",
	} {
		expect(t, second+text, ErrMalformed, words)
	}
	expect(t, "negative certificate 1 partisan\ntheorem 1 0 >= 0", ErrMalformed, "expected")
}

// falseFor returns short strips for which a clause fails, by working out every value.
func falseFor(g *game, text string) (f filling, found bool) {
	read := testkit.Must(readClause(&certificate{game: *g, labels: map[string]bool{}}, 0, strings.Fields("theorem 1 "+text))).(*clause)
	strips := []word{"", "A", "B", "AA", "AB", "BA", "BB", "AAA", "ABA", "BAB", "BBB", "AAB", "ABB", "BAA", "BBA", "AAAA", "BBBB", "BAAB", "ABBA"}
	for _, f[0] = range strips {
		for _, f[1] = range strips {
			holds := func(q inequality) bool {
				for _, t := range q.with(f).terms {
					q.d = g.Add(q.d, g.Multiple(int64(t.sign), g.value(string(t.word))))
				}
				return q.first && !g.LessEq(q.d, 0) || !q.first && g.LessEq(0, q.d)
			}
			if !slices.ContainsFunc(read.empty, func(w word) bool { return w.with(f) == "" }) && !slices.ContainsFunc(read.inequalities, holds) {
				return f, true
			}
		}
	}
	return f, false
}

// acceptedIsTrue checks a certificate, and then its clauses on short strips.
func acceptedIsTrue(t *testing.T, text string) (accepted bool) {
	theorem, err := Check(t.Context(), text)
	g := &game{cgt.NewStore(0), theorem.Impartial, map[string]cgt.Game{}}
	for _, clause := range theorem.Clauses {
		if f, found := falseFor(g, clause); found {
			t.Errorf("%s is false for %q, and was proved by\n%s", clause, f, text)
		}
	}
	return err == nil
}

func TestAlteredClausesProveNothingFalse(t *testing.T) {
	changes := [][2]string{
		{"A", "B"}, {"B", "A"}, {"A", ""}, {"B", "BB"}, {"x", "y"}, {"x", "x'"}, {"x", "x~"}, {"y", ""}, {"'", ""}, {"~", ""}, {"-", "+"}, {"-", ""},
		{">=", "|>"}, {`\|>`, ">="}, {"-2", "-1"}, {"0", "1"}, {"first", "last"}, {"last", "first"}, {` \S+:\S+`, ""}, {`(?m)^  .*\n`, ""},
	}
	random, rejected := rand.New(rand.NewPCG(7, 8)), 0
	for i, text := range clauseProofs() {
		start := regexp.MustCompile(`(?m)^(lemma|theorem)`).FindStringIndex(text)[0]
		for range []int{200, 200, 40}[i] {
			altered := strings.ReplaceAll(text[start:], "lemma", "theorem")
			for range 1 + random.IntN(2) {
				change := changes[random.IntN(len(changes))]
				if places := regexp.MustCompile(change[0]).FindAllStringIndex(altered, -1); places != nil {
					at := places[random.IntN(len(places))]
					altered = altered[:at[0]] + change[1] + altered[at[1]:]
				}
			}
			if !acceptedIsTrue(t, text[:start]+altered) {
				rejected++
			}
		}
	}
	if rejected < 220 {
		t.Errorf("only %d were rejected", rejected)
	}
}

func TestTheDocsWorkTheseClauses(t *testing.T) {
	page := string(testkit.Must(os.ReadFile(testkit.Root(t) + "/docs/certificates.md")))
	if text := clauseProofs()[0]; !strings.Contains(page, text) {
		t.Errorf("docs/certificates.md does not hold\n%s", text)
	}
}

func FuzzClauses(f *testing.F) {
	for _, text := range clauseProofs()[:2] {
		f.Add(text)
	}
	f.Add(fmt.Sprint(second, "theorem 1 xAy-xAy >= 0\ncopy"))
	f.Fuzz(func(t *testing.T, text string) {
		if len(text) > 1000 || regexp.MustCompile(`\S{24}`).MatchString(regexp.MustCompile(`conjecture .*`).ReplaceAllString(text, "")) {
			t.Skip()
		}
		acceptedIsTrue(t, text)
	})
}
