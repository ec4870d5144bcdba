package play

import (
	"fmt"
	"slices"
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
	home := serve(t, newServer(Options{Board: retro.MustParseBoard("AABB")}))

	var mu sync.Mutex
	var faults []string
	err := chromedp.Listen(browser, func(event any) {
		mu.Lock()
		defer mu.Unlock()
		switch e := event.(type) {
		case *runtime.EventExceptionThrown:
			faults = append(faults, fmt.Sprint("uncaught exception: ", e.ExceptionDetails.Exception.Description))
		case *network.EventRequestWillBeSent:
			if !strings.HasPrefix(e.Request.URL, home) {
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
		{"puzzles", "", solvePuzzles},
		{"paste", "", paste},
		{"bad address", "?board=AABB&moves=r1c3", badAddress},
		{"draw", "?board=AB/BA", drawBoard},
		{"keyboard", "?board=ABA/B-B/AAA&side=both", keyboard},
		{"point at a ring", "?board=B+ring:AABB", pointAtRing},
		{"analysis", "?board=AB+A&side=both", analysis},
		{"too large", "?board=" + tooHard + "&analysis=on", tooLarge},
		{"phone", "?board=AABABBABAABBAB&analysis=on", phone},
	} {
		t.Run(test.name, func(t *testing.T) {
			b := tab{t, browser}
			b.open(home + test.query)
			test.use(b)
		})
	}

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

func winAABB(b tab) {
	b.wantText("#status", "Your move, Alice: take any A.")
	b.take("r1c3") // Bob's, so nothing happens
	b.wantBoard("AABB")
	b.take("r1c1")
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

func solvePuzzles(b tab) {
	b.click("#next")
	b.wantText("#detail", "Puzzle 1: find the only winning move.")
	board := retro.MustParseBoard(evaluate[string](b, "text.value"))
	winning := retro.NewMinimax(retro.Partisan).WinningMoves(board, retro.Alice)
	losing := slices.DeleteFunc(board.Moves(retro.Partisan, retro.Alice), func(s int) bool { return s == winning[0] })

	b.take(squareNames(board)[losing[0]])
	b.wantText("#detail", "Puzzle 1: that loses. Try another move.")
	b.click("#restart")
	b.take(squareNames(board)[winning[0]])
	b.wantText("#detail", "Puzzle 1: solved! Play on, or try the next.")
	b.click("#next")
	b.wantText("#detail", "Puzzle 2: find the only winning move.")
}

func paste(b tab) {
	enter := func(text string) {
		evaluate[chromedp.Void](b, "text.focus(), text.select()")
		if _, err := chromedp.Call(b.ctx, input.InsertText, input.InsertTextParams{Text: text}); err != nil {
			b.t.Fatal(err)
		}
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

func drawBoard(b tab) {
	b.click("#draw")
	b.click("#sketch [name=r1c1]")
	b.click("#sketch [name=r1c2]")
	b.do(chromedp.Focus(chromedp.CSS("#columns")))
	b.press(kb.ArrowUp)
	b.click("#keep")
	b.waitFor(`text.value === "B-A/BAA"`)
	b.wantBoard("BABAA")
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

func pointAtRing(b tab) {
	centre := evaluate[[2]float64](b, `(r => [r.x + r.width/2, r.y + r.height/2])(board.elements.r1c3.getBoundingClientRect())`)
	b.do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, centre[0], centre[1]))
	b.waitFor(`document.querySelector(".pointed") !== null`)
	b.wantMarked("flips", "r1c4 r1c6")
	b.do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, 0, 0))
	b.waitFor(`document.querySelector(".flips") === null`)
}

func analysis(b tab) {
	b.wantMarked("wins", "")
	b.click("#analyse")
	b.wantMarked("wins", "r1c1")
	b.wantText("#analysis p, #analysis tr", `Outcome N: the first player wins. Value: {2|0}
Alice takes	Result	Value left
Row 1, column 1	✓ wins	2
Row 1, column 4	loses	+-1
Component	Value
AB	+-1
A	1`)
	b.click("#analyse")
	b.wantMarked("wins", "")
}

func tooLarge(b tab) {
	b.want(`analysis.innerText.split(":")[0]`, "This board is too large to solve")
	b.take("r1c1")
	b.want(`problem.innerText.split(":")[0]`, "This board is too large to solve")
	b.do(chromedp.Focus(chromedp.CSS("#side")))
	b.press(kb.End) // two people need no solver
	b.wantText("#status", "Bob to move: take any B.")
	b.wantText("#problem", "")
}

func phone(b tab) {
	b.do(chromedp.EmulateViewport(320, 640, chromedp.EmulateMobile))
	b.want("`${document.documentElement.scrollWidth}`", "320")
	if side := evaluate[float64](b, "board.elements.r1c1.offsetWidth"); side < 24 {
		b.t.Errorf("a square is %v pixels wide, too small for a finger", side)
	}
}
