package cli

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"negative/internal/guard"
	"negative/internal/output"
	"negative/internal/pages"
	"negative/internal/proof"
	"negative/internal/solver/values"
	"negative/internal/usertext"
	"negative/reports/laws"
	"negative/retro"
	"negative/retro/cgt"
)

func init() { register(discoverCommand) }

func discoverCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "discover (--up-to N | --check FILE...)",
		Short: "Find laws in the values of strips, and prove them",
		Long: `Solve every strip of up to N squares, and look for three kinds of law: prefix rules, which say
that a strip's beginning can be rewritten whatever follows; inequalities between beginnings; and
families of strips whose values or outcomes repeat. A law is "proved" if a separate checker accepts
its certificate, and then holds for every length. Any other is "tested", over the range that is given.

Without --rules it finds the partisan laws and the impartial families.

With --check it checks certificates instead, and exits with 1 if one is not a proof.`,
		Example: `  negative discover --up-to 19 --certificates proofs
  negative discover --up-to 19 --rules impartial
  negative discover --check proofs/partisan-AAAAB.proof`,
	}
	upTo := new(int)
	intFlag(cmd, upTo, "up-to", "solve strips of up to N squares")
	folder := folderFlag(cmd, "certificates", "write the proofs into DIR")
	check := cmd.Flags().Bool("check", false, "check the certificates that are given as arguments")
	rules, workers, memory, asJSON := rulesFlag(cmd), workersFlag(cmd), memoryFlag(cmd), jsonFlag(cmd)
	cmd.Flags().Lookup("rules").Usage = "partisan or impartial"
	cmd.ValidArgsFunction = func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
		return []string{"proof"}, cobra.ShellCompDirectiveFilterFileExt
	}

	cmd.Args = func(cmd *cobra.Command, args []string) error {
		given := cmd.Flags().Changed
		switch {
		case *check && (given("up-to") || given("certificates") || given("rules")):
			return errors.New("--check does not go with --up-to, --certificates or --rules")
		case *check && len(args) == 0:
			return errors.New("--check needs the certificates to check")
		case !*check && len(args) > 0:
			return fmt.Errorf("unexpected argument %q; give --up-to N, or --check before certificates", usertext.Clip(args[0]))
		case !*check && !given("up-to"):
			return errors.New("give the size of the longest strips, such as --up-to 19")
		}
		return nil
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if *check {
			return checkCertificates(cmd, args, *asJSON)
		}
		searches := []laws.Options{{UpTo: *upTo, Rules: *rules, Workers: *workers}}
		if !cmd.Flags().Changed("rules") {
			searches = append(searches, laws.Options{UpTo: *upTo, Rules: retro.Impartial, Workers: *workers, FamiliesOnly: true})
		}
		for i := range searches {
			for searches[i].Workers > 1 && lawsFit(searches[i:i+1], *memory) != nil { // each worker takes memory
				searches[i].Workers /= 2
			}
		}
		if err := lawsFit(searches, *memory); err != nil {
			return badInput(err)
		}
		if *folder != "" {
			if err := output.MakeFolder(*folder); err != nil {
				return badInput(fmt.Errorf("--certificates: %w", err))
			}
		}
		for i, o := range searches {
			if i > 0 && !*asJSON {
				fmt.Fprintln(cmd.OutOrStdout())
			}
			if err := discover(cmd, o, *memory, *folder, *asJSON); err != nil {
				return err
			}
		}
		return nil
	}
	return cmd
}

func stripsUpTo(squares int) []retro.Shape {
	var shapes []retro.Shape
	for n := 1; n <= squares; n++ {
		shapes = append(shapes, retro.StripShape(n))
	}
	return shapes
}

// lawsFit refuses searches, all of one size, if any is wrong or cannot fit the memory.
func lawsFit(searches []laws.Options, memory int64) error {
	if err := searches[0].Validate(); err != nil {
		return err
	}
	lacks := func(upTo int) error {
		for _, o := range searches {
			o.UpTo = upTo
			cost, err := values.Estimate(o.Rules, stripsUpTo(upTo))
			if err != nil {
				return err
			}
			if needs := guard.Idle + cost.Bytes + o.Memory(); needs > float64(memory) {
				return fmt.Errorf("the %s laws of strips up to %d squares need about %s, but the memory is %s",
					o.Rules, upTo, usertext.Bytes(needs), usertext.Bytes(float64(memory)))
			}
		}
		return nil
	}
	refusal := lacks(searches[0].UpTo)
	if refusal == nil {
		return nil
	}
	for n := searches[0].UpTo - 1; n >= proof.MinUpTo; n-- {
		if lacks(n) == nil {
			return fmt.Errorf("%w; --up-to %d would fit", refusal, n)
		}
	}
	return fmt.Errorf("%w; allow more with --memory", refusal)
}

func discover(cmd *cobra.Command, o laws.Options, memory int64, folder string, asJSON bool) error {
	log := cmd.ErrOrStderr()
	fmt.Fprintf(log, "solving strips of up to %d squares under %s rules\n", o.UpTo, o.Rules)
	tables := retro.NewMemoryTables(cgt.NewStore(memory))
	ctx := cmd.Context()
	if err := values.Fill(ctx, tables, o.Rules, stripsUpTo(o.UpTo), values.Options{Workers: o.Workers}); err != nil {
		return err
	}
	fmt.Fprintln(log, "looking for laws")
	findings, err := laws.Discover(ctx, tables, o)
	if err != nil {
		return err
	}
	var failure error // after which the laws are still printed
	if folder != "" {
		for _, c := range findings.Certificates {
			failure = cmp.Or(failure, output.WriteBytes(filepath.Join(folder, c.Name), c.Data))
		}
		if failure == nil {
			fmt.Fprintf(log, "wrote %s to %s\n", usertext.Plural(len(findings.Certificates), "certificate"), folder)
		}
	}
	if asJSON {
		return cmp.Or(failure, printLawsJSON(cmd.OutOrStdout(), findings))
	}
	return cmp.Or(failure, pages.PrintLaws(cmd.OutOrStdout(), findings, !o.FamiliesOnly))
}
