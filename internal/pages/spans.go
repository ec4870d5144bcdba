package pages

import (
	"strconv"

	"negative/internal/document"
	"negative/internal/usertext"
)

// Short names for the parts of a document, of which every page is full.
type (
	span    = document.Span
	words   = document.Words
	code    = document.Code
	result  = document.Result
	formula = document.Formula
	strong  = document.Strong
	table   = document.Table
)

var (
	textf    = document.Textf
	join     = document.Join
	link     = document.Link
	newTable = document.NewTable
)

// onlyIf returns a span if a condition holds, and otherwise nil, which is blank.
func onlyIf(condition bool, s span) span {
	if condition {
		return s
	}
	return nil
}

// clipped shows a result, cut short if it is long.
func clipped(r string) span { return result(usertext.Clip(r)) }

func isClipped(r string) bool { return usertext.Clip(r) != r }

// bare writes a number without thousands separators.
func bare(n int) words { return words(strconv.Itoa(n)) }
