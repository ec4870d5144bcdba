package play

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// patience is how long a test waits for something that is bound to happen.
const patience = 90 * time.Second

// A tab is a page in headless Chromium, with the actions of a user. Each fails the test if it cannot
// be done.
type tab struct {
	t   *testing.T
	ctx context.Context
}

// startBrowser starts Chromium, kept off the network, for the length of a test.
func startBrowser(t *testing.T) context.Context {
	if testing.Short() {
		t.Skip("starts a browser")
	}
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

func (b tab) waitFor(condition string) {
	b.t.Helper()
	_, err := chromedp.Run(b.ctx, chromedp.Poll[chromedp.Void](condition,
		chromedp.WithPollingMutation(), chromedp.WithPollingTimeout(patience)))
	if err != nil {
		b.t.Fatalf("waiting for %s: %v", condition, err)
	}
}

func (b tab) open(address string) {
	b.t.Helper()
	b.do(chromedp.Navigate(address))
	b.waitFor(`main.ariaBusy === "false"`)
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
