package lang

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"negative/internal/lang/syntax"
	"negative/internal/lists"
	"negative/internal/oracle"
	"negative/internal/symmetry"
	"negative/internal/testkit"
	"negative/retro"
	"negative/retro/cgt"
)

// plain evaluates the text of an expression by walking its tree, straight from the manual and the
// rules. It shares only the parser with the compiled evaluator. A result is a bool, an int, a
// retro.Board, a retro.Outcome, a cgt.Game, a string or a list, or else nil if it is undefined.
type plain struct {
	rules   retro.Rules
	store   *cgt.Store
	solvers map[retro.Rules]*oracle.Minimax
	values  map[retro.Board]cgt.Game
	nimbers map[retro.Board]int
}

func newPlain() *plain {
	p := &plain{store: cgt.NewStore(0), solvers: map[retro.Rules]*oracle.Minimax{}, values: map[retro.Board]cgt.Game{}, nimbers: map[retro.Board]int{}}
	for _, rules := range retro.AllRules() {
		p.solvers[rules] = oracle.NewMinimax(rules)
	}
	return p
}

type names map[string]any

func (s names) with(name string, value any) names {
	s = maps.Clone(s)
	s[name] = value
	return s
}

func (p *plain) eval(n *syntax.Node, s names) any {
	switch n.Kind {
	case syntax.Name:
		return s[n.Text]
	case syntax.Truth:
		return n.Text == "true"
	case syntax.Number:
		if n.Text == "" {
			return "open"
		}
		return testkit.Must(strconv.Atoi(n.Text))
	case syntax.Quoted:
		return n.Text
	case syntax.Let:
		return p.eval(n.Args[1], s.with(n.Text, p.eval(n.Args[0], s)))
	}
	if n.Text == "wins_first_by" || n.Text == "wins_second_by" {
		return p.winsBy(n, s)
	}
	if n.Text == "colour" {
		return p.colour(n, s)
	}
	args := []any{}
	for i, arg := range n.Args {
		if i == 1 && !slices.Contains([]string{syntax.Index, "==", "!=", "concat", "game"}, n.Text) && n.Kind == syntax.Call {
			if list, ok := args[0].([]any); ok {
				return p.each(n.Text, list, arg, s)
			} else if args[0] == nil && arg.Uses(syntax.Element) && !slices.Contains([]string{"&&", "||", "implies"}, n.Text) {
				return nil
			}
		}
		args = append(args, p.eval(arg, s))
	}
	switch {
	case n.Text == "&&":
		return kleene(args, false)
	case n.Text == "||":
		return kleene(args, true)
	case n.Text == "implies":
		return kleene([]any{negate(args[0]), args[1]}, true)
	case n.Text == syntax.Choice && args[0] != nil:
		return map[any]any{true: args[1], false: args[2]}[args[0]]
	case slices.ContainsFunc(args, func(arg any) bool { return arg == nil }):
		return nil
	case n.Kind == syntax.List:
		return args
	}
	return p.call(n.Text, args)
}

func kleene(truths []any, decisive bool) any {
	switch {
	case slices.Contains(truths, any(decisive)):
		return decisive
	case slices.Contains(truths, nil):
		return nil
	}
	return !decisive
}

func negate(truth any) any { return map[any]any{true: false, false: true}[truth] }

func (p *plain) each(name string, list []any, body *syntax.Node, s names) any {
	results := []any{}
	for _, element := range list {
		results = append(results, p.eval(body, s.with(syntax.Element, element)))
	}
	switch {
	case name == "all":
		return kleene(results, false)
	case name == "any":
		return kleene(results, true)
	case name == "none":
		return negate(kleene(results, true))
	case slices.Contains(results, nil):
		return nil
	case name == "map":
		return results
	case name == "graph":
		return ofNeighbours(list, results)
	case name == "flat_map":
		return p.call("concat", append([]any{[]any{}}, results...))
	case slices.Contains([]string{"sum", "max", "min", "xor", "mex"}, name):
		return p.call(name, []any{results})
	}
	kept := []any{}
	for i, result := range results {
		beats := func(other any) bool {
			return p.call(map[string]string{"best": ">", "worst": "<"}[name], []any{other, result}) == true
		}
		if result == true || result != false && !slices.ContainsFunc(results, beats) {
			kept = append(kept, list[i])
		}
	}
	if name == "count" {
		return len(kept)
	}
	return kept
}

