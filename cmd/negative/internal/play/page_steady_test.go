//go:build browser

package play

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"time"

	"github.com/chromedp/chromedp"
)

const (
	boardPlace  = "(r => `${r.x + scrollX} ${r.y + scrollY} ${r.width}`)(board.getBoundingClientRect())"
	boardFits   = "`${board.parentElement.scrollWidth <= board.parentElement.clientWidth}`"
	saysWrapped = "`${explanation.innerText.endsWith('no square has a neighbour above or below.')}`"
)

// watchBoard returns a function that checks that the board has stayed in its place through every change to the page.
func watchBoard(b tab) (check func()) {
	place := evaluate[string](b, boardPlace)
	evaluate[chromedp.Void](b, `window.places = new Set();
		new MutationObserver(() => places.add(`+boardPlace+`))
			.observe(document.body, {subtree: true, childList: true, attributes: true})`)
	return func() {
		b.t.Helper()
		b.want("[...places].join()", place)
	}
}

// playHardBoard plays a board that neither the computer nor the analysis can solve at first.
func playHardBoard(b tab) {
	b.do(chromedp.EmulateViewport(1000, 800))
	b.open(serve(b.t, newServer(Options{Time: 30 * time.Millisecond})) + "?analysis=on&board=" + tooHard)
	b.want(`analysis.innerText.split(":")[0]`, "This board is too large to solve in 30ms")
	const skipPauses = `(wait => { window.setTimeout = (act, ms) => wait(act, ms < 1000 ? 0 : ms) })(setTimeout)`
	evaluate[chromedp.Void](b, skipPauses)
	checkBoard := watchBoard(b)

	b.take("r1c1")
	b.wantText("#strength", "The computer may not be playing perfectly: it could not solve the position in 0.03 seconds.")
	b.click("#start")
	b.wantNotices("A new game has replaced your unfinished game.")
	b.click("#analyse")
	b.wantNotices("")
	playOut(b)
	if status := evaluate[string](b, "document.getElementById('status').innerText"); !strings.Contains(status, "has no move") {
		b.t.Errorf("the game ends with %q", status)
	}
	b.wantText("#problem", "")
	checkBoard()
}

func boardStays(b tab) {
	b.do(chromedp.EmulateViewport(390, 800, chromedp.EmulateMobile))
	checkBoard := watchBoard(b)
	b.click("#pass")
	b.click("#start")
	b.wantNotices("A new game has replaced your unfinished game.")
	b.chooseLast("#side")
	checkBoard()

	b.visit("?puzzle=2")
	checkBoard = watchBoard(b)
	_, losing := choices(b)
	b.take(losing[0])
	b.wantText("#verdict", "Puzzle 2 of 24: wrong")
	checkBoard()
}

func ringOnPhone(b tab) {
	b.do(chromedp.EmulateViewport(1000, 800), chromedp.Reload())
	b.want(saysWrapped, "false")
	b.do(chromedp.EmulateViewport(390, 800, chromedp.EmulateMobile))
	b.waitFor(`board.classList.contains("wrapped")`)
	b.want(boardFits, "true")
	b.want(saysWrapped, "true")
}

// loseServer plays with a server that drops the questions of one kind at a time.
func loseServer(b tab) {
	var dropped atomic.Value
	dropped.Store("")
	handler := newServer(Options{Time: patience}).handler()
	web := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == dropped.Load() {
			panic(http.ErrAbortHandler)
		}
		handler.ServeHTTP(w, r)
	}))
	defer web.Close()

	for _, question := range []string{"position", "reply", "verdict"} {
		b.open(web.URL + "/?board=AABB&analysis=on")
		dropped.Store("/api/" + question)
		b.take("r1c1")
		b.wantNotices("The server does not answer. Is “negative play” still running?")
		dropped.Store("")
		b.click("#notices button")
		b.wantNotices("")
		b.wantBoard("-A-A")
		b.wantMarked("wins", "r1c2 r1c4")
	}
}
