//go:build browser

package play

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// A tab is a page in headless Chromium, with the actions of a user. Each fails the test if it cannot
// be done.
type tab struct {
	t   *testing.T
	ctx context.Context
}

// startBrowser starts Chromium, kept off the network, for the length of a test.
func startBrowser(t *testing.T) context.Context {
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(findChromium(t)),
		chromedp.StartTimeout(patience),
		chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
		chromedp.Flag("force-prefers-reduced-motion", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
	)
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stop)
	browser, closeBrowser := chromedp.NewContext(allocator)
	t.Cleanup(closeBrowser)
	if err := chromedp.Do(browser); err != nil {
		t.Fatal("starting Chromium:", err)
	}
	return browser
}

func findChromium(t *testing.T) string {
	if path := os.Getenv("NEGATIVE_CHROMIUM"); path != "" {
		return path
	}
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	const missing = "no Chromium on PATH or in NEGATIVE_CHROMIUM"
	if os.Getenv("CI") != "" {
		t.Fatal(missing)
	}
	t.Skip(missing)
	return ""
}

func (b tab) do(actions ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	if err := chromedp.Do(ctx, actions...); err != nil {
		b.t.Fatal(err)
	}
}

// evaluate returns the value of a JavaScript expression, once the page has all its answers.
func evaluate[T any](b tab, expression string) T {
	b.t.Helper()
	b.waitFor(`main.ariaBusy === "false"`)
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](expression))
	if err != nil {
		b.t.Fatal(err)
	}
	return value
}

// waitFor asks again if the page is replaced under it, which the browser may say only after it has reported the load.
func (b tab) waitFor(condition string) {
	b.t.Helper()
	for start := time.Now(); ; {
		_, err := chromedp.Run(b.ctx, chromedp.Poll[chromedp.Void](condition,
			chromedp.WithPollingMutation(), chromedp.WithPollingTimeout(patience)))
		if err == nil {
			return
		}
		isReplaced := strings.Contains(err.Error(), "Cannot find context") || strings.Contains(err.Error(), "context was destroyed")
		if !isReplaced || time.Since(start) > patience {
			b.t.Fatalf("waiting for %s: %v", condition, err)
		}
	}
}

func (b tab) open(address string) {
	b.t.Helper()
	b.do(chromedp.Navigate(address))
	b.waitFor(`main.ariaBusy === "false"`)
}

// visit opens another game on the same server.
func (b tab) visit(query string) {
	b.t.Helper()
	b.open(evaluate[string](b, "location.origin") + "/" + query)
}

func (b tab) click(selector string) {
	b.t.Helper()
	b.waitFor(`main.ariaBusy === "false"`)
	b.do(chromedp.Click(chromedp.CSS(selector)))
}

func (b tab) take(square string) {
	b.t.Helper()
	b.click(fmt.Sprintf("#board [name=%s]", square))
}

func (b tab) press(keys string) {
	b.t.Helper()
	b.waitFor(`main.ariaBusy === "false"`)
	b.do(chromedp.KeyEvent(keys))
}

// fill replaces the text of a field, as pasting does.
func (b tab) fill(selector, text string) {
	b.t.Helper()
	evaluate[chromedp.Void](b, each(selector, "(e.focus(), e.select())"))
	if _, err := chromedp.Call(b.ctx, input.InsertText, input.InsertTextParams{Text: text}); err != nil {
		b.t.Fatal(err)
	}
}

// chooseLast picks the last option of a list.
func (b tab) chooseLast(selector string) {
	b.t.Helper()
	b.do(chromedp.Focus(chromedp.CSS(selector)))
	b.press(kb.End)
}

// centre returns the middle of a square on the screen.
func (b tab) centre(square string) (x, y float64) {
	b.t.Helper()
	at := evaluate[[2]float64](b,
		fmt.Sprintf("(r => [r.x + r.width/2, r.y + r.height/2])(board.elements.%s.getBoundingClientRect())", square))
	return at[0], at[1]
}

// touch puts a finger on a square, and returns a function that lifts it. The events carry their own
// times, so the length of the press does not depend on the speed of the machine.
func (b tab) touch(square string) (lift func(after time.Duration)) {
	b.t.Helper()
	x, y := b.centre(square)
	start := time.Now()
	send := func(kind input.DispatchTouchEventType, after time.Duration, points ...*input.TouchPoint) {
		event := input.DispatchTouchEventParams{
			Type:        kind,
			TouchPoints: append([]*input.TouchPoint{}, points...),
			Timestamp:   input.TimeSinceEpoch(float64(start.Add(after).UnixMilli()) / 1000),
		}
		if _, err := chromedp.Call(b.ctx, input.DispatchTouchEvent, event); err != nil {
			b.t.Fatal(err)
		}
	}
	send(input.DispatchTouchEventTypeTouchStart, 0, &input.TouchPoint{X: x, Y: y})
	return func(after time.Duration) { send(input.DispatchTouchEventTypeTouchEnd, after) }
}

// want checks a JavaScript expression whose value is text.
func (b tab) want(expression, want string) {
	b.t.Helper()
	if got := evaluate[string](b, expression); got != want {
		b.t.Fatalf("%s\n got %q\nwant %q", expression, got, want)
	}
}

func (b tab) wantText(selector, want string) {
	b.t.Helper()
	b.want(each(selector, "e.innerText")+`.join("\n")`, want)
}

func (b tab) wantNotices(want string) {
	b.t.Helper()
	b.wantText("#notices p", want)
}

// wantBoard checks the letters on the squares in reading order, with - for a square that is taken.
func (b tab) wantBoard(want string) {
	b.t.Helper()
	b.want(each("#board .cell", `e.textContent || "-"`)+`.join("")`, want)
}

// wantMarked checks which squares have a class.
func (b tab) wantMarked(class, want string) {
	b.t.Helper()
	b.want(each("#board ."+class, "e.name")+`.join(" ")`, want)
}

// each returns JavaScript that lists an expression for every element e that matches a selector.
func each(selector, expression string) string {
	quoted, _ := json.Marshal(selector)
	return fmt.Sprintf("Array.from(document.querySelectorAll(%s), e => %s)", quoted, expression)
}
