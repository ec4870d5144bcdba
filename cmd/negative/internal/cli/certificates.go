package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"negative/internal/guard"
	"negative/internal/proof/search"
	"negative/internal/usertext"
	"negative/reports/conjecture"
	"negative/reports/laws"
	"negative/reports/laws/checker"
	"negative/retro"
	"negative/retro/cgt"
)

// checkCertificates checks every file, and returns the worst of their statuses.
func checkCertificates(cmd *cobra.Command, paths []string, asJSON bool) error {
	status := exitDone
	for _, path := range paths {
		text, err := readCertificate(path)
		var theorem laws.Checked
		if err == nil {
			err = guard.Scope(cmd.Context(), func(ctx context.Context) (err error) {
				theorem, err = laws.CheckCertificate(ctx, text)
				return err
			})
		}
		var limit *cgt.LimitError
		switch {
		case err == nil:
			if err := printTheorem(cmd.OutOrStdout(), path, theorem, asJSON); err != nil {
				return err
			}
			continue
		case errors.Is(err, checker.ErrRejected):
			status = max(status, exitRefuted)
		case cmd.Context().Err() != nil || errors.As(err, &limit) && !errors.Is(err, checker.ErrMalformed):
			return fmt.Errorf("%s: %w", path, err)
		default:
			status = exitBadInput
		}
		fmt.Fprintf(cmd.ErrOrStderr(), "negative: %s: %v\n", path, err)
	}
	if status == exitDone {
		return nil
	}
	return exitError{status: status}
}

func readCertificate(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", errors.Unwrap(err)
	}
	defer file.Close()
	return usertext.Read(file, checker.MaxBytes)
}

func printTheorem(w io.Writer, path string, t laws.Checked, asJSON bool) (err error) {
	rules := retro.Partisan
	if t.Impartial {
		rules = retro.Impartial
	}
	if t.Claim != nil {
		return printClaim(w, path, *t.Claim, asJSON)
	}
	for _, clause := range t.Clauses {
		if asJSON {
			err = printJSON(w, struct {
				lawKind
				Clause      string      `json:"clause"`
				Status      laws.Status `json:"status"`
				Certificate string      `json:"certificate"`
			}{lawKind{"clause", rules}, clause, laws.Proved, path})
		} else {
			_, err = fmt.Fprintf(w, "%s: proves %s for all strips x and y, under %s rules\n", path, clause, rules)
		}
		if err != nil {
			return err
		}
	}
	for _, family := range t.Families {
		if asJSON {
			err = printJSON(w, struct {
				lawKind
				Law         string      `json:"law"`
				Status      laws.Status `json:"status"`
				Certificate string      `json:"certificate"`
			}{lawKind{"family", rules}, search.FamilyText(family), laws.Proved, path})
		} else {
			_, err = fmt.Fprintf(w, "%s: proves this under %s rules. %s\n", path, rules, search.FamilyText(family))
		}
		if err != nil {
			return err
		}
	}
	for _, rule := range t.Rules {
		if asJSON {
			err = printJSON(w, struct {
				lawKind
				checker.Rule
				Status      laws.Status `json:"status"`
				Certificate string      `json:"certificate"`
			}{lawKind{"prefix", rules}, rule, laws.Proved, path})
		} else {
			_, err = fmt.Fprintf(w, "%s: proves %s under %s rules, in %s\n", path,
				laws.PrefixRule{Prefix: rule.Prefix, Becomes: rule.Becomes, Plus: rule.Plus}, rules, usertext.Plural(t.Statements, "statement"))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// printClaim says which conjecture a certificate proves, as the arguments of a command.
func printClaim(w io.Writer, path string, claim laws.Claim, asJSON bool) error {
	if asJSON {
		return printJSON(w, struct {
			Kind string `json:"kind"`
			laws.Claim
			Status      laws.Status `json:"status"`
			Certificate string      `json:"certificate"`
		}{"conjecture", claim, laws.Proved, path})
	}
	v := conjecture.Verdict{Spec: claim.Spec}
	for _, name := range slices.Sorted(maps.Keys(claim.Definitions)) {
		v.Definitions = append(v.Definitions, conjecture.Definition{Name: name, Expression: claim.Definitions[name]})
	}
	var words []string
	for _, argument := range v.Arguments() {
		words = append(words, usertext.Shell(argument))
	}
	_, err := fmt.Fprintf(w, "%s: proves %s for every size\n", path, usertext.OneLine(strings.Join(words, " ")))
	return err
}
