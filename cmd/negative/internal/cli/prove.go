package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"negative/internal/pages"
	"negative/pipeline"
	"negative/reports/conjecture"
	"negative/reports/laws"
)

func init() { register(proveCommand) }

func proveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "prove (CLAIM | --check FILE...)",
		Short: "Prove a conjecture for strips of every length",
		Long: `Look for a counterexample to a claim, and then for a proof that it holds for every size and every n
from --n-from on. A claim is "proved" only if a separate checker accepts the proof's certificate.
--up-to and the like say only how far to test it. Without them it tests for some seconds.

It proves inequalities between the values of strips made of x, y and fixed letters, the outcomes that
follow from those, and claims about repeated blocks. Any other claim is open, unless it is refuted.

Exit status: 0 if it is proved, 1 if it is refuted, 4 if it is open.
With --check it checks certificates instead, and exits with 1 if one is not a proof.`,
		Example: `  negative prove 'value(concat(x, y)) <= value(x) + value(y) + 2'
  negative prove 'wins_first(concat(x, "AB"))' --given 'value(x) >= 1' --certificate repaired.proof
  negative prove 'outcome(repeat("AAB", n)) == "L"' --out proof.tex
  negative prove --check repaired.proof`,
	}
	check := cmd.Flags().Bool("check", false, "check the certificates that are given as arguments")
	full := cmd.Flags().Bool("full", false, "print the supporting lemmas of a long proof too")
	certificate := fileFlag(cmd, "certificate", "if it is proved, write the certificate to FILE", ".txt", ".proof")
	out := fileFlag(cmd, "out", "if it is proved, write the whole proof to FILE: .tex, or else markdown", ".md", ".tex")
	readCases, asJSON, options := boundedCaseFlags(cmd, false), jsonFlag(cmd), writingFlags(cmd)
	cmd.Flags().Lookup("up-to").Usage = "test it up to this many squares of x or, without x, this n"

	cmd.Args = func(cmd *cobra.Command, args []string) (err error) {
		if !*check {
			return takes(1, 1, "one claim, in quotes")(cmd, args)
		}
		cmd.Flags().Visit(func(flag *pflag.Flag) {
			if !strings.Contains(" check json memory workers ", " "+flag.Name+" ") {
				err = fmt.Errorf("--check does not go with --%s", flag.Name)
			}
		})
		if len(args) == 0 {
			err = errors.New("--check needs the certificates to check")
		}
		return err
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		o := options()
		if *check {
			return checkCertificates(cmd, args, *asJSON)
		}
		c, err := readCases()
		if err != nil {
			return err
		}
		c.spec.Claim = args[0]
		ruling, failure := pipeline.Prove(cmd.Context(), pipeline.Claim{Spec: c.spec, Definitions: c.definitions, Data: c.data, Certificate: *certificate, Out: *out}, o)
		switch {
		case failure != nil && ruling.Status != laws.Proved: // a proof whose file failed is still printed
			return namingFlag(cmd, failure)
		case *asJSON && failure != nil:
			err = printRulingJSON(cmd.OutOrStdout(), ruling, "")
		case *asJSON:
			err = printRulingJSON(cmd.OutOrStdout(), ruling, *certificate)
		default:
			err = pages.PrintProof(cmd.OutOrStdout(), ruling.Tested, ruling.Proof, *full)
		}
		if err = cmp.Or(failure, err); err != nil || ruling.Status == laws.Proved {
			return err
		}
		return exitError{status: map[laws.Status]int{laws.Refuted: exitRefuted, laws.Open: exitUndecided}[ruling.Status]}
	}
	return cmd
}

func printRulingJSON(w io.Writer, r pipeline.ProofResult, certificate string) error {
	if r.Status != laws.Proved {
		certificate = ""
	}
	return printJSON(w, struct {
		Status      laws.Status         `json:"status"`
		Smallest    string              `json:"smallest"`
		Bindings    conjecture.Bindings `json:"bindings"`
		Reason      string              `json:"reason,omitempty"`
		Certificate string              `json:"certificate,omitempty"`
		Check       conjecture.Verdict  `json:"check"`
		Proof       []laws.Passage      `json:"proof,omitempty"`
	}{r.Status, r.Tested.Smallest, r.Tested.Bindings, r.Reason, certificate, r.Tested, r.Passages})
}
