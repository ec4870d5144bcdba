//go:build browser

package play

import (
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"negative/retro"
)

// TestPage uses the page as a person would, in one browser.
func TestPage(t *testing.T) {
	browser := startBrowser(t)
	home := serve(t, newServer(Options{Board: retro.MustParseBoard("AABB"), Time: patience}))

	var mu sync.Mutex
	var faults []string
	err := chromedp.Listen(browser, func(event any) {
		mu.Lock()
		defer mu.Unlock()
		switch e := event.(type) {
		case *runtime.EventExceptionThrown:
			faults = append(faults, fmt.Sprint("uncaught exception: ", e.ExceptionDetails.Exception.Description))
		case *network.EventRequestWillBeSent:
			if !strings.HasPrefix(e.Request.URL, "http://127.0.0.1:") {
				faults = append(faults, "outside request: "+e.Request.URL)
			}
		}
	})
	if err != nil {
		t.Fatal(err)
	}

	for _, test := range []struct {
		name, query string
		use         func(tab)
	}{
		{"win AABB", "", winAABB},
		{"lose ABBA", "?board=ABBA", loseABBA},
		{"computer starts", "?board=AABB&side=bob", computerStarts},
		{"undo and reload", "?board=AABB", undoAndReload},
		{"push the button", "?board=BBA&rules=button&side=both&analysis=on", pushTheButton},
		{"rules in words", "", rulesInWords},
		{"replace a game", "?board=AABB&moves=r1c1,r1c3", replaceGame},
		{"wrong try", "", wrongTry},
		{"solve a puzzle and lose", "?puzzle=5", solveAndLose},
		{"last puzzle", "?puzzle=24", lastPuzzleEnds},
		{"change a puzzle's rules", "?puzzle=2", changePuzzleRules},
		{"leave a puzzle", "?puzzle=2", leavePuzzle},
		{"paste", "", paste},
		{"bad address", "?board=AABB&moves=r1c3", badAddress},
		{"back to a bad address", "?board=ABX&rules=impartial", backToBadAddress},
		{"fields of the address", "", addressFields},
		{"draw", "?board=AB/BA", drawBoard},
		{"draw what is typed", "", drawTyped},
		{"draw a ring", "?board=AB", drawRing},
		{"draw too much", "", drawTooMuch},
		{"keyboard", "?board=ABA/B-B/AAA&side=both", keyboard},
		{"play on a graph", "?board=graph:C|:AABB&side=both", playGraph},
		{"point at a ring", "?board=B+ring:AABB", pointAtRing},
		{"analysis", "?board=AB+A&side=both", showAnalysis},
		{"keep the opponent", "?board=AABB", keepOpponent},
		{"who is first", "?board=A-AB&side=both&analysis=on", whoIsFirst},
		{"touch", "?board=AABB&side=both", touch},
		{"long strip", "?board=" + longStrip, playLongStrip},
		{"ring on a phone", "?board=ring:AABABBABAABBABA", ringOnPhone},
		{"the board stays", "?board=AABB/BBAA&rules=button", boardStays},
		{"phone", "?board=AABABBABAABBAB&analysis=on", phone},
	} {
		t.Run(test.name, func(t *testing.T) {
			b := tab{t, browser}
			b.open(home + test.query)
			test.use(b)
		})
	}

	t.Run("a whole game on 8x8", func(t *testing.T) { playHardBoard(tab{t, browser}) })
	t.Run("the server goes away", func(t *testing.T) { loseServer(tab{t, browser}) })

	t.Run("close a tab", func(t *testing.T) {
		checkLeaving(t, func(home string, searching <-chan struct{}) {
			second, closeTab := chromedp.NewContext(browser)
			defer closeTab()
			if err := chromedp.Do(second, chromedp.Navigate(home+"?analysis=on&"+endless)); err != nil {
				t.Fatal(err)
			}
			select {
			case <-searching:
			case <-time.After(patience):
				t.Fatal("no search began")
			}
		})
	})

	mu.Lock()
	defer mu.Unlock()
	for _, fault := range faults {
		t.Error(fault)
	}
}

const playingPerfectly = "The computer is playing perfectly now: it solved the position before its last move."

