package interop

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"negative/internal/plot"
	"negative/internal/testkit"
	"negative/pipeline"
	"negative/reports/conjecture"
	"negative/retro"
)

// What TeX would obey, join or choke on, if it were not escaped.
const texTraps = "[1] \\undefined $ # % & ~ ^^M _ { }} < > | \" '' `` -- * é ő ß α ≥ 中 🙂 \a"

const paperConfig = `
[[sweep]]
family = "strips"
up_to = 7
values_up_to = 6
lights_out = true

[[conjecture]]
name = "a_b & 5%% é 中"
description = %[1]s
claim = 'wins_first(x) || squares(x) < 3 || matches(x, "^A{2}$|[~#%%&_]")'
up_to = 3

[[conjecture]]
name = "a wide picture"
claim = 'outcome(repeat("A", n)) == "R"'
n_from = 40
n_up_to = 40

[[table]]
name = "heat"
description = %[1]s
of = ['value(x)']
up_to = 4
`

// TestTeXCompilesWhatWeWrite compiles the document of the reports, with each other kind of file put into it.
func TestTeXCompilesWhatWeWrite(t *testing.T) {
	needTeX(t)
	ctx, dir, o := t.Context(), t.TempDir(), pipeline.Options{}
	quoted := strings.ReplaceAll(strconv.Quote(texTraps), `\a`, `\u0007`)
	config := testkit.Must(pipeline.LoadConfig(testkit.Save(t, "sweep.toml", fmt.Appendf(nil, paperConfig, quoted))))
	config.Output = t.TempDir()
	testkit.Must(pipeline.Run(ctx, config, o))
	testkit.Must(pipeline.Report(ctx, config.Output, nil, pipeline.Options{LaTeX: dir}))

	in := func(name string) string { return filepath.Join(dir, name) }
	table := pipeline.Table{Spec: conjecture.Spec{Description: texTraps, UpTo: 7}, Of: []string{"value(x)"}}
	testkit.Must(pipeline.Tabulate(ctx, pipeline.Tabulation{Table: table, Out: in("table.tex")}, o))
	testkit.Must(pipeline.Check(ctx, pipeline.Question{Spec: conjecture.Spec{Claim: "wins_first(x)", UpTo: 6}, Counterexamples: in("check.tex")}, o))
	testkit.Must(pipeline.Prove(ctx, pipeline.Claim{Spec: conjecture.Spec{Claim: `value(concat("AAAAB", x)) == value(concat("AB", x)) + 1`, UpTo: 2}, Out: in("proof.tex")}, o))
	play := plot.DrawPlay("", []plot.Frame{{Board: retro.MustParseBoard("graph:D~{:ABBAA+torus:ABA/BBA/AAB"), Caption: texTraps, Marked: []int{0}}})
	for _, ending := range plot.Formats {
		testkit.Check(t, os.WriteFile(in("play"+ending), testkit.Must(play.Encode(ending)), 0o666))
	}
	document := strings.Replace(string(testkit.Must(os.ReadFile(in("report.tex")))), `\end{document}`, `
\input{table} \input{check} \input{proof} \input{play}

\includegraphics[width=3cm]{play.pdf} \includegraphics[width=3cm]{play.png}
\end{document}`, 1)
	testkit.Check(t, os.WriteFile(in("report.tex"), []byte(document), 0o666))

	compile(t, dir, "report")
	read := string(testkit.Must(os.ReadFile(in("report.fls"))))
	files := append(testkit.Must(fs.Glob(os.DirFS(dir), "*/*.tex")), "table.tex", "check.tex", "proof.tex")
	for _, file := range files {
		if !strings.Contains(read, file) {
			t.Errorf("the document leaves out %s", file)
		}
	}
	if len(files) < 15 {
		t.Errorf("there are only %v", files)
	}
}

