package cli

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"negative/internal/pages"
	"negative/internal/proof"
	"negative/pipeline"
	"negative/reports/conjecture"
	"negative/reports/laws"
)

func proveCommand(c *command) {
	c.Command = &cobra.Command{
		Use:   "prove (CLAIM | --check FILE...)",
		Short: "Prove a conjecture for boards of every size",
		Long: `Look for a counterexample to a claim, and then for a proof that it holds for every size and every n
from --n-from on. A claim is "proved" only if a separate checker accepts the proof's certificate.
--up-to and the like say only how far to test it. Without them it tests for some seconds.

It proves inequalities between the values of strips and rings made of x, y and fixed letters, the
outcomes, means and stops that follow from those, claims about repeated blocks, and the values of
boards with a mirror symmetry. Any other claim is open, unless it is refuted.

Exit status: 0 if it is proved, 1 if it is refuted, 4 if it is open.
With --check it checks certificates instead, and exits with 1 if one is not a proof.`,
		Example: `  negative prove 'value(concat(x, y)) <= value(x) + value(y) + 2'
  negative prove 'wins_first(concat(x, "AB"))' --given 'value(x) >= 1' --certificate repaired.proof
  negative prove 'outcome(repeat("AAB", n)) == "L"' --out proof.tex
  negative prove 'value(stack(x, x)) == 0'
  negative prove --check repaired.proof`,
	}
	var claim pipeline.Claim
	var check bool
	checkFlag(c, &check)
	boolFlag(c, &claim.Full, "full", "give every lemma, even those that prove Flip, Cut and the prefix rules")
	addFlag(c, &claim.Certificate, "certificate", "FILE", "if it is proved, write the certificate to FILE",
		fileOf(knownFormat, ".txt", ".proof"))
	addFlag(c, &claim.Out, "out", "FILE", "if it is proved, write the proof to FILE: .tex, or else markdown",
		fileOf(knownFormat, ".md", ".tex"))
	forceFlag(c)
	caseFlags(c, false)
	c.Flag("up-to").Usage = "test it up to this many squares of x or, without x, this n"

	c.Args = func(cmd *cobra.Command, args []string) (err error) {
		if !check {
			return takes(1, 1, "one claim, in quotes")(cmd, args)
		}
		if len(args) == 0 {
			return errNoCertificates
		}
		c.Flags().Visit(func(flag *pflag.Flag) {
			if !slices.Contains([]string{"check", "json", "memory", "workers"}, flag.Name) {
				err = fmt.Errorf("--check does not go with --%s", flag.Name)
			}
		})
		return err
	}
	c.run = func(args []string) error {
		if check {
			return c.checkCertificates(args)
		}
		c.spec.Claim = args[0]
		claim.Spec, claim.Definitions, claim.Data = c.spec, c.definitions, c.data
		result, err := pipeline.Prove(c.Context(), claim, c.options)
		proved := result.Status == laws.Proved
		if err != nil || !proved {
			claim.Certificate = "" // none was written
		}
		switch {
		case err != nil && !proved: // a proof whose file failed is still printed
			return c.namingFlag(err)
		case c.asJSON:
			c.printProofJSON(result, claim.Certificate)
		default:
			pages.PrintProof(c.out, result.Tested, result.Proof, claim.Full)
		}
		switch result.Status {
		case laws.Refuted:
			return exitRefuted
		case laws.Open:
			return exitUndecided
		}
		return err
	}
}

func (c *command) printProofJSON(r pipeline.ProofResult, certificate string) {
	printJSON(c, struct {
		Status      laws.Status         `json:"status"`
		Smallest    string              `json:"smallest"`
		Bindings    conjecture.Bindings `json:"bindings"`
		Reason      string              `json:"reason,omitempty"`
		Certificate string              `json:"certificate,omitempty"`
		Check       conjecture.Verdict  `json:"check"`
		Proof       []proof.Passage     `json:"proof,omitempty"`
	}{r.Status, r.Tested.Smallest, r.Tested.Bindings, r.Reason, certificate, r.Tested, r.Passages})
}