func winAABB(b tab) {
	b.wantText("#status", "Your move, Alice: take any A.")
	b.wantText("#detail", "Point at a square to see what it would flip.")
	b.take("r1c3") // Bob's, so nothing happens
	b.wantBoard("AABB")
	b.wantText("#strength", "The computer plays perfectly once it can solve the position in 2 seconds.")
	b.take("r1c1")
	b.wantText("#strength", playingPerfectly)
	playOut(b)
	b.wantText("#status", "Bob has no move: you win!")
}

// playOut takes the first square offered until none is.
func playOut(b tab) {
	for {
		offered := evaluate[[]string](b, each("#board [aria-disabled=false]", "e.name"))
		if len(offered) == 0 {
			return
		}
		b.take(offered[0])
	}
}

func loseABBA(b tab) {
	playOut(b)
	b.wantText("#status", "Alice has no move: Bob wins.")
}

func computerStarts(b tab) {
	b.wantBoard("-BBB")
	b.wantText("#detail", "Alice took row 1, column 1.")
	b.click("#undo") // there is no move of Bob's to take back
	b.wantBoard("-BBB")
}

func undoAndReload(b tab) {
	b.take("r1c1")
	b.want("location.search", "?board=AABB&rules=partisan&first=Alice&side=Alice&moves=r1c1,r1c3")
	b.do(chromedp.Reload())
	b.wantBoard("-A-A")
	b.click("#undo")
	b.wantBoard("AABB")
	b.want("location.search", "?board=AABB&rules=partisan&first=Alice&side=Alice")
}

func rulesInWords(b tab) {
	const flip = " The squares that shared a side with it flip: A becomes B, and B becomes A. "
	b.wantText("#explanation", "Alice and Bob take turns. Alice takes any A off the board, and Bob any B."+flip+
		"A player with nothing to take loses.")
	b.visit("?board=ring:AAB")
	b.want(`explanation.innerText.split(". ").at(-2)`, "The two ends of a ring are joined, so each flips the other")
	b.visit("?rules=impartial-misere&side=both")
	b.wantText("#explanation", "Alice and Bob take turns. Each takes any B off the board."+flip+
		"A player with nothing to take wins.")
}

func replaceGame(b tab) {
	for _, replace := range []func(){
		func() { b.chooseLast("#rules") },
		func() { b.chooseLast("#first"); b.click("#start") },
		func() { b.click("#next") },
	} {
		replace()
		b.wantNotices("A new game has replaced your unfinished game.")
		b.click("#notices button")
		b.waitFor(`location.search.endsWith("moves=r1c1,r1c3") && notices.innerText === ""`)
		b.wantBoard("-A-A")
		b.want("rules.value + first.value", "partisanAlice")
	}
	b.click("#restart")
	b.chooseLast("#rules") // there is nothing to lose
	b.wantNotices("")
}

func paste(b tab) {
	enter := func(text string) {
		b.fill("#text", text)
		b.press(kb.Enter)
	}
	enter("ABA/AB")
	b.wantText("#mistake", `Board "ABA/AB": row 2 has 2 cells but row 1 has 3; fill gaps with -.`)
	enter("<b>A</b>")
	b.wantText("#mistake", `Board "<b>A</b>": row 1, column 1: '<' is neither a square (A or B) nor a gap (-).`)
	b.wantBoard("AABB")

	enter("aba\r\nb.b\r\n")
	b.wantText("#mistake", "")
	b.wantBoard("ABABB")
	b.want("text.value", "ABA/B-B")

	evaluate[chromedp.Void](b, "history.back()")
	b.waitFor(`text.value === "AABB"`)
	b.wantBoard("AABB")
}

func keyboard(b tab) {
	b.press(kb.Tab + kb.ArrowDown + kb.ArrowDown + kb.ArrowRight)
	b.wantMarked("flips", "r3c1 r3c3")
	b.press(kb.Enter)
	b.wantText("#status", "Bob to move: take any B.")
	b.press(kb.ArrowUp + " ") // over the gap
	b.wantBoard("B-BBBB-B")
	b.press(kb.Tab + kb.Enter) // Undo
	b.wantBoard("ABABBB-B")
}

func playGraph(b tab) {
	const edges = "`${document.querySelectorAll('#board line:not(.gone)').length}`"
	b.want(edges, "5")
	b.take("r1c2")
	b.wantText("#detail", "Alice took vertex 2.")
	b.wantBoard("B-AB")
	b.want(edges, "3")
	b.visit("?board=torus:ABAB/BBAA/ABBA%2Bking:ABA/BBB")
	b.want("['.stub', '.cross'].map(s => document.querySelectorAll(s).length).join()", "14,2")
}

