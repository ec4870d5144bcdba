// Package pages says what the program's results are, as trees of the package document.
//
// [Render] turns a [Report] into files that read well on GitHub: an index of one screen, a page for each
// conjecture and table, and pages for the census, values, Lights Out, three players, bidding and laws, with
// their plots, certificates and OEIS b-files. [RenderLaTeX] sets the same pages for a paper. A [Single] writes
// one result as a file, and the Print functions write one for a terminal.
//
// The package solves nothing and touches no files, and one Report always gives the same bytes.
package pages

import (
	"negative/reports/conjecture"
	"negative/reports/laws"
	"negative/retro"
	"negative/retro/cgt"
)

// A Report is all that the pages say. Any part may be absent. Conjectures, rankings and laws are
// shown in the order given; the order of other rows does not matter.
type Report struct {
	Version string // of the program; with one, the index says how to reproduce and cite the results

	// Incomplete marks a dataset whose sweep has not finished. Missing says what it lacks, as
	// plain phrases such as "outcomes of strips from 27 squares".
	Incomplete bool
	Missing    []string

	Verdicts  []conjecture.Verdict
	Repairs   map[string]conjecture.Repairs // of some refuted verdicts, by their conjectures' names
	Tables    []conjecture.Table
	Census    []CensusRow
	Values    Values // partisan values
	Grundy    Values // Grundy values, under impartial rules
	LightsOut []LightsOutRow
	Laws      []laws.Findings // at most one for each rule set

	Proofs map[string]laws.Proof // by the name of each conjecture for which one was sought

	Places  []SplitRow // among three players: first, second and third
	Bidding []SplitRow // with a bidding value above, at and below 1/2
}

// A SplitRow counts the colourings of one shape in three classes.
type SplitRow struct {
	Shape  retro.Shape
	Boards [3]int64
}

// A CensusRow counts the outcomes of every colouring of one canonical shape.
type CensusRow struct {
	Rules  retro.Rules
	Shape  retro.Shape
	Census retro.Census
}

// Values sums up the values of a sweep. It is absent if Boards is 0.
type Values struct {
	Boards   int64 // boards that have a value
	Distinct int64 // different values among them

	ByShape []ShapeValues // those of a numerous family are not shown, and may be left out
	BySize  []SizeValues  // every family, strips too

	// The page ranks each family apart. A row belongs to that of its smallest board.
	Commonest []ValueRow // most boards first; ten or twenty make a good table
	Hottest   []ValueRow // highest temperature first; empty for Grundy values
}

// ShapeValues counts the different values among the colourings of one shape.
type ShapeValues struct {
	Shape    retro.Shape
	Distinct int64
}

// SizeValues counts the different values among all the shapes of one size whose narrowest family
// is Family.
type SizeValues struct {
	Family   retro.Family
	Squares  int
	Shapes   int64
	Distinct int64
}

// A ValueRow describes one value and the boards that have it.
type ValueRow struct {
	Value       string // in plain notation; a Grundy value is its number
	Temperature string // empty for a Grundy value
	Mean        string // likewise
	Boards      int64
	Smallest    retro.Board

	Thermograph *cgt.Thermograph // optional; that of the first of the hottest values to have one is drawn
}

// A LightsOutRow sums up the puzzle on every colouring of one shape.
type LightsOutRow struct {
	Shape            retro.Shape
	Solvable         int64 // boards that some presses turn to all A
	MostPresses      int   // the longest of their shortest solutions
	WhiteSolvable    int64 // the same two, when only white squares may be pressed
	MostWhitePresses int
	Longer           int64 // boards that need more presses white-only
}

// A File is one file of the reports.
type File struct {
	Path string // relative to the folder of reports, with forward slashes
	Data []byte
}
