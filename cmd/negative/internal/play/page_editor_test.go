//go:build browser

package play

import (
	"fmt"
	"strings"

	"github.com/chromedp/chromedp/kb"

	"negative/retro"
)

func openEditor(b tab) {
	b.t.Helper()
	b.click("#draw")
	b.waitFor("editor.open")
}

// wantDrawn plays the drawing, which must differ from the game before it.
func wantDrawn(b tab, want string) {
	b.t.Helper()
	before := evaluate[string](b, "location.search")
	b.click("#keep")
	b.waitFor(fmt.Sprintf("location.search !== %q", before))
	b.want("text.value", want)
}

func drawBoard(b tab) {
	openEditor(b)
	b.click(".sketch [name=r1c1]")
	b.click(".sketch [name=r1c2]")
	b.fill(".sketch [name=columns]", "3")
	wantDrawn(b, "B-A/BAA")
	b.wantBoard("BABAA")
}

func drawTyped(b tab) {
	b.chooseLast("#side")
	for _, typed := range []string{
		"ring:AABABB", "ring:AB-BB", "a/b + ring:ABB + ring:BBAA + BA", "13",
		"torus:ABA/B-B/ABA+king:AB/BA+cylinder:ABB/BAA", "graph:C\\:A-BB+AB+graph:C|:ABAB",
		strings.Repeat("AAB", 8), "B" + strings.Repeat("/A", 23), strings.Repeat("AB", maxCells/2),
	} {
		b.fill("#text", typed)
		openEditor(b)
		wantDrawn(b, retro.MustParseBoard(typed).String())
	}
}

func joinAs(b tab, family string) {
	b.t.Helper()
	b.want(fmt.Sprintf(`(e => (e.value = %q, e.dispatchEvent(new Event("input", {bubbles: true})), e.value))(editor.querySelector("select"))`, family), family)
}

func drawRing(b tab) {
	openEditor(b)
	joinAs(b, "ring")
	b.want("`${editor.firstElementChild.checkValidity()}`", "false") // two squares are too few
	b.fill(".sketch [name=columns]", "4")
	b.want("`${editor.querySelectorAll('.link').length}`", "1")
	wantDrawn(b, "ring:ABAA")

	openEditor(b)
	joinAs(b, "")
	wantDrawn(b, "ABAA")
}

func drawTooMuch(b tab) {
	b.fill("#text", "AB/A")
	openEditor(b)
	b.wantText("#misdrawn", `Board "AB/A": row 2 has 1 cell but row 1 has 2; fill gaps with -. This is a new drawing.`)
	b.fill(".sketch [name=columns]", "134")
	b.wantText("#misdrawn", fmt.Sprintf("A board has at most %d cells.", maxCells))
	b.click("#keep")
	b.want("`${editor.open}`", "true")
	b.press(kb.Escape)
	b.wantBoard("AABB")
}
