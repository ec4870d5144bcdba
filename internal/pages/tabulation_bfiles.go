package pages

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"negative/internal/document"
	"negative/internal/lang"
	"negative/internal/lists"
	"negative/internal/usertext"
	"negative/reports/conjecture"
)

// This file writes the b-files of a table's sequences.

// integers returns a sequence's terms up to the first size that is not wholly decided, unless one is
// no integer or one is missing between two others. A b-file may have no holes.
func (s sequence) integers(t conjecture.Table) (first int, terms []int64) {
	if len(t.BySize) == 0 {
		return 0, nil
	}
	first, end := t.BySize[0].Squares, t.BySize[len(t.BySize)-1].Squares+1
	if i := slices.IndexFunc(t.BySize, func(size lang.Size) bool { return size.Undecided > 0 }); i >= 0 {
		end = t.BySize[i].Squares
	}
	for size := first; size < end; size++ {
		text, has := s.terms[size]
		term, err := strconv.ParseInt(text, 10, 64)
		switch {
		case !has && !s.isCount && terms == nil:
			first++
		case !has && !s.isCount:
		case has && err != nil || first+len(terms) < size:
			return 0, nil
		default:
			terms = append(terms, term)
		}
	}
	return first, terms
}

// tableSequences writes an OEIS b-file for each sequence in a table that is worth one, and links to them.
func (p *page) tableSequences(t conjecture.Table, summaries []lang.Summary, folder string) {
	const mostResults = 16
	links := newTable("Sequence", "b-file")
	write := func(name string, s sequence) {
		first, terms := s.integers(t)
		if file := p.bFile(folder+"b-"+name, ascii(capital(s.about)+", "+scope(t)), first, terms); file != nil {
			links.Add(s.about, file)
		}
	}
	columns := columnsInNames(t)
	if len(t.Of) == 1 && t.Types[0] != "board" {
		for _, s := range resultSequences(t, summaries, mostResults) {
			if result, ok := resultInName(s.name); ok {
				write("cases-in-which-"+columns[0]+"-is-"+result, s)
			}
		}
	}
	for i, kind := range t.Types {
		if !hasX(t.Variables) {
			write(columns[i], familySequence(t, i))
			continue
		}
		distinct, least, greatest, total := spreadSequences(t, summaries, i)
		if kind == "integer" || kind == "number" || kind == "value" {
			write("least-"+columns[i], least)
			write("greatest-"+columns[i], greatest)
		}
		if kind == "integer" {
			write("total-of-"+columns[i], total)
		}
		if kind != "condition" && kind != "outcome" {
			write("distinct-results-of-"+columns[i], distinct)
		}
	}
	p.sequenceLinks(2, links)
}

var (
	// A plainExpression has no operator, gap or value, so it keeps its meaning in letters, digits and hyphens.
	plainExpression = regexp.MustCompile(`^[\w(), "]{1,48}$`)
	// A plainResult is a word, or a number with perhaps some arrows and a star, or a switch about zero.
	plainResult   = regexp.MustCompile(`^[-+/*^\w]{1,16}$`)
	resultInWords = strings.NewReplacer("+-", " plus minus ", "-", " minus ", "/", " over ", "*", " star ", "^", " up ", "v", " down ")
)

// columnsInNames returns what each expression is called in the name of a file: by its name, or else by its
// text if that keeps its meaning there, or else by its number.
func columnsInNames(t conjecture.Table) []string {
	names := make([]string, len(t.Of))
	for i := range names {
		names[i] = fmt.Sprint("column ", i+1)
		if plainExpression.MatchString(t.Heading(i)) {
			names[i] = t.Heading(i)
		}
	}
	return usertext.FileNames("column", names, strings.ToLower)
}

// resultInName spells out a result for the name of a file, unless it is too involved for that.
func resultInName(result string) (string, bool) {
	words := strings.Fields(strings.ToLower(resultInWords.Replace(result)))
	return strings.Join(words, "-"), plainResult.MatchString(result)
}

// scope says what the terms of a table's sequences range over.
func scope(t conjecture.Table) string {
	parts := lists.Map(statement(t.Spec, nil, t.Variables, t.Definitions), document.OneLine)
	if slices.Contains(t.Variables, "y") {
		parts = append(parts, fmt.Sprint("y_up_to ", cmp.Or(t.Spec.YUpTo, t.Spec.UpTo)))
	}
	if !hasX(t.Variables) {
		return "by n (" + strings.Join(parts, "; ") + ")"
	}
	if slices.Contains(t.Variables, "n") {
		parts = append(parts, fmt.Sprintf("n from %d to %d", *cmp.Or(t.Spec.NFrom, new(1)), *cmp.Or(t.Spec.NUpTo, new(0))))
	}
	return "by the squares of x (" + strings.Join(parts, "; ") + ")"
}

// ascii returns text as one line that a b-file can hold.
func ascii(s string) string {
	return strings.Map(func(r rune) rune {
		if r > '~' {
			return '?'
		}
		return r
	}, document.OneLine(usertext.Plain(s)))
}