func (p *plain) call(name string, args []any) any {
	last := args[len(args)-1]
	switch first := args[0].(type) {
	case []any:
		if slices.Contains([]string{"==", "!=", "concat", "game"}, name) {
			return p.onLists(name, args)
		}
		return p.onList(name, first, last)
	case bool:
		return map[string]any{"!": !first, "==": first == last, "!=": first != last}[name]
	case retro.Outcome:
		if list, ok := last.([]any); ok {
			return slices.Contains(list, any(first.String()))
		}
		return (first == last || first.String() == last) == (name == "==")
	case int:
		if slices.Contains([]string{"path", "cycle", "complete", "biclique", "hypercube"}, name) {
			return namedGraph(name, first, last.(int))
		}
		if second, ok := last.(int); ok && name != "/" && name != "nimber" {
			return onIntegers(name, first, second, len(args))
		}
		return p.onValues(name, args)
	case cgt.Game:
		return p.onValues(name, args)
	case string:
		if name == "game" {
			return p.store.MustParse(first)
		}
	}
	return p.onBoard(name, asBoard(args[0]), args)
}

func asBoard(arg any) retro.Board {
	if text, ok := arg.(string); ok {
		return retro.MustParseBoard(text + "-"[min(len(text), 1):]).Trim()
	}
	return arg.(retro.Board)
}

func (p *plain) onList(name string, list []any, last any) any {
	switch {
	case name == "len":
		return len(list)
	case name == "stack" || name == "beside":
		return joined(name, list)
	case name == syntax.Index:
		return element(list, last.(int))
	case name == "sorted":
		return append([]any{}, slices.SortedFunc(slices.Values(list), func(a, b any) int { return a.(int) - b.(int) })...)
	case name == "mex":
		return slices.IndexFunc(upTo(len(list)+1), func(i any) bool { return !slices.Contains(list, i) })
	case len(list) == 0 && name != "sum" && name != "xor":
		return nil
	}
	var result any = 0
	for i, term := range list {
		if i == 0 {
			result = term
		} else {
			result = p.call(strings.Replace(name, "sum", "+", 1), []any{result, term})
		}
	}
	return result
}

func (p *plain) onLists(name string, args []any) any {
	first, last := args[0].([]any), args[len(args)-1].([]any)
	switch name {
	case "concat":
		all := []any{}
		for _, list := range args {
			all = append(all, list.([]any)...)
		}
		return all
	case "game":
		return p.store.FromOptions(lists.Map(first, p.asValue), lists.Map(last, p.asValue))
	case "!=":
		return negate(p.onLists("==", args))
	}
	equal := []any{len(first) == len(last)}
	for i := range min(len(first), len(last)) {
		equal = append(equal, p.call("==", []any{first[i], last[i]}))
	}
	return kleene(equal, false)
}

func element(list []any, i int) any {
	if i < -len(list) || i >= len(list) {
		return nil
	}
	return list[(i+len(list))%len(list)]
}

func onIntegers(name string, a, b, count int) any {
	switch {
	case count == 1:
		return map[string]any{"-": -a, "abs": max(a, -a)}[name]
	case (name == "%" || name == "div") && b == 0:
		return nil
	case name == "%" || name == "div":
		r := (a%b + max(b, -b)) % b
		return map[string]any{"%": r, "div": (a - r) / b}[name]
	case name == "..":
		list := []any{}
		for i := a; i <= b; i++ {
			list = append(list, i)
		}
		return list
	}
	return map[string]any{
		"+": a + b, "-": a - b, "*": a * b, "xor": a ^ b, "max": max(a, b), "min": min(a, b),
		"<": a < b, "<=": a <= b, ">": a > b, ">=": a >= b, "==": a == b, "!=": a != b,
	}[name]
}

func (p *plain) asValue(arg any) cgt.Game {
	if n, ok := arg.(int); ok {
		return p.store.Integer(int64(n))
	}
	return arg.(cgt.Game)
}

