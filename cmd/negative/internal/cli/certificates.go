package cli

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"negative/internal/guard"
	"negative/internal/lang"
	"negative/internal/lists"
	"negative/internal/proof"
	"negative/internal/proof/infer"
	"negative/internal/proof/search"
	"negative/internal/usertext"
	"negative/reports/conjecture"
	"negative/reports/laws"
	"negative/reports/laws/checker"
	"negative/retro"
	"negative/retro/cgt"
)

var errNoCertificates = errors.New("--check needs the certificates to check")

func checkFlag(c *command, into *bool) {
	boolFlag(c, into, "check", "check the certificates that are given as arguments")
}

// checkCertificates checks every file, and returns the worst of their statuses.
func (c *command) checkCertificates(paths []string) error {
	status := exitDone
	for _, path := range paths {
		err := guard.Scope(c.Context(), func(ctx context.Context) error { return c.checkCertificate(ctx, path) })
		_, metLimit := errors.AsType[*cgt.LimitError](err)
		switch {
		case err == nil:
			continue
		case errors.Is(err, checker.ErrRejected):
			status = max(status, exitRefuted)
		case c.Context().Err() != nil, metLimit && !errors.Is(err, checker.ErrMalformed):
			return fmt.Errorf("%s: %w", path, err)
		default:
			status = exitBadInput
		}
		c.PrintErrf("negative: %s: %v\n", path, err)
	}
	if status == exitDone {
		return nil
	}
	return status
}

// checkCertificate checks one file, and says what it proves.
func (c *command) checkCertificate(ctx context.Context, path string) error {
	file, err := os.Open(path)
	if err != nil {
		return errors.Unwrap(err)
	}
	defer file.Close()
	text, err := usertext.Read(file, checker.MaxBytes)
	if err != nil {
		return err
	}
	theorem, err := laws.CheckCertificate(ctx, text)
	if err == nil {
		c.printTheorem(path, theorem)
	}
	return err
}

// A provedLaw is the JSON for one thing that a certificate proves.
type provedLaw struct {
	Kind   string       `json:"kind"`
	Rules  *retro.Rules `json:"rules,omitempty"`
	Clause string       `json:"clause,omitempty"`
	Law    string       `json:"law,omitempty"`
	*checker.Rule
	*infer.Claim
	Status      laws.Status `json:"status"`
	Certificate string      `json:"certificate"`
}

func (c *command) printTheorem(path string, t laws.Checked) {
	say := func(law provedLaw, format string, args ...any) {
		if c.asJSON {
			law.Status, law.Certificate = laws.Proved, path
			printJSON(c, law)
		} else {
			c.Printf("%s: proves %s\n", path, fmt.Sprintf(format, args...))
		}
	}
	if t.Claim != nil {
		say(provedLaw{Kind: "conjecture", Claim: t.Claim}, "%s for every size", asArguments(t.Claim))
		return
	}
	rules := retro.Partisan
	if t.Impartial {
		rules = retro.Impartial
	}
	for _, clause := range t.Clauses {
		say(provedLaw{Kind: "clause", Rules: &rules, Clause: clause}, "%s for all strips x and y, under %s rules", clause, rules)
	}
	for _, family := range t.Families {
		text := search.FamilyText(family)
		say(provedLaw{Kind: "family", Rules: &rules, Law: text}, "this under %s rules. %s", rules, text)
	}
	for _, involution := range t.Involutions {
		text := search.InvolutionText(involution)
		say(provedLaw{Kind: "involution", Rules: &rules, Law: text}, "this under %s rules. %s", rules, text)
	}
	for _, rule := range t.Rules {
		say(provedLaw{Kind: "prefix", Rules: &rules, Rule: &rule}, "%s under %s rules, in %s",
			proof.PrefixRule{Prefix: rule.Prefix, Becomes: rule.Becomes, Plus: rule.Plus}, rules, usertext.Plural(t.Statements, "statement"))
	}
}

// asArguments writes a conjecture as the arguments of a command.
func asArguments(claim *infer.Claim) string {
	v := conjecture.Verdict{Spec: claim.Spec}
	for _, name := range slices.Sorted(maps.Keys(claim.Definitions)) {
		v.Definitions = append(v.Definitions, lang.Definition{Name: name, Expression: claim.Definitions[name]})
	}
	words := strings.Join(lists.Map(v.Arguments(), usertext.Shell), " ")
	return strings.ReplaceAll(words, "\n", `\u000a`) // so that no part of it can pass for a line of its own
}