// article puts the program's files into a paper as a user would. Its class has the options that are given.
const article = `\documentclass[%s]{article}
\usepackage{amsthm}
\usepackage{tikz}
\newtheorem{theorem}{Theorem}
\newtheorem{lemma}[theorem]{Lemma}
\begin{document}
\section{Results}
\begin{table}\centering\input{heat}\caption{Temperatures and bidding values.}\end{table}
\begin{table}\centering\input{outcomes}\caption{Outcomes.}\end{table}
\begin{table}\centering\input{values}\caption{Values.}\end{table}
\begin{figure}\centering\input{graph}\caption{The Petersen graph.}\end{figure}
\begin{figure}\centering\input{play}\caption{A line of play.}\end{figure}
\input{proof}

\input{check}

\input{long}
\end{document}
`

func TestTeXSetsOurFilesInAnArticle(t *testing.T) {
	needTeX(t)
	ctx, dir, o := t.Context(), t.TempDir(), pipeline.Options{}
	in := func(name string) string { return filepath.Join(dir, name+".tex") }
	for name, table := range map[string]pipeline.Table{
		"heat":     {Spec: conjecture.Spec{UpTo: 4}, Of: []string{"heat=temperature(x)", "bidding(x)"}},
		"outcomes": {Spec: conjecture.Spec{UpTo: 18}, Of: []string{"outcome(x)"}},
		"values":   {Spec: conjecture.Spec{UpTo: 6}, Of: []string{"value(x)"}},
		"long":     {Spec: conjecture.Spec{UpTo: 7}, Of: []string{"value(x)"}},
	} {
		testkit.Must(pipeline.Tabulate(ctx, pipeline.Tabulation{Table: table, Out: in(name)}, o))
	}
	testkit.Must(pipeline.Check(ctx, pipeline.Question{Spec: conjecture.Spec{Claim: "wins_first(x)", UpTo: 7}, Counterexamples: in("check")}, o))
	claim := conjecture.Spec{Claim: `value(concat("AAAAB", x)) == value(concat("AB", x)) + 1`, UpTo: 2}
	testkit.Must(pipeline.Prove(ctx, pipeline.Claim{Spec: claim, Out: in("proof")}, o))
	frame := plot.Frame{Board: retro.MustParseBoard("BABABB"), Caption: "1. Alice", Marked: []int{1}}
	for name, picture := range map[string]plot.Picture{
		"graph": plot.DrawBoard(retro.MustParseBoard("graph:IheA@GUAo:ABBAABABBA")),
		"play":  plot.DrawPlay("", slices.Repeat([]plot.Frame{frame}, 6)),
	} {
		testkit.Check(t, os.WriteFile(in(name), testkit.Must(picture.Encode(".tex")), 0o666))
	}
	for _, columns := range []string{"onecolumn", "twocolumn"} {
		testkit.Check(t, os.WriteFile(in(columns), fmt.Appendf(nil, article, columns), 0o666))
		compile(t, dir, columns)
	}
	if log := compile(t, dir, "twocolumn"); strings.Contains(log, "undefined references") || strings.Contains(log, "multiply") {
		t.Errorf("after a second run, the proof's references are still wrong:\n%s", log)
	}
}

func needTeX(t *testing.T) {
	if _, err := exec.LookPath("pdflatex"); err != nil && os.Getenv("CI") == "" || testing.Short() {
		t.Skip("needs pdflatex, with TikZ")
	}
}

// compile runs TeX on a document, which must have nothing that spills out of its line or its page.
// It returns the log.
func compile(t *testing.T, dir, name string) string {
	command := exec.CommandContext(t.Context(), "pdflatex", "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", "-recorder", name+".tex")
	command.Dir = dir
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	log := string(testkit.Must(os.ReadFile(filepath.Join(dir, name+".log"))))
	if faults := regexp.MustCompile(`Overfull .*|Missing character.*|Float too large.*`).FindAllString(log, -1); faults != nil {
		t.Errorf("%s is badly set:\n%s", name, strings.Join(faults, "\n"))
	}
	return log
}
