package analysis

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"negative/internal/guard"
	"negative/internal/lang"
	"negative/internal/lang/eval"
	"negative/internal/lang/syntax"
	"negative/internal/lang/typed"
	"negative/internal/lists"
	"negative/internal/packed"
	"negative/internal/usertext"
	"negative/retro"
	"negative/retro/cgt"
)

// An Evaluation is the result of an expression of the conjecture language.
type Evaluation struct {
	Expression string `json:"expression"`
	Type       string `json:"type"`
	Result     any    `json:"result"` // a bool, an int64, a text, or a list of those
	Holds      *bool  `json:"holds,omitempty"`

	*Calculation // if it is a value
}

// Text lays out the result for reading.
func (e *Evaluation) Text() string {
	if e.Calculation != nil {
		return e.Calculation.Text()
	}
	var p labelledText
	p.line("Expression", usertext.Clip(e.Expression))
	if list, isList := e.Result.([]any); isList {
		p.line("Result", "["+strings.Join(lists.Map(list, func(element any) string { return fmt.Sprint(element) }), ", ")+"]")
	} else {
		p.line("Result", e.Result)
	}
	return p.String()
}

var (
	// wordPattern matches a string, a method such as .Cool, or else a word, which is its group, with any bracket after it.
	wordPattern = regexp.MustCompile(`"[^"]*"|'[^']*'|\.\s*\pL+|([\pL_][\pL\d_]*)\(?`)
	// ofValues matches the words that a bracket may follow in the notation of values, and a board that lacks its quotes.
	ofValues = regexp.MustCompile(`(?i)(tiny|miny|uptimal)$|^[abv\d]+$`)
)

// InLanguage reports whether an expression names a function or a definition, as none in the notation of values does.
func InLanguage(expression string, definitions map[string]string) bool {
	names := append(eval.Functions.Names(), "let", "starts_with", "ends_with")
	for key := range definitions {
		name, _, _ := strings.Cut(key, "(")
		names = append(names, strings.ToLower(strings.TrimSpace(name)))
	}
	return slices.ContainsFunc(wordPattern.FindAllStringSubmatch(usertext.Plain(expression), -1), func(match []string) bool {
		word := match[1]
		isCalled := word != "" && word != match[0] && !ofValues.MatchString(word)
		return isCalled || word != "" && slices.Contains(names, strings.ToLower(word))
	})
}

// Evaluate evaluates an expression of the conjecture language that has no variables. An error that is the fault
// of the text is a [*syntax.Error].
func (a *Analyser) Evaluate(ctx context.Context, expression string, definitions map[string]string) (*Evaluation, error) {
	program, n, fault := a.compile(expression, definitions)
	if fault != nil {
		return nil, fault
	}
	return withRetry(a, func() (_ *Evaluation, err error) {
		defer cgt.Catch(&err)
		share := a.Memory / 8 * 3 // as much again is the store's
		source := eval.NewSource(ctx, cmp.Or[retro.Tables](a.tables, retro.NewMemoryTables(a.store)), share/2, share, 1)
		source.SetEffort(min(a.Effort, lang.FullEffort))
		m := eval.NewMachine(ctx, program, source)
		result, undecided := m.Evaluate(n)
		if err := cmp.Or(m.Err(), undecided); errors.Is(err, eval.ErrBudget) {
			return nil, fmt.Errorf("%w; allow more with --memory", guard.ErrBudget)
		} else if err != nil {
			return nil, err
		}
		e := &Evaluation{Expression: expression, Type: n.Narrowest().String()}
		switch result := result.(type) {
		case cgt.Game:
			e.Calculation = &Calculation{Expression: expression}
			err = a.inquire(ctx).complete(e.Calculation, result)
			e.Result = e.Value.Value
			return e, err
		case bool:
			e.Holds = &result
		}
		e.Result = plain(m.Store(), result)
		return e, nil
	})
}

func (a *Analyser) compile(expression string, definitions map[string]string) (*typed.Program, *typed.Node, *syntax.Error) {
	program, fault := typed.NewProgram(eval.Functions, a.Rules, definitions)
	if fault != nil {
		return nil, nil, fault
	}
	n, fault := program.Check(syntax.Source{Field: "expression", Text: expression}, typed.Results...)
	if fault != nil {
		return nil, nil, fault
	}
	for _, name := range []string{"x", "y", "n"} {
		if program.Uses(name) {
			return nil, nil, syntax.FieldError("expression", "it uses %s, which has a value only in check and tabulate; "+
				"write a board in quotes, or a number, in its place", name)
		}
	}
	return program, n, program.CheckGaps(typed.Layout{}, typed.Layout{}, n)
}

// plain returns a result as JSON is to have it.
func plain(store *cgt.Store, result any) any {
	switch result := result.(type) {
	case bool, int64:
		return result
	case cgt.Game:
		return store.String(result)
	case packed.Board:
		return result.Recut().String()
	case retro.Outcome:
		return result.String()
	}
	list := []any{}
	for _, element := range reflect.ValueOf(result).Seq2() {
		list = append(list, plain(store, element.Interface()))
	}
	return list
}
