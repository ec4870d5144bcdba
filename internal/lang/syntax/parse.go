package syntax

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser"
	"github.com/expr-lang/expr/parser/lexer"

	"negative/internal/usertext"
)

// The limits on one expression.
const (
	MaxLength = 10_000 // characters
	MaxNodes  = 5_000
)

// Parse reads an expression. Numbers tells a comment from a divisor, and may be nil.
func Parse(source string, numbers Numbers) (*Node, *Error) {
	if utf8.RuneCountInString(source) > MaxLength {
		return nil, Errorf(MaxLength, "the expression is longer than the limit of %s characters", usertext.Count(MaxLength))
	}
	if strings.TrimSpace(usertext.Plain(source)) == "" {
		return nil, Errorf(0, "the expression is empty")
	}
	text, tokens, fault := prepare(hideBackslashes(symbols.Replace(usertext.Plain(source))))
	if fault == nil && numbers != nil {
		fault = floorDivision(text, tokens, numbers)
	}
	if fault != nil {
		return nil, fault
	}
	disguised, comparisons := chain(text, tokens)
	tree, err := parser.Parse(string(disguised))
	if err != nil {
		return nil, parseError(err, text)
	}
	c := converter{comparisons: comparisons}
	root := c.convert(tree.Node)
	return root, c.fault
}

// symbols keeps one character for one, so that places keep their meaning.
var symbols = strings.NewReplacer("\ufeff", " ", "\u00d7", "*")

// element is how [Element] is shown to the parser, which allows # only within its own functions.
const element = "$"

// spellings gives the one name of an operator that has several.
var spellings = map[string]string{
	"and": "&&", "or": "||", "not": "!", "startswith": "startsWith", "endswith": "endsWith",
	"starts_with": "startsWith", "ends_with": "endsWith", element: Element,
}

var (
	patternWords = []string{"contains", "matches", "startsWith", "endsWith"}
	keywords     = []string{"and", "or", "not", "in", "let", "if", "else", "true", "false"}
	slips        = map[string]string{"|": "||", "&": "&&", "=": "=="}
)

// prepare rewrites some tokens in place for the parser, and catches the slips that it would misread.
func prepare(source string) ([]rune, []lexer.Token, *Error) {
	text := []rune(source)
	tokens, err := lexer.Lex(file.NewSource(source))
	if err != nil {
		return nil, nil, parseError(err, text)
	}
	for i := range tokens {
		tokens[i] = asKeyword(tokens[i])
	}
	for i, token := range tokens {
		write := func(word string) { copy(text[token.From:], []rune(word)) }
		afterOperand := i > 0 && endsOperand(tokens[i-1])
		switch {
		case token.Is(lexer.Operator, "not") && !afterOperand && looseNot(tokens[i+1:]):
			return nil, nil, Errorf(token.From, "not binds tightly, so put what it applies to in brackets: not (a in b)")
		case (token.Is(lexer.Operator) || token.Is(lexer.Identifier)) && slices.Contains(keywords, token.Value):
			write(token.Value)
		case token.Is(lexer.Operator, Element):
			write(element)
		case token.Is(lexer.Operator, patternWords...) && !afterOperand && !negatesOperator(tokens[:i]):
			write(strings.ToUpper(token.Value)) // contains(x, "A") is then an ordinary call
		case token.Is(lexer.Operator, "=") && i >= 2 && tokens[i-2].Is(lexer.Operator, "let"):
		case token.Is(lexer.Operator, "=") && i+1 < len(tokens) && tokens[i+1].Is(lexer.Operator, ">"):
			return nil, nil, Errorf(token.From, "there is no operator =>; write implies(a, b)")
		case token.Is(lexer.Bracket, "[") && afterOperand && holdsComma(tokens[i+1:]):
			return nil, nil, Errorf(token.From, "an index is one integer; write at(b, row, column) for a square, and crop(b, row, column, height, width) for a rectangle")
		case token.Is(lexer.Operator) && slips[token.Value] != "":
			fault := Errorf(token.From, "there is no operator %s; did you mean %s?", token.Value, slips[token.Value])
			fault.Nearest = slips[token.Value]
			return nil, nil, fault
		}
	}
	return text, tokens, nil
}

// asKeyword returns a keyword in any letter case as the lexer gives it in lower case.
func asKeyword(token lexer.Token) lexer.Token {
	if word := strings.ToLower(token.Value); token.Is(lexer.Identifier) && slices.Contains(keywords, word) {
		if token.Value = word; word != "true" && word != "false" {
			token.Kind = lexer.Operator
		}
	}
	return token
}

// endsOperand reports whether an operator can follow a token.
func endsOperand(token lexer.Token) bool {
	return token.Is(lexer.Identifier) || token.Is(lexer.Number) || token.Is(lexer.String) ||
		token.Is(lexer.Bracket, ")", "]", "}") || token.Is(lexer.Operator, Element)
}

// holdsComma reports whether a comma stands directly within the bracket that the tokens follow.
func holdsComma(tokens []lexer.Token) bool {
	for i, depth := 0, 0; i < len(tokens) && depth >= 0; i++ {
		switch token := tokens[i]; {
		case token.Is(lexer.Bracket, "(", "[", "{"):
			depth++
		case token.Is(lexer.Bracket):
			depth--
		case token.Is(lexer.Operator, ",") && depth == 0:
			return true
		}
	}
	return false
}

