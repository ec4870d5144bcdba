//go:build browser

package play

import (
	"fmt"
	"slices"

	"negative/retro"
)

// choices returns Alice's winning and losing squares in the game on the page, by plain minimax.
func choices(b tab) (winning, losing []string) {
	b.t.Helper()
	g, err := readGame(evaluate[map[string][]string](b,
		"Object.fromEntries(Array.from(new URLSearchParams(location.search), ([k, v]) => [k, [v]]))"))
	if err != nil {
		b.t.Fatal(err)
	}
	winning = g.names(retro.NewMinimax(g.rules).WinningMoves(g.board, retro.Alice)...)
	return winning, slices.DeleteFunc(g.names(g.legal()...), func(s string) bool { return slices.Contains(winning, s) })
}

// wantBanner checks the lines and buttons of the puzzle's banner.
func wantBanner(b tab, want string) {
	b.t.Helper()
	b.want(each("#puzzle :is(h2, p, button:not([hidden]))", "e.innerText")+`.join(" | ")`, want)
}

func wrongTry(b tab) {
	b.click("#next")
	wantBanner(b, "Puzzle 1 of 24 | Find the only winning move.")
	winning, losing := choices(b)

	b.take(losing[0])
	b.take(winning[0]) // the game has stopped
	wantBanner(b, fmt.Sprintf("Puzzle 1 of 24: wrong | Taking row 1, column %s loses. | Try again | Play on", losing[0][3:]))
	b.wantText("#status", "Bob can now force a win.")
	b.want("new URLSearchParams(location.search).get('moves')", losing[0])
	b.click("#play-on")
	wantBanner(b, "Puzzle 1 of 24 | You played on after a losing first move. | Try again")

	b.click("#retry")
	b.take(winning[0])
	wantBanner(b, "Puzzle 1 of 24: solved | That was the only winning move. | Next puzzle")
	b.click("#onward")
	wantBanner(b, "Puzzle 2 of 24 | Find the only winning move.")
	b.wantNotices("")
}

func solveAndLose(b tab) {
	winning, _ := choices(b)
	b.take(winning[0])
	b.wantText("#verdict", "Puzzle 5 of 24: solved")
	_, losing := choices(b)
	if len(losing) == 0 {
		b.t.Fatal("this puzzle has no losing second move")
	}
	b.take(losing[0])
	b.wantText("#verdict", "Puzzle 5 of 24")
	playOut(b)
	b.wantText("#status", "Alice has no move: Bob wins.")
	wantBanner(b, "Puzzle 5 of 24 | Your first move was right, but a later one lost. | Try again | Next puzzle")
}

func lastPuzzleEnds(b tab) {
	b.want("`${next.hidden}`", "true")
	b.click("#analyse")
	b.click("#board .wins")
	wantBanner(b, "Puzzle 24 of 24: solved | That was the last puzzle under these rules. Well done! | Try other rules")
	b.click("#more")
	b.want("`${verdict.innerText}, ${rules.value}`", "Puzzle 1 of 24, impartial")
}

func leavePuzzle(b tab) {
	b.chooseLast("#side")
	b.wantNotices("This is an ordinary game. In a puzzle you are Alice, and move first.")
	b.want("`${puzzle.hidden}`", "true")
	b.click("#next")
	b.click("#start")
	b.wantNotices("A new game has replaced your puzzle.")
}

func changePuzzleRules(b tab) {
	b.chooseLast("#rules")
	wantBanner(b, "Puzzle 2 of 24 | Find the only winning move.")
	b.want("new URLSearchParams(location.search).get('rules')", "button")
	b.wantNotices("")
}
