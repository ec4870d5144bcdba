// Package laws finds patterns in the values of strips, and proves conjectures for strips of every length.
//
// [Discover] finds laws in solved tables, and [Prove] looks for the proof of one conjecture. Nothing is called
// proved until [CheckCertificate] or package checker has accepted its certificate. A [Reducer] shortens strips
// by proved rules. docs/certificates.md says what is trusted.
package laws

import (
	"context"

	"negative/internal/lang"
	"negative/internal/proof"
	"negative/internal/proof/infer"
	"negative/reports/conjecture"
	"negative/retro"
)

// Discover finds laws and proves those that it can. The tables must hold the values or, under
// impartial rules, the Grundy values of all strips of up to o.UpTo squares.
func Discover(ctx context.Context, tables retro.Tables, o Options) (Findings, error) {
	return proof.Discover(ctx, tables, o)
}

// Prove looks for a proof that a conjecture holds for boards of every size, and for every n from its
// least. It does not look for counterexamples, so a false claim is Open, like one that is too hard.
func Prove(ctx context.Context, c *conjecture.Conjecture) (Proof, error) {
	return proof.Prove(ctx, (*lang.Question)(c))
}

// CheckCertificate checks a certificate of any kind, and that the conjecture which it names follows from
// what it proves. Its errors are those of checker.Check.
func CheckCertificate(ctx context.Context, text string) (Checked, error) {
	return infer.CheckCertificate(ctx, text)
}

// NewReducer returns a reducer with the prefix rules that the project's findings call proved.
func NewReducer(ctx context.Context, rules retro.Rules) (*Reducer, error) {
	return proof.NewReducer(ctx, rules)
}

type (
	// Options say what [Discover] looks for: UpTo, the longest strips to read; Rules; and Workers.
	Options = proof.Options
	// Findings are the PrefixRules, Inequalities and Families of one rule set, with their Certificates.
	Findings = proof.Findings

	// A Proof has a Status, and either a Certificate with its Passages or the Reason why there is none.
	Proof = proof.Proof
	// Checked is what a certificate proves: a checker.Theorem, and the Claim that it names, if any.
	Checked = infer.Checked

	// A Reducer shortens strips by proved prefix rules. It is safe for concurrent use.
	Reducer = proof.Reducer
	// A Reduction shows, in Steps, that a strip has the value of Strip plus Plus.
	Reduction = proof.Reduction

	// A Status says how well a law is known.
	Status = proof.Status
)

// The statuses.
const (
	Proved  = proof.Proved  // for every length, by a certificate that the checker accepted
	Tested  = proof.Tested  // over a stated range only
	Open    = proof.Open    // of a conjecture for which no proof was found
	Refuted = proof.Refuted // of a conjecture with a counterexample
)