func (p *plain) onValues(name string, args []any) any {
	s, g, h := p.store, p.asValue(args[0]), p.asValue(args[len(args)-1])
	left, right := s.Stops(g)
	switch name {
	case "+":
		return s.Add(g, h)
	case "-":
		if len(args) == 1 {
			return s.Neg(g)
		}
		return s.Add(g, s.Neg(h))
	case "*":
		var sum cgt.Game
		for range args[0].(int) {
			sum = s.Add(sum, h)
		}
		return sum
	case "/":
		return s.Number(left.Half()) // of an integer by 2
	case "abs":
		return s.Number(slices.MaxFunc([]cgt.Dyadic{left, left.Neg()}, cgt.Dyadic.Cmp))
	case "max", "min":
		other, _ := s.Stops(h)
		if (left.Cmp(other) > 0) == (name == "max") {
			return g
		}
		return h
	case "temperature":
		return s.Number(s.Temperature(g))
	case "mean":
		return s.Number(s.Mean(g))
	case "left_options", "right_options", "is_switch", "is_all_small", "denominator":
		return p.onForm(name, g)
	}
	_, number := s.AsNumber(g)
	below, above := s.LessEq(g, h), s.LessEq(h, g)
	return map[string]any{
		"left_stop": s.Number(left), "right_stop": s.Number(right), "is_number": number,
		"==": g == h, "!=": g != h, "<=": below, ">=": above, "<": below && !above, ">": above && !below, "confused": !below && !above,
	}[name]
}

func (p *plain) onBoard(name string, b retro.Board, args []any) any {
	rules, last := p.rules, args[len(args)-1]
	if text, ok := last.(string); ok && (strings.Contains(text, "part") || text == "button") {
		rules = testkit.Must(retro.ParseRules(text))
	}
	switch name {
	case "outcome":
		return p.solvers[rules].Outcome(b)
	case "wins_first":
		return p.solvers[rules].WinsFirst(b, retro.Alice)
	case "wins_second":
		return !p.solvers[rules].WinsFirst(b, retro.Bob)
	case "remoteness":
		return p.solvers[rules].Remoteness(b, retro.Alice)
	case "place":
		return p.solvers[rules].Place(b)
	case "bidding":
		return p.store.Number(p.solvers[rules].Bidding(b))
	case "value":
		if rules.Impartial() {
			return p.store.Nimber(p.grundy(b))
		}
		return p.value(b)
	case "grundy":
		return p.grundy(b)
	case "presses", "white_presses":
		return fewestPresses(b, name == "white_presses")
	case "solvable":
		return fewestPresses(b, false) != nil
	case "options":
		return boxed(options(b, rules, retro.Alice))
	case "bob_options":
		return boxed(options(b, rules, retro.Bob))
	case "reachable", "turns":
		return boxed(reachable(b, rules, name == "turns"))
	case "number":
		if b.Squares() > retro.MaxNumbered {
			return nil
		}
		return int(b.Number())
	case "grade":
		return grade(b)
	case "at", "take", "neighbours":
		return atCell(name, recut(b), args[1:])
	case "degree":
		if around, ok := atCell("neighbours", recut(b), args[1:]).([]any); ok {
			return len(around)
		}
		return nil
	case "flip", "remove":
		return edited(name, recut(b), args[1:])
	case "graph", "complement", "add_edge", "remove_edge", "join", "product":
		return rewired(name, recut(b), args[1:])
	case "distance", "diameter", "girth":
		return measured(name, recut(b), args[1:])
	case "isomorphic":
		return mapsOnto(b, asBoard(last), nil)
	case "colourings":
		return lists.Map(upTo(1<<b.Squares()), func(number any) any { return recut(b).Shape().Board(uint64(number.(int))) })
	case "edges", "degrees", "cells", "occupied", "is_bipartite":
		return ofGraph(name, recut(b))
	case "stack", "beside":
		return joined(name, args)
	case "tile", "transpose", "crop", "ring", "torus", "cylinder", "king":
		return inPlane(name, b, args)
	case "components":
		if strings.Contains(b.String(), "-") && !strings.Contains(b.String(), "ring") {
			b = recut(b)
		}
		return boxed(b.Components())
	case "rows", "columns":
		return linesOf(recut(b), name == "columns")
	case "count", "contains":
		return occurrences(name, b, asBoard(last))
	case "==":
		return equalBoards(b, asBoard(last))
	case "!=":
		return negate(equalBoards(b, asBoard(last)))
	case "in":
		var equal []any
		for _, other := range last.([]any) {
			equal = append(equal, equalBoards(b, asBoard(other)))
		}
		return kleene(equal, true)
	case "+":
		return retro.Sum(b, asBoard(last))
	case "matches":
		if strings.Contains(b.String(), "graph") {
			return nil
		}
		return matchesAtSomeCut(b, regexp.MustCompile(last.(string)))
	}
	if result, ok := map[string]any{
		"squares": b.Squares(), "height": b.Height(), "width": b.Width(), "lowest": symmetry.Lowest(b),
		"reverse": b.Reverse(), "swap": b.Swap(),
	}[name]; ok {
		return result
	}
	return onText(name, recut(b), args)
}

