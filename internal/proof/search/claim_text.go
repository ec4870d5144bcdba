package search

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"negative/internal/lang"
	"negative/internal/lists"
	"negative/internal/proof/infer"
	"negative/retro"
)

// This file states a claim for people, from the tree that the trusted code reads, and sets its proof between that and the end.

// A phraser writes the parts of a claim whose proof is under some rules.
type phraser struct {
	lang.Formula
	rules retro.Rules
}

// told returns the attempt with its whole text: the theorem, the notation, the lemmas and the theorem's proof.
func (a Attempt) told(f lang.Formula) Attempt {
	if a.Reason != "" {
		return a
	}
	theorem := Passage{Heading: "Theorem", States: phraser{Formula: f, rules: a.rules}.theorem() + a.inSymbols}
	proof := Passage{Heading: ProofHeading, Steps: a.argument.Steps}
	body := slices.Concat([]Passage{theorem}, a.Passages, []Passage{proof})
	a.Passages = slices.Insert(body, 1, notation(a.rules, body, a.values))
	return a
}

// notation explains the signs that some passages use, and gives the values that they take as known.
func notation(rules retro.Rules, passages []Passage, values []string) Passage {
	p := Passage{Heading: "Notation", States: "A board, such as a strip or a sum of strips, stands for its value, with Alice as Left. " +
		"A dot joins two strips end to end, and a plus sign is the sum of games. A strip has the value of its mirror image, and "}
	if rules.Impartial() {
		p.States += "is its own negative, since both players take $B$s."
	} else {
		p.States += "swapping its colours negates it. In the negative of a strip the players change roles, so Alice takes the $B$s."
	}
	text := fmt.Sprint(slices.DeleteFunc(slices.Clone(passages), func(p Passage) bool { return p.Background }))
	text = strings.ReplaceAll(text, "B]", "A]")
	for _, sign := range []struct{ mark, meaning string }{
		{"⧐", "$G ≥ H$ says that Alice wins $G − H$ moving second, and $G ⧐ H$ that she wins it moving first, which is to deny $H ≥ G$. " +
			"A sum of inequalities $≥$, with one $⧐$, is $⧐$."},
		{"mirrored", "A result is mirrored by writing each of its strips from right to left."},
		{"with colours swapped", "Swapping the colours in a result negates every strip, and so reverses the inequality: " +
			"the swapped strips change sides, and any constant stays."},
		{"A]", "Brackets mark the square that is taken."},
		{"swap(", "The function $swap$ changes the colour of every square."},
		{"reverse(", "The function $reverse$ turns a board round."},
		{"ring(", "The function $ring$ joins the two ends of a strip."},
		{"stack(", "The function $stack$ sets each row on the next, so that they touch."},
		{"tile(", "The function $tile$ joins copies of a board: so many down, and so many across."},
		{"∅", "$∅$ is the empty board."},
	} {
		if strings.Contains(text, sign.mark) {
			p.runOn(0, "%s", sign.meaning)
		}
	}
	if values != nil {
		p.runOn(0, "These values are worked out from the rules, and used without comment: %s.", strings.Join(values, ", "))
	}
	return p
}

func (w phraser) theorem() string {
	var each []string
	for _, name := range w.Variables {
		if name == "n" {
			each = append(each, fmt.Sprintf("every integer $n ≥ %s$", inFormula.Replace(fmt.Sprint(w.NFrom))))
		} else {
			each = append(each, fmt.Sprintf("every non-empty strip $%s$", name))
		}
	}
	text := fmt.Sprintf("Under %s rules, ", w.rules)
	if each != nil {
		text += "for " + strings.Join(each, " and ") + ": "
	}
	if w.Given != nil {
		text += "if " + w.condition(w.Given) + ", then "
	}
	return text + w.condition(w.Claim) + "."
}

var outcomeWords = map[string]string{
	"L": "Alice wins $%s$ whoever starts", "R": "Bob wins $%s$ whoever starts",
	"N": "the first player wins $%s$", "P": "the second player wins $%s$",
}

// condition writes a condition in words, with formulas between dollar signs.
func (w phraser) condition(t *lang.Tree) string {
	part := func(i int) string {
		arg := t.Args[i]
		isCompound := arg.Name != "!" && slices.ContainsFunc(arg.Args, isCondition)
		if isCompound && (arg.Name != t.Name || t.Name != "&&" && t.Name != "||") {
			return "(" + w.condition(arg) + ")"
		}
		return w.condition(arg)
	}
	formula := func(i int) string { return w.formula(t.Args[i]) }
	switch {
	case t.Name == "&&":
		return part(0) + " and " + part(1)
	case t.Name == "||":
		return part(0) + " or " + part(1)
	case t.Name == "!":
		return "(it is false that " + part(0) + ")"
	case t.Name == "implies":
		return "if " + part(0) + " then " + part(1)
	case t.Name == "?:":
		return "if " + part(0) + " then " + part(1) + ", and otherwise " + part(2)
	case t.Name == "==" && isCondition(t.Args[0]):
		return part(0) + " exactly when " + part(1)
	case t.Name == "==" && t.Args[0].Type == "board":
		return fmt.Sprintf("$%s$ has the same squares as $%s$", formula(0), formula(1))
	case t.Name == "==" && t.Args[0].Name == "outcome" && t.Args[1].Name == "" && w.otherRules(t.Args[0]) == "":
		return fmt.Sprintf(outcomeWords[fmt.Sprint(t.Args[1].Constant)], w.formula(t.Args[0].Args[0]))
	case t.Name == "startsWith":
		return fmt.Sprintf("$%s$ begins with $%s$", formula(0), formula(1))
	case t.Name == "endsWith":
		return fmt.Sprintf("$%s$ ends in $%s$", formula(0), formula(1))
	case (t.Name == "wins_first" || t.Name == "wins_second") && w.otherRules(t) == "":
		return fmt.Sprintf("Alice wins $%s$ moving %s", formula(0), strings.TrimPrefix(t.Name, "wins_"))
	case t == w.Claim && t.Name == "all" && strings.HasSuffix(t.Args[0].Name, "options") && w.otherRules(t.Args[0]) == "":
		who := "Alice"
		if t.Args[0].Name == "bob_options" {
			who = "Bob"
		}
		return fmt.Sprintf("for every board $z$ that %s can leave by one move in $%s$, %s", who, w.formula(t.Args[0].Args[0]), part(1))
	}
	return "$" + w.formula(t) + "$"
}

