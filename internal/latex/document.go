package latex

// Document returns a whole document that holds some LaTeX, under a title and a line that are plain text.
func Document(title, subtitle, body string) string {
	return `\documentclass{article}
\usepackage[a4paper,textwidth=480pt,vmargin=25mm]{geometry}
\usepackage{tikz}

% These keep to the fonts that every installation has as outlines.
\renewcommand{\labelitemi}{$\bullet$}
\renewcommand{\textquotesingle}{\symbol{13}}
\renewcommand{\textasciigrave}{\symbol{18}}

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
