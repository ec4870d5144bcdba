package lang

import (
	"fmt"
	"slices"

	"negative/internal/lang/typed"
	"negative/internal/packed"
	"negative/retro"
)

func (l *Line) end() retro.Board {
	if len(l.Moves) == 0 {
		return l.Start
	}
	return l.Moves[len(l.Moves)-1].Board
}

// rulesNow returns the rules that hold at the end of the line.
func (l *Line) rulesNow() retro.Rules {
	rules := l.Rules
	for _, m := range l.Moves {
		if m.Pass != "" {
			rules = rules.After(retro.Pass)
		}
	}
	return rules
}

func (l *Line) take(player retro.Player, square int) {
	m := Move{Player: player.String(), Board: l.end().Take(square)}
	if pass, _ := l.rulesNow().Pass(); square == retro.Pass {
		m.Pass = pass.Name
	} else {
		m.Place = l.end().Places()[square]
	}
	l.Moves = append(l.Moves, m)
}

// moveTo adds a move that leaves a position of a walk.
func (l *Line) moveTo(mover retro.Player, to packed.Board) {
	from := l.end()
	moves := from.Moves(l.Rules, mover)
	l.take(mover, moves[slices.IndexFunc(moves, func(square int) bool { return packed.Pack(from.Take(square)).Equal(to) })])
	if last := &l.Moves[len(l.Moves)-1]; !last.Board.OnGrid() {
		last.Board = packed.Pack(last.Board).Recut().Unpack() // as the walk did, which cuts a broken ring open
	}
}

func (e *explainer) wantsLine() bool { return e.play && len(e.Lines) < maxLines }

func (e *explainer) addLine(line Line) {
	if !slices.ContainsFunc(e.Lines, func(l Line) bool { return l.Caption == line.Caption && l.Rules == line.Rules }) {
		e.Lines = append(e.Lines, line)
	}
}

// bestPlay adds the games that bear out a call of outcome, wins_first or wins_second.
func (e *explainer) bestPlay(call *typed.Node) {
	starters := []retro.Player{retro.Alice, retro.Bob}
	if call.Calls("wins_first") {
		starters = starters[:1]
	} else if call.Calls("wins_second") {
		starters = starters[1:]
	}
	value, _ := e.m.Evaluate(call.Args[0])
	b, ok := value.(packed.Board)
	for _, mover := range starters {
		if !ok || b.Squares() > maxPlayed || !e.wantsLine() {
			return
		}
		line := Line{Rules: call.Rules(), Start: b.Unpack(), Moves: []Move{}}
		wins, err := e.m.WinsFirst(b, line.Rules, mover)
		if e.m.Report(err) != nil {
			continue
		}
		verb := "loses"
		if wins {
			verb = "wins"
		}
		line.Caption = fmt.Sprintf("%s moves first on %s and %s.", mover, line.Start, verb)
		e.m.Briefly(func() { err = e.m.Report(e.playOut(&line, mover)) })
		if err == nil {
			e.addLine(line)
		}
	}
}

// playOut plays a line to its end. If the best line is too hard to find, any winning moves will do.
func (e *explainer) playOut(line *Line, mover retro.Player) (err error) {
	if squares, err := e.m.BestLine(line.Start, line.Rules, mover); err == nil {
		for _, square := range squares {
			line.take(mover, square)
			mover = mover.Opponent()
		}
		return nil
	}
	for ; err == nil; mover = mover.Opponent() {
		rules := line.rulesNow()
		moves := line.end().Moves(rules, mover)
		if len(moves) == 0 {
			break
		}
		winning := slices.IndexFunc(moves, func(square int) bool {
			var loses bool
			loses, err = e.m.WinsFirst(packed.Pack(line.end().Take(square)), rules.After(square), mover.Opponent())
			return err != nil || !loses
		})
		line.take(mover, moves[max(winning, 0)])
	}
	return err
}

// routeTo adds the moves that lead to a position, if it is an element of a walk.
func (e *explainer) routeTo(position packed.Board, list *typed.Node) {
	for list = list.Unnamed(); list.Kind == typed.Call && list.Function.Each && !list.Calls("map"); {
		list = list.Args[0].Unnamed()
	}
	if !list.Calls("reachable", "turns") || !e.wantsLine() {
		return
	}
	start, _ := e.m.Evaluate(list.Args[0])
	line := Line{Rules: list.Rules(), Start: start.(packed.Board).Recut().Unpack()}
	e.m.Route(start.(packed.Board), position, line.Rules, list.Calls("turns"), line.moveTo)
	if len(line.Moves) > 0 {
		line.Caption = fmt.Sprintf("Play leads from %s to %s.", line.Start, position)
		e.addLine(line)
	}
}

// defeat adds a game that a call's strategy loses, if there is one.
func (e *explainer) defeat(call *typed.Node) {
	value, _ := e.m.Evaluate(call.Args[0])
	start, ok := value.(packed.Board)
	if !ok || !e.wantsLine() {
		return
	}
	line := Line{Rules: call.Rules(), Start: start.Recut().Unpack(), Moves: []Move{}}
	if e.m.Defeat(call, line.moveTo) {
		line.Caption = fmt.Sprintf("On %s, Alice picks her moves by %s and does not win.", line.Start, call.Args[1].Syntax)
		e.addLine(line)
	}
}