func isCondition(t *lang.Tree) bool { return t.Type == "condition" }

// otherRules returns the rules under which a call solves its board, unless they are those of the proof.
func (w phraser) otherRules(call *lang.Tree) string {
	for _, arg := range call.Args {
		if written, isRules := arg.Constant.(retro.Rules); isRules && infer.RulesAsked(call.Name, written) != w.rules {
			return written.String()
		}
	}
	return ""
}

// The operators that a formula writes between their operands, with how tightly each binds.
var operators = map[string]struct {
	sign  string
	binds int
}{
	"==": {" = ", 1}, "!=": {" ≠ ", 1}, "<": {" < ", 1}, "<=": {" ≤ ", 1}, ">": {" > ", 1}, ">=": {" ≥ ", 1}, "in": {" ∈ ", 1},
	"+": {" + ", 2}, "-": {" − ", 2}, "*": {" × ", 3}, "/": {" / ", 3}, "concat": {"·", 4},
}

// formula writes an expression in symbols. A board stands for its value.
func (w phraser) formula(t *lang.Tree) string {
	t = w.unwrapped(t)
	var args []string
	operator, isOperator := operators[t.Name]
	for i, arg := range t.Args {
		if arg.Type == "rules" || t.Name == "concat" && arg.Name == "" && constantText(arg) == "∅" {
			continue
		}
		text := w.formula(arg)
		inner, isInner := operators[w.unwrapped(arg).Name]
		readsLeftFirst := i == 0 && len(t.Args) > 1 && operator.binds > 1 || t.Name == "concat"
		if isOperator && isInner && (inner.binds < operator.binds || inner.binds == operator.binds && !readsLeftFirst) {
			text = "(" + text + ")"
		}
		args = append(args, text)
	}
	if other := w.otherRules(t); other != "" {
		args = append(args, other)
	}
	switch {
	case t.Name == "":
		return constantText(t)
	case t.Name == "#":
		return "z"
	case len(t.Args) == 0 && t.Name != "list":
		return t.Name
	case t.Name == "*" && t.Args[0].Name == "" && args[1] == "n":
		return args[0] + "n"
	case isOperator && len(args) == 1 && t.Name != "concat":
		return strings.TrimSpace(operator.sign) + args[0]
	case isOperator:
		return strings.Join(args, operator.sign)
	case t.Name == "repeat":
		return power(args[0], args[1])
	case t.Name == "list":
		return "[" + strings.Join(args, ", ") + "]"
	case t.Name == "[]" || t.Name == "[:]":
		bounds := args[1]
		if t.Name == "[:]" {
			bounds += ":" + strings.Join(args[2:], "")
		}
		return bracketed(args[0]) + "[" + bounds + "]"
	}
	return asFunction.Replace(t.Name) + "(" + strings.Join(args, ", ") + ")"
}

var asFunction = strings.NewReplacer("%", "mod", "?:", "if", "&&", "and", "||", "or", "!", "not")

// unwrapped passes over the call that takes the value of a board or of an integer.
func (w phraser) unwrapped(t *lang.Tree) *lang.Tree {
	for t.Name == "value" && w.otherRules(t) == "" {
		t = t.Args[0]
	}
	return t
}

func constantText(t *lang.Tree) string {
	switch b, isBoard := t.Constant.(retro.Board); {
	case isBoard && b.Squares() == 0:
		return "∅"
	case isBoard && strings.Trim(b.String(), "AB-") == "" && strings.Contains(b.String(), "-"):
		return "(" + strings.Join(strings.FieldsFunc(b.String(), func(r rune) bool { return r == '-' }), " + ") + ")"
	case t.Type == "value" || t.Type == "integer":
		return inFormula.Replace(fmt.Sprint(t.Constant))
	}
	return strings.ReplaceAll(cmp.Or(strings.Trim(t.Text, `"`), fmt.Sprint(t.Constant)), "$", `\x24`) // which would end the formula
}

// power writes some copies of a strip.
func power(unit, count string) string {
	if strings.Trim(count, "0123456789") != "" {
		count = bracketed(count)
	}
	if unit != "A" && unit != "B" {
		unit = "(" + unit + ")"
	}
	return unit + "^" + count
}

func nPlus(more int) string { return "n" + inFormula.Replace(Plus(fmt.Sprint(more))) }

func bracketed(text string) string {
	if len(text) == 1 {
		return text
	}
	return "(" + text + ")"
}

// formulas puts each text between dollar signs, and lists them with a word before the last.
func formulas(texts []string, last string) string {
	return inWords(lists.Map(texts, func(text string) string { return "$" + text + "$" }), last)
}

func inWords(texts []string, last string) string {
	if n := len(texts) - 1; n > 0 {
		return strings.Join(texts[:n], ", ") + " " + last + " " + texts[n]
	}
	return strings.Join(texts, "")
}
