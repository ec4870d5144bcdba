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

func discoverCommand(c *command) {
	c.Command = &cobra.Command{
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
	var upTo int
	var folder string
	var check bool
	addFlag(c, &upTo, "up-to", "N", "solve strips of up to N squares", parseInt)
	folderFlag(c, &folder, "certificates", "write the proofs into DIR")
	checkFlag(c, &check)
	rulesFlag(c)
	machineFlags(c)
	jsonFlag(c)
	c.Flag("rules").Usage = "partisan or impartial"
	c.ValidArgsFunction = cobra.FixedCompletions([]string{"proof"}, cobra.ShellCompDirectiveFilterFileExt)

	c.Args = func(_ *cobra.Command, args []string) error {
		switch {
		case check && c.given("up-to", "certificates", "rules"):
			return errors.New("--check does not go with --up-to, --certificates or --rules")
		case check && len(args) == 0:
			return errNoCertificates
		case !check && len(args) > 0:
			return fmt.Errorf("unexpected argument %q; give --up-to N, or --check before certificates", usertext.Clip(args[0]))
		case !check && !c.given("up-to"):
			return errors.New("give the size of the longest strips, such as --up-to 19")
		}
		return nil
	}
	c.run = func(args []string) error {
		if check {
			return c.checkCertificates(args)
		}
		searches := []laws.Options{{UpTo: upTo, Rules: c.settings.Rules}}
		if !c.given("rules") {
			searches = append(searches, laws.Options{UpTo: upTo, Rules: retro.Impartial, FamiliesOnly: true})
		}
		if err := c.fitSearches(searches); err != nil {
			return badInput(err)
		}
		if folder != "" {
			if err := output.MakeFolder(folder); err != nil {
				return refuse("--certificates: %w", err)
			}
		}
		for i, o := range searches {
			if i > 0 && !c.asJSON {
				c.Println()
			}
			if err := cmp.Or(c.discover(o, folder), c.out.err); err != nil {
				return err
			}
		}
		return nil
	}
}

func stripsUpTo(squares int) []retro.Shape {
	var shapes []retro.Shape
	for n := 1; n <= squares; n++ {
		shapes = append(shapes, retro.StripShape(n))
	}
	return shapes
}

// fitSearches gives each search as many workers as the memory allows. It refuses the searches, which are
// all of one size, if any is wrong or cannot fit even with one worker.
func (c *command) fitSearches(searches []laws.Options) error {
	if err := searches[0].Validate(); err != nil {
		return err
	}
	memory := float64(c.options.Memory)
	lacks := func(upTo int, searches ...laws.Options) error {
		for _, o := range searches {
			o.UpTo = upTo
			cost, err := values.Estimate(o.Rules, stripsUpTo(upTo))
			if err != nil {
				return err
			}
			if needs := guard.Idle + cost.Bytes + o.Memory(); needs > memory {
				return fmt.Errorf("the %s laws of strips up to %d squares need about %s, but the memory is %s",
					o.Rules, upTo, usertext.Bytes(needs), usertext.Bytes(memory))
			}
		}
		return nil
	}
	upTo := searches[0].UpTo
	for i := range searches {
		o := &searches[i]
		o.Workers = c.options.Workers
		for o.Workers > 1 && lacks(upTo, *o) != nil {
			o.Workers /= 2
		}
	}
	refusal := lacks(upTo, searches...)
	if refusal == nil {
		return nil
	}
	for n := upTo - 1; n >= proof.MinUpTo; n-- {
		if lacks(n, searches...) == nil {
			return fmt.Errorf("%w; --up-to %d would fit", refusal, n)
		}
	}
	return fmt.Errorf("%w; allow more with --memory", refusal)
}

// discover makes one search, and writes its certificates in a folder unless that is "".
func (c *command) discover(o laws.Options, folder string) error {
	c.PrintErrf("solving strips of up to %d squares under %s rules\n", o.UpTo, o.Rules)
	tables := retro.NewMemoryTables(cgt.NewStore(c.options.Memory))
	if err := values.Fill(c.Context(), tables, o.Rules, stripsUpTo(o.UpTo), values.Options{Workers: o.Workers}); err != nil {
		return err
	}
	c.PrintErrln("looking for laws")
	findings, err := laws.Discover(c.Context(), tables, o)
	if err != nil {
		return err
	}
	if folder != "" { // the laws are printed even if this fails
		for _, certificate := range findings.Certificates {
			err = cmp.Or(err, output.WriteBytes(filepath.Join(folder, certificate.Name), certificate.Data))
		}
		if err == nil {
			c.PrintErrf("wrote %s to %s\n", usertext.Plural(len(findings.Certificates), "certificate"), folder)
		}
	}
	if c.asJSON {
		kind := func(name string) string { return fmt.Sprintf(`"kind":%q,"rules":%q,`, name, o.Rules) }
		printJSONAfter(c, kind("prefix"), findings.PrefixRules)
		printJSONAfter(c, kind("inequality"), findings.Inequalities)
		printJSONAfter(c, kind("family"), findings.Families)
	} else {
		pages.PrintLaws(c.out, findings, !o.FamiliesOnly)
	}
	return err
}