func pointAtRing(b tab) {
	x, y := b.centre("r1c3")
	b.do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, x, y))
	b.waitFor(`document.querySelector(".pointed") !== null`)
	b.wantMarked("flips", "r1c4 r1c6")
	b.do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, 0, 0))
	b.waitFor(`document.querySelector(".flips") === null`)
}

func showAnalysis(b tab) {
	b.wantMarked("wins", "")
	b.click("#analyse")
	b.wantMarked("wins", "r1c1")
	b.wantText("#analysis p, #analysis tr", `Outcome N: the first player wins. That is Alice, who is to move. Value: {2|0}
Alice takes	Result	Value left
Row 1, column 1	✓ wins	2
Row 1, column 4	loses	+-1
Component	Value
AB	+-1
A	1`)
	b.click("#analyse")
	b.wantMarked("wins", "")
}

func whoIsFirst(b tab) {
	b.take("r1c1")
	b.wantText("#analysis p", "Outcome N: the first player wins. That is Bob, who is to move. Value: +-1")
	b.visit("?board=A%2BA%2BB&moves=r1c1&side=both&analysis=on")
	b.wantText("#analysis p", "Outcome P: the second player wins. That is Alice, since Bob is to move. Value: 0")
}

func keepOpponent(b tab) {
	b.want("opponent.value", "strong")
	b.chooseLast("#opponent")
	b.want("location.search", "?board=AABB&rules=partisan&first=Alice&side=Alice&opponent=perfect")
	b.wantText("#strength", "The computer plays perfectly once it can solve the position in 90 seconds.")
	b.fill("#text", "ABBA")
	b.click("#start")
	b.wantBoard("ABBA")
	b.want("opponent.value", "perfect")
}

func touch(b tab) {
	b.do(chromedp.EmulateViewport(400, 800, chromedp.EmulateMobile, chromedp.EmulateTouch), chromedp.Reload())
	b.wantText("#detail", "Hold a square to see what it would flip.")
	evaluate[chromedp.Void](b, `addEventListener("click", () => { document.body.dataset.clicked = "yes" })`)

	lift := b.touch("r1c2")
	b.waitFor(`document.querySelector(".pointed") !== null`)
	b.wantMarked("flips", "r1c1 r1c3")
	lift(600 * time.Millisecond)
	b.waitFor(`document.body.dataset.clicked`)
	b.wantBoard("AABB")

	b.touch("r1c2")(50 * time.Millisecond)
	b.waitFor(`location.search.endsWith("moves=r1c2")`)
	b.wantBoard("B-AB")
}

func phone(b tab) {
	b.want("text.autocapitalize", "none") // graph6 has letters of both cases
	b.do(chromedp.EmulateViewport(320, 640, chromedp.EmulateMobile))
	b.want("`${document.documentElement.scrollWidth}`", "320")
	if side := evaluate[float64](b, "board.elements.r1c1.offsetWidth"); side < 24 {
		b.t.Errorf("a square is %v pixels wide, too small for a finger", side)
	}
}

func playLongStrip(b tab) {
	b.want(saysWrapped, "true")
	b.wantNotices("")
	b.want(boardFits, "true")
	b.press(kb.Tab + kb.ArrowDown)
	b.want("`${document.activeElement.offsetLeft === board.elements.r1c1.offsetLeft} ${document.activeElement.name !== 'r1c1'}`", "true true")
	b.take("r1c1")
	b.wantText("#status", "Your move, Alice: take any A.")
}

func pushTheButton(b tab) {
	b.wantText("#status", "Alice to move: take any A, or push the button.")
	b.want(`analysis.innerText.includes("The button")+""`, "true")
	b.click("#pass")
	b.wantText("#detail", "Alice pushed the button.")
	b.wantText("#status", "Bob to move: take any B.")
	b.want("[pass.ariaDisabled, rules.value, location.search.includes('moves=button')].join()", "true,button,true")
	b.click("#undo")
	b.want("pass.ariaDisabled", "false")
	b.visit("?board=AB")
	b.want(`pass.hidden+""`, "true")
}