// negatesOperator reports whether the tokens end in the "not" of "x not contains y".
func negatesOperator(tokens []lexer.Token) bool {
	n := len(tokens)
	return n >= 2 && tokens[n-1].Is(lexer.Operator, "not") && endsOperand(tokens[n-2])
}

// parseError words the parser's errors for people who have not seen its tokens.
func parseError(err error, text []rune) *Error {
	var e *file.Error
	if !errors.As(err, &e) {
		return Errorf(0, "%v", err)
	}
	from := min(max(e.From, 0), len(text))
	switch {
	case strings.HasSuffix(e.Message, "token EOF") || strings.HasSuffix(e.Message, "end of expression"):
		return Errorf(len([]rune(strings.TrimSpace("."+string(text))))-1, "the expression ends too soon: an operand or a closing bracket is missing")
	case strings.HasPrefix(e.Message, "unexpected token"):
		word := string(text[from:min(max(e.To, from), len(text))])
		if strings.HasPrefix(word, element) {
			return Errorf(from, "unexpected #; it is an element of a list, and a comment starts with //")
		}
		return Errorf(from, "unexpected %s", usertext.Clip(strings.ReplaceAll(word, element, Element)))
	case strings.HasSuffix(e.Message, fmt.Sprintf("%U", []rune(hiddenBackslash)[0])):
		return Errorf(from, `unexpected \`)
	case strings.HasPrefix(e.Message, "literal not terminated"):
		return Errorf(from, "the string has no closing quote")
	}
	return Errorf(from, "%s", usertext.Clip(strings.TrimPrefix(e.Message, "compilation failed: ")))
}

// A converter turns the parser's tree into ours, and remembers its first fault.
type converter struct {
	comparisons map[int]string // the true operator at each place where it is disguised
	nodes       int
	fault       *Error
}

func (c *converter) convert(from ast.Node) *Node {
	at := from.Location().From
	node := func(kind Kind, text string, args ...ast.Node) *Node {
		n := &Node{Kind: kind, Text: text, At: at}
		if kind != Quoted {
			n.Text = strings.ToLower(text)
			n.Text = cmp.Or(spellings[n.Text], n.Text)
		}
		for _, arg := range args {
			if arg == nil {
				n.Args = append(n.Args, &Node{Kind: Number, At: at})
			} else if c.fault == nil {
				n.Args = append(n.Args, c.convert(arg))
			}
		}
		return n
	}
	if c.nodes++; c.nodes > MaxNodes {
		c.fault = Errorf(at, "the expression has more than the limit of %s parts", usertext.Count(MaxNodes))
		return nil
	}
	switch n := from.(type) {
	case *ast.IdentifierNode:
		return node(Name, n.Value)
	case *ast.BoolNode:
		return node(Truth, strconv.FormatBool(n.Value))
	case *ast.IntegerNode:
		return node(Number, strconv.Itoa(n.Value))
	case *ast.FloatNode:
		return node(Number, strconv.FormatFloat(n.Value, 'f', -1, 64))
	case *ast.StringNode:
		return node(Quoted, strings.ReplaceAll(n.Value, hiddenBackslash, `\`))
	case *ast.ArrayNode:
		return node(List, "", n.Nodes...)
	case *ast.UnaryNode:
		return node(Call, n.Operator, n.Node)
	case *ast.BinaryNode:
		operator := n.Operator
		if operator == chained {
			operator = cmp.Or(c.comparisons[at], operator)
		}
		if operator == notIn {
			return &Node{Kind: Call, Text: "!", At: at, Args: []*Node{node(Call, "in", n.Left, n.Right)}}
		}
		call := node(Call, operator, n.Left, n.Right)
		if c.fault == nil && isChain(n) && slices.Contains([]string{"==", "!="}, call.Args[1].Text) {
			last := *call.Args[1]
			last.Args, call.Unchained = []*Node{call.Args[0], last.Args[1]}, &last
		}
		return call
	case *ast.ConditionalNode:
		at = n.Exp1.Location().From
		return node(Call, Choice, n.Cond, n.Exp1, n.Exp2)
	case *ast.SliceNode:
		if n.To == nil {
			return node(Call, Slice, n.Node, n.From)
		}
		return node(Call, Slice, n.Node, n.From, n.To)
	case *ast.MemberNode:
		if _, named := n.Property.(*ast.StringNode); !named {
			return node(Call, Index, n.Node, n.Property)
		}
	case *ast.BuiltinNode:
		return node(Call, n.Name, n.Arguments...)
	case *ast.CallNode:
		if callee, ok := n.Callee.(*ast.IdentifierNode); ok {
			return node(Call, callee.Value, n.Arguments...)
		}
	case *ast.PredicateNode:
		return c.convert(n.Node)
	case *ast.VariableDeclaratorNode:
		return node(Let, n.Name, n.Value, n.Expr)
	}
	c.fault = Errorf(at, "this is not part of the conjecture language; write a call as f(x), and a board in quotes")
	return nil
}
