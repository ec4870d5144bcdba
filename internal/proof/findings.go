// Package proof proves conjectures and discovers laws. It hands what packages mine and search find to packages
// checker and infer, and calls proved only what those accept.
//
// [Prove] takes one conjecture. [Discover] finds prefix rules, inequalities and periodic families in solved
// tables. A [Reducer] shortens strips by proved rules.
package proof

import (
	"fmt"
	"strings"

	"negative/internal/lang"
	"negative/internal/proof/search"
	"negative/retro"
)

// A Status says how well a law is known.
type Status string

// The statuses.
const (
	Proved  Status = "proved"  // for every length, by a certificate that the checker accepted
	Tested  Status = "tested"  // over a stated range only
	Open    Status = "open"    // of a conjecture for which no proof was found
	Refuted Status = "refuted" // of a conjecture with a counterexample
)

// Findings are the laws of one rule set. They are plain data.
type Findings struct {
	Rules retro.Rules `json:"rules"`
	UpTo  int         `json:"up_to"` // the longest strip read from the tables

	PrefixRules  []PrefixRule  `json:"prefix_rules"` // shortest prefix first, then lowest
	Families     []Family      `json:"families"`     // simplest pattern first
	Shares       []Share       `json:"shares"`       // for each size from 1 to UpTo
	Certificates []Certificate `json:"certificates"`

	Inequalities []Inequality `json:"inequalities,omitempty"` // shortest first
}

// ProvedFamilies returns how many of the Families are proved.
func (f Findings) ProvedFamilies() (proved int) {
	for _, family := range f.Families {
		if family.Status == Proved {
			proved++
		}
	}
	return proved
}

// A PrefixRule says that Prefix·v has the value of Becomes·v plus Plus, for every strip v, the empty
// one too. No shorter rule applies to Prefix.
type PrefixRule struct {
	Prefix  string `json:"prefix"`
	Becomes string `json:"becomes"` // "-" for the empty strip
	Plus    string `json:"plus"`    // a value; a nimber under impartial rules
	Status  Status `json:"status"`

	// Swap is the Prefix of the same rule with colours swapped, which has an entry of its own. It
	// is "" if there is no other such entry, as under impartial rules.
	Swap string `json:"swap,omitempty"`

	FittedUpTo int `json:"fitted_up_to"` // the rule was chosen on strips Prefix·v of up to this many squares
	TestedUpTo int `json:"tested_up_to"` // and then held on all the longer ones up to this many

	// SampledUpTo is, for a rule that is not proved, how long the seeded random strips were on which
	// it held after that.
	SampledUpTo int `json:"sampled_up_to,omitempty"`

	Certificate string `json:"certificate,omitempty"` // if proved: the Name of its Certificate
	Statements  int    `json:"statements,omitempty"`  // if proved: the size of the proof, lemmas included
	Unproved    string `json:"unproved,omitempty"`    // if not: why, as a sentence

	Conjecture lang.Spec `json:"conjecture"`
}

// A Family says that something about the strips Prefix·Unit^k·Suffix repeats: from k = Start on,
// Period more units give the same again or, for values, the same plus Plus.
type Family struct {
	Pattern string `json:"pattern"` // such as "B·(AB)^k·A"
	Prefix  string `json:"prefix"`  // "" if there is none
	Unit    string `json:"unit"`
	Suffix  string `json:"suffix"` // "" if there is none

	Of     string   `json:"of"` // what repeats: "value", "grundy" or "outcome"
	Start  int      `json:"start"`
	Period int      `json:"period"`
	Plus   string   `json:"plus,omitempty"` // for values, and for Grundy values that grow
	Terms  []string `json:"terms"`          // from k = 1 to the end of the first period
	Status Status   `json:"status"`

	FittedUpTo int `json:"fitted_up_to"` // the period was chosen on strips of up to this many squares
	TestedUpTo int `json:"tested_up_to"` // and then followed to a strip of this many

	// If it is proved: the Name of its Certificate; "periodicity", "growth" or "blocks"; and the proof as
	// text, which takes the cut theorem as known.
	Certificate string    `json:"certificate,omitempty"`
	Method      string    `json:"method,omitempty"`
	Proof       []Passage `json:"proof,omitempty"`

	Unproved string `json:"unproved,omitempty"` // if it is not: why, in whole sentences

	Conjecture lang.Spec `json:"conjecture"`
}

// A Share counts the strips of one size that, read from either end, begin with the Prefix of a
// proved rule whose Becomes is shorter.
type Share struct {
	Squares   int   `json:"squares"`
	Strips    int64 `json:"strips"`
	Shortened int64 `json:"shortened"`
}

// A Certificate is a file that proves a family, or a rule and its colour swap, with every lemma that it needs.
type Certificate struct {
	Name string `json:"name"` // a file name, such as "partisan-AAAAB.proof"
	Data []byte `json:"data"` // text
}

// String writes the rule as an equation, such as "AAAAB·v = AB·v + 1".
func (r PrefixRule) String() string {
	return search.RuleText(r.Prefix, r.Becomes, r.Plus)
}

// Sentence states the law, in words that can follow the family's Pattern: "from k = 1, the value
// has period 3, plus 1".
func (f Family) Sentence() string {
	of := strings.Replace(f.Of, "grundy", "Grundy value", 1)
	text := fmt.Sprintf("from k = %d, the %s has period %d", f.Start, of, f.Period)
	if f.Plus != "" && f.Plus != "0" {
		text += ", adding " + f.Plus + " each time"
	}
	return text
}
