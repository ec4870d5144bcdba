package latex

// Document returns a whole document that holds some LaTeX, under a title and a line that are plain text.
func Document(title, subtitle, body string) string {
	return `\documentclass{article}
\usepackage[a4paper,textwidth=480pt,vmargin=25mm]{geometry}
\usepackage{longtable}
\usepackage{tikz}

% These keep to the fonts that every installation has as outlines.
\renewcommand{\labelitemi}{$\bullet$}
\renewcommand{\textquotesingle}{\symbol{13}}
\renewcommand{\textasciigrave}{\symbol{18}}

% A heading near the foot of a page starts the next, since a longtable would leave it behind.
\makeatletter
\let\plain@startsection\@startsection
\def\@startsection{\par\if@nobreak\else\ifdim\pagetotal<\pagegoal
  \ifdim\dimexpr\pagegoal-\pagetotal\relax<12\baselineskip\newpage\fi\fi\fi\plain@startsection}
\makeatother

\setlength{\LTleft}{0pt}
\setlength{\parskip}{1.5ex}
\title{` + Escape(title) + `}
\author{` + Escape(subtitle) + `}
\date{}

\begin{document}
\maketitle
\raggedright

` + body + `
\end{document}
`
}
