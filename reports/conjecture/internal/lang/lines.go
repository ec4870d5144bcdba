package lang

import (
	"fmt"
	"slices"

	"negative/reports/conjecture/internal/packed"
	"negative/retro"
)

// A Line is a line of play.
type Line struct {
	Caption string
	Rules   retro.Rules
	Start   retro.Board
	Moves   []Move
}

// A Move is one move of a [Line].
type Move struct {
	Player retro.Player
	Place  retro.Place
	Board  retro.Board // what is left
}

func (l *Line) end() retro.Board {
	if len(l.Moves) == 0 {
		return l.Start
	}
	return l.Moves[len(l.Moves)-1].Board
}

func (l *Line) take(player retro.Player, square int) {
	l.Moves = append(l.Moves, Move{player, l.end().Places()[square], l.end().Take(square)})
}

func (e *explainer) wantsLine() bool { return e.play && len(e.Lines) < maxLines }

func (e *explainer) addLine(line Line) {
	if !slices.ContainsFunc(e.Lines, func(l Line) bool { return l.Caption == line.Caption && l.Rules == line.Rules }) {
		e.Lines = append(e.Lines, line)
	}
}

// bestPlay adds the games that bear out a call of outcome, wins_first or wins_second.
func (e *explainer) bestPlay(call *Node) {
	starters := map[string][]retro.Player{
		"outcome": {retro.Alice, retro.Bob}, "wins_first": {retro.Alice}, "wins_second": {retro.Bob},
	}[call.function.name]
	value, _ := e.evaluate(call.args[0])
	b, ok := value.(packed.Board)
	for _, mover := range starters {
		if !ok || b.Squares() > maxPlayed || !e.wantsLine() {
			return
		}
		line := Line{Rules: call.rules(), Start: b.Unpack()}
		wins := e.m.winsFirst(b, line.Rules, mover)
		if e.m.takeDoubt() != nil {
			continue
		}
		line.Caption = fmt.Sprintf("%s moves first on %s and %s.", mover, line.Start, map[bool]string{true: "wins", false: "loses"}[wins])
		e.m.answers.Briefly(func() { e.playOut(&line, mover) })
		if e.m.takeDoubt() == nil {
			e.addLine(line)
		}
	}
}

// playOut plays a line to its end. If the best line is too hard to find, any winning moves will do.
func (e *explainer) playOut(line *Line, mover retro.Player) {
	if squares, err := e.m.answers.BestLine(line.Start, line.Rules, mover); err == nil {
		for _, square := range squares {
			line.take(mover, square)
			mover = mover.Opponent()
		}
		return
	}
	for ; e.m.doubt == nil; mover = mover.Opponent() {
		moves := line.end().Moves(line.Rules, mover)
		if len(moves) == 0 {
			return
		}
		winning := slices.IndexFunc(moves, func(square int) bool {
			return e.m.doubt != nil || !e.m.winsFirst(packed.Pack(line.end().Take(square)), line.Rules, mover.Opponent())
		})
		line.take(mover, moves[max(winning, 0)])
	}
}

// routeTo adds the moves that lead to a position, if it is an element of a walk.
func (e *explainer) routeTo(position packed.Board, list *Node) {
	for list = unnamed(list); list.kind == callNode && list.function.each && list.function.name != "map"; {
		list = unnamed(list.args[0])
	}
	if list.kind != callNode || !e.wantsLine() {
		return
	}
	alternate, isWalk := walks[list.function.name]
	if !isWalk {
		return
	}
	start, _ := e.evaluate(list.args[0])
	line := Line{Rules: list.rules(), Start: start.(packed.Board).Recut().Unpack()}
	w := walk{alternate: alternate}
	w.from(e.m, start.(packed.Board), line.Rules)
	route := w.route(position)
	for _, s := range route {
		from := line.end()
		moves := from.Moves(line.Rules, s.moved)
		i := slices.IndexFunc(moves, func(square int) bool { return packed.Pack(from.Take(square)).Equal(s.board) })
		line.take(s.moved, moves[i])
		if last := &line.Moves[len(line.Moves)-1]; packed.HasRing(last.Board) {
			last.Board = last.Board.Trim() // as the walk did, which cuts a broken ring open
		}
	}
	if e.m.takeDoubt() == nil && len(route) > 0 {
		line.Caption = fmt.Sprintf("Play leads from %s to %s.", line.Start, position)
		e.addLine(line)
	}
}