// onText does what is easiest on a board's notation.
func onText(name string, b retro.Board, args []any) any {
	text, last := strings.Trim(b.String(), "-"), args[len(args)-1]
	if strings.ContainsAny(text, "/:") {
		return nil
	}
	switch name {
	case "concat":
		for _, arg := range args[1:] {
			text += strings.Trim(asBoard(arg).String(), "-")
			if asBoard(arg).Height() > 1 || strings.Contains(text, ":") {
				return nil
			}
		}
		return asBoard(text)
	case "repeat":
		if last.(int) < 0 {
			return nil
		}
		return asBoard(strings.Repeat(text, last.(int)))
	case "startsWith", "endsWith":
		return fitsAtEnd(text, asBoard(last), name == "endsWith")
	case syntax.Index:
		if cell := element(boxed(strings.Split(text, "")), last.(int)); cell != nil {
			return asBoard(cell)
		}
		return nil
	}
	ends := [2]int{0, len(text)}
	for i, arg := range args[1:] {
		if end, given := arg.(int); given && end < 0 {
			ends[i] = max(len(text)+end, 0)
		} else if given {
			ends[i] = min(end, len(text))
		}
	}
	return asBoard(text[ends[0]:max(ends[0], ends[1])])
}

func boxed[T any](list []T) []any {
	boxes := []any{}
	for _, element := range list {
		boxes = append(boxes, element)
	}
	return boxes
}

func options(b retro.Board, rules retro.Rules, player retro.Player) (left []retro.Board) {
	b = recut(b)
	for _, square := range b.Moves(rules, player) {
		left = append(left, recut(b.Take(square).Trim()))
	}
	return left
}

// reachable lists positions in no particular order.
func reachable(start retro.Board, rules retro.Rules, alternate bool) (list []retro.Board) {
	seen := [2]map[retro.Board]bool{{}, {}}
	var visit func(retro.Board, retro.Player)
	visit = func(b retro.Board, mover retro.Player) {
		if seen[mover][recut(b)] {
			return
		}
		if seen[mover][recut(b)] = true; mover == retro.Alice {
			list = append(list, b)
		}
		for _, option := range options(b, rules, mover) {
			visit(option, mover.Opponent())
		}
		if !alternate {
			visit(b, mover.Opponent()) // a pass
		}
	}
	visit(start, retro.Alice)
	visit(start, retro.Bob)
	return list
}

func (p *plain) value(b retro.Board) cgt.Game {
	if _, known := p.values[b]; !known {
		var sides [2][]cgt.Game
		for player := range sides {
			for _, option := range options(b, retro.Partisan, retro.Player(player)) {
				sides[player] = append(sides[player], p.value(option))
			}
		}
		p.values[b] = p.store.FromOptions(sides[0], sides[1])
	}
	return p.values[b]
}

func (p *plain) grundy(b retro.Board) int {
	if _, known := p.nimbers[b]; !known {
		least, left := 0, options(b, retro.Impartial, retro.Alice)
		for slices.ContainsFunc(left, func(option retro.Board) bool { return p.grundy(option) == least }) {
			least++
		}
		p.nimbers[b] = least
	}
	return p.nimbers[b]
}

func fewestPresses(start retro.Board, whiteOnly bool) any {
	distance := map[retro.Board]int{start: 0}
	for queue := []retro.Board{start}; len(queue) > 0; queue = queue[1:] {
		b := queue[0]
		if !slices.Contains(b.Colours(), retro.B) {
			return distance[b]
		}
		for square, colour := range b.Colours() {
			next := oracle.Press(b, square)
			if _, seen := distance[next]; !seen && (colour == retro.B || !whiteOnly) {
				distance[next], queue = distance[b]+1, append(queue, next)
			}
		}
	}
	return nil
}
