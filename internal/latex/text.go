// Package latex sets text, values and tables in LaTeX.
//
// What it writes is ASCII, means the same under any font encoding and engine, and needs no package.
package latex

import (
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Escape writes plain text so that it stays plain, on one line of print. A character that LaTeX's own
// fonts lack is shown by its number, as [U+4E2D].
func Escape(text string) string { return escape(text, false) }

// Comment writes lines of plain text as a comment.
func Comment(text string) string {
	var out strings.Builder
	for line := range strings.SplitSeq(text, "\n") {
		out.WriteString("% ")
		for _, r := range line {
			if r < ' ' || r > '~' {
				fmt.Fprintf(&out, "[%U]", r)
			} else {
				out.WriteRune(r)
			}
		}
		out.WriteByte('\n')
	}
	return out.String()
}

// longWord is the most characters of a word that are never parted at the end of a line.
const longWord = 24

func escape(text string, typewriter bool) string {
	const sourceLine = 500 // characters; TeX cannot read a line of any length
	var out strings.Builder
	runes, word := []rune(norm.NFC.String(text)), 0
	for i, r := range runes {
		word++
		if r == ' ' {
			word = 0
		} else if word > longWord && word%4 == 1 {
			out.WriteString(`\penalty200 `)
		}
		if i%sourceLine == sourceLine-1 {
			out.WriteString("%\n{}")
		}
		ligature := strings.ContainsRune("-,'", r) && i+1 < len(runes) && runes[i+1] == r
		switch {
		case typewriter && r == '\'':
			out.WriteString(`\textquotesingle{}`)
		case ligature:
			out.WriteString(string(r) + `\kern0pt `)
		case i == 0 && (r == '[' || r == '*'): // a \\ or an \item before it would take it
			out.WriteString("{" + string(r) + "}")
		case typewriter && r == ' ':
			out.WriteString(`\ `)
		case typewriter && strings.ContainsRune(`\{}_^~$<>|"`, r):
			fmt.Fprintf(&out, `\symbol{%d}`, r)
		default:
			out.WriteString(character(r))
		}
	}
	return out.String()
}

func character(r rune) string {
	if command, ok := characters[r]; ok {
		return command
	}
	if command, ok := symbols[r]; ok {
		return `\ensuremath{` + command + `}`
	}
	if unicode.IsSpace(r) || unicode.IsControl(r) {
		return " "
	}
	if r <= '~' {
		return string(r)
	}
	parts := []rune(norm.NFD.String(string(r)))
	isLatin := parts[0] <= 'z' && unicode.IsLetter(parts[0])
	if isLatin && len(parts) == 2 && accents[parts[1]] != "" {
		return accents[parts[1]] + "{" + string(parts[0]) + "}"
	}
	return fmt.Sprintf("{[}%U]", r)
}

var characters = map[rune]string{
	'#': `\#`, '%': `\%`, '&': `\&`, '_': `\_`, '{': `\{`, '}': `\}`,
	'\\': `\textbackslash{}`, '^': `\textasciicircum{}`, '~': `\textasciitilde{}`, '<': `\textless{}`, '>': `\textgreater{}`,
	'|': `\textbar{}`, '"': `\texttt{\symbol{34}}`, '`': `\textasciigrave{}`,
	'\u00a0': "~", '\u2002': `\enspace{}`, '\u2003': `\quad{}`, '…': `\ldots{}`,
	'–': `\textnormal{--}`, '—': `\textnormal{---}`, '‘': "{`}", '’': "{'}", '“': "\\textnormal{``}", '”': `\textnormal{''}`,
	'ß': `\ss{}`, 'æ': `\ae{}`, 'Æ': `\AE{}`, 'œ': `\oe{}`, 'Œ': `\OE{}`, 'ø': `\o{}`, 'Ø': `\O{}`, 'ı': `\i{}`,
	'ł': `\textnormal{\l}`, 'Ł': `\textnormal{\L}`, '¡': `\textexclamdown{}`, '¿': `\textquestiondown{}`,
}

var accents = map[rune]string{
	'\u0300': "\\`", '\u0301': `\'`, '\u0302': `\^`, '\u0303': `\~`, '\u0304': `\=`, '\u0306': `\u`, '\u0307': `\.`,
	'\u0308': `\"`, '\u030a': `\r`, '\u030b': `\H`, '\u030c': `\v`, '\u0323': `\d`, '\u0327': `\c`,
}

// symbols are the characters that only math mode has.
var symbols = func() map[rune]string {
	all := map[rune]string{'⧐': `\mathrel{|\mkern-1mu\triangleright}`, '⧏': `\mathrel{\triangleleft\mkern-1mu|}`,
		'−': "-", '²': "{}^2", '³': "{}^3", '½': `\frac12`, '°': `{}^\circ`, '′': "{}'"}
	for _, pair := range strings.Fields(`$mathdollar §mathsection ·cdot ×times ÷div ±pm ∗ast ≤leq ≥geq ≠neq ≈approx ≡equiv ∞infty
		←leftarrow →rightarrow ↔leftrightarrow ⇒Rightarrow ⇔Leftrightarrow ↑uparrow ↓downarrow ⇑Uparrow ⇓Downarrow
		∀forall ∃exists ∈in ∉notin ⊂subset ⊆subseteq ∪cup ∩cap ∅emptyset ¬neg ∧wedge ∨vee ⊕oplus ‖| ∥parallel •bullet √surd
		⌊lfloor ⌋rfloor ⌈lceil ⌉rceil αalpha βbeta γgamma δdelta εvarepsilon ζzeta ηeta θtheta ιiota κkappa λlambda μmu νnu ξxi
		πpi ρrho σsigma τtau υupsilon φvarphi χchi ψpsi ωomega ΓGamma ΔDelta ΘTheta ΛLambda ΞXi ΠPi ΣSigma ΦPhi ΨPsi ΩOmega`) {
		runes := []rune(pair)
		all[runes[0]] = `\` + string(runes[1:])
	}
	return all
}()
