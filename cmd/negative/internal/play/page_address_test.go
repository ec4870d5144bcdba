//go:build browser

package play

import (
	"strings"

	"github.com/chromedp/chromedp"

	"negative/retro"
)

func badAddress(b tab) {
	b.wantText("#problem", "Move 1: Alice cannot take r1c3, which is B.")
	b.click("#start")
	b.wantText("#problem", "")
	b.wantBoard("AABB")

	var names []string
	for _, rules := range retro.AllRules() {
		names = append(names, rules.String())
	}
	b.want(each("#rules option", "e.value")+".join()", strings.Join(names, ","))
}

func backToBadAddress(b tab) {
	b.click("#next")
	b.wantText("#verdict", "Puzzle 1 of 24")
	b.click("#analyse")
	evaluate[chromedp.Void](b, "history.back()")
	b.waitFor(`problem.innerText.includes("ABX")`)
	b.wantBoard("")
	b.wantText("#status", "Choose a board.")
	b.want("[text.value, rules.value, analysis.innerText, puzzle.hidden].join()", "ABX,impartial,,true")
}

func addressFields(b tab) {
	const ordinary = "This is an ordinary game. "
	for _, test := range []struct{ query, analysis, notice string }{
		{"analysis=on", "true", ""},
		{"analysis=1", "true", ""},
		{"analysis=OFF", "false", ""},
		{"analysis=false", "false", ""},
		{"analysis=of", "false",
			"“analysis=of” in the address is ignored: the choices are 0, 1, on, off, yes, no, true, false."},
		{"side=Carol", "false", "“side=Carol” in the address is ignored: the choices are alice, bob, both."},
		{"rule=impartial", "false",
			"“rule” in the address is ignored: the fields are board, rules, first, side, opponent, moves, puzzle, analysis."},
		{"board=AB&board=AABB", "false", "“board” is in the address twice: the last one counts."},
		{"board=AABB&puzzle=23", "false", ordinary + "Puzzle 23 has another board."},
		{"board=AABB&puzzle=99", "false", ordinary + "The puzzles are numbered from 1 to 24; other rules have others."},
	} {
		b.visit("?" + test.query)
		b.wantNotices(test.notice)
		b.wantBoard("AABB")
		b.want("[analyse.checked, puzzle.hidden].join()", test.analysis+",true")
	}
}
