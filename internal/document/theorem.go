package document

import (
	"fmt"
	"strings"
)

// A Theorem is a block that states a result and proves it, or does only one of those, or is a remark with a heading.
type Theorem struct {
	Heading string // such as "Lemma 3". LaTeX gives its own number.
	Kind    string // the environment: "theorem", "lemma", "proposition" or [ProofOf]; "" for a remark
	IsNamed bool   // whether the heading is the result's name
	Label   string // of the result, if anything refers to it
	States  Span
	Steps   List
}

// ProofOf is the Kind of a block that only proves the theorem with its label.
const ProofOf = "proof"

// A Reference is a span that names a [Theorem] by its heading. Without a label, that theorem is not set on paper.
type Reference struct{ Heading, Label string }

func (r Reference) String() string { return r.Heading }

// tex leaves the number to LaTeX.
func (r Reference) tex() string {
	if r.Label == "" {
		return r.Heading + " of the certificate"
	}
	kind, _, _ := strings.Cut(r.Heading, " ")
	return kind + `~\ref{` + r.Label + `}`
}

// environments defines those that the paper has not.
const environments = `
\ifcsname theorem\endcsname\else\newtheorem{theorem}{Theorem}\fi
\ifcsname lemma\endcsname\else\newtheorem{lemma}{Lemma}\fi
\ifcsname proposition\endcsname\else\newtheorem{proposition}{Proposition}\fi
\ifcsname proof\endcsname\else\newenvironment{proof}[1][Proof]{\par\noindent\emph{#1.} }{\par\medskip}\fi
`

func (t *typesetter) theorem(b Theorem) {
	if !t.hasEnvironments {
		fmt.Fprint(t.out, environments)
		t.hasEnvironments = true
	}
	heading, states := typeset(b.Heading).TeX, typeset(b.States).TeX
	switch b.Kind {
	case "":
		fmt.Fprintf(t.out, "\n\\medskip\\noindent\\textbf{%s.} %s\n", heading, states)
		t.steps(b.Steps)
		return
	case ProofOf:
		fmt.Fprintf(t.out, "\n\\begin{proof}[Proof of %s]\n", Reference{Heading: "Theorem", Label: b.Label}.tex())
	default:
		fmt.Fprintf(t.out, "\n\\begin{%s}", b.Kind)
		if b.IsNamed {
			fmt.Fprintf(t.out, "[%s]", heading)
		}
		if b.Label != "" {
			fmt.Fprintf(t.out, `\label{%s}`, b.Label)
		}
		fmt.Fprintf(t.out, "\n%s\n\\end{%s}\n", states, b.Kind)
		if len(b.Steps) == 0 {
			return
		}
		fmt.Fprintln(t.out, `\begin{proof}`)
	}
	t.steps(b.Steps)
	fmt.Fprintln(t.out, `\end{proof}`)
}

// steps sets each outermost step as a paragraph, with a list of those that are within it.
func (t *typesetter) steps(steps List) {
	var inner List
	for i, step := range steps {
		switch {
		case step.depth > 0:
			inner.Add(step.depth-1, step.text)
		case i > 0:
			fmt.Fprintf(t.out, "\n%s\n", typeset(step.text).TeX)
		default:
			fmt.Fprintln(t.out, typeset(step.text).TeX)
		}
		if inner != nil && (i == len(steps)-1 || steps[i+1].depth == 0) {
			t.list(inner)
			inner = nil
		}
	}
}
