// Package progress shows how long work is getting on: with bars on a terminal, and otherwise with a line now and then.
package progress

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"negative/internal/interrupt"
	"negative/internal/usertext"
)

const (
	drawEvery = 200 * time.Millisecond
	logEvery  = 30 * time.Second
	longWait  = 3 * time.Second // after which a display with nothing else to show says that the work goes on
	barSteps  = 10000
)

// A Display shows any number of tasks at once and, between them, that the work goes on. It is safe for concurrent use.
type Display struct {
	mu             sync.Mutex
	w              io.Writer
	width          int // of the terminal, or 0 if w is not one
	tasks          []*Task
	drawn          int       // lines of bars on the screen
	opened, logged time.Time // when it was made, and when it last wrote a line that stays
	stop           func()    // ends the drawing
}

// Quiet shows nothing, and is never closed.
var Quiet = &Display{w: io.Discard}

// NewDisplay returns a display on w, which may be nil. It must be closed.
func NewDisplay(w io.Writer) *Display {
	if terminal, ok := w.(*usertext.Terminal); ok {
		w = terminal.Raw // the bars move the cursor, so the display makes its own text printable
	}
	d := &Display{w: cmp.Or(w, io.Discard), opened: time.Now(), logged: time.Now()}
	if f, ok := w.(*os.File); ok && os.Getenv("TERM") != "dumb" {
		d.width = barWidth(f.Fd(), term.GetSize, allowEscapes)
	}
	d.stop = Every(drawEvery, d.refresh)
	return d
}

// Every calls do at each interval, until stop is called. That waits for any call in hand.
func Every(interval time.Duration, do func()) (stop func()) {
	stopping := make(chan struct{})
	go func() {
		for tick := time.Tick(interval); ; {
			select {
			case <-stopping:
				return
			case <-tick:
				do()
			}
		}
	}()
	return func() { stopping <- struct{}{} }
}

// barWidth returns the width of a terminal on which bars can be drawn again, or else 0.
func barWidth(fd uintptr, size func(fd int) (width, height int, err error), allowEscapes func(fd uintptr) error) int {
	width, _, err := size(int(fd))
	if err != nil || allowEscapes(fd) != nil {
		return 0
	}
	return width
}

// Close takes the bars off the screen.
func (d *Display) Close() {
	d.stop()
	d.mu.Lock()
	defer d.mu.Unlock()
	d.erase()
}

// Logf writes a line that stays.
func (d *Display) Logf(format string, args ...any) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.erase()
	fmt.Fprintln(d.w, usertext.Printable(fmt.Sprintf(format, args...)))
	d.logged = time.Now()
}

func (d *Display) erase() {
	fmt.Fprint(d.w, strings.Repeat("\r\x1b[A\x1b[2K", d.drawn))
	d.drawn = 0
}

func (d *Display) refresh() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.erase()
	silence, age := time.Since(d.logged), time.Since(d.opened)
	if interrupt.IsEmbedded() && age < time.Second { // the other program draws a bar from the lines, and a short task needs none
		return
	}
	if d.width == 0 && !interrupt.IsEmbedded() { // a log gets its first lines soon, and then fewer
		if silence < min(max(age-silence, longWait), logEvery) {
			return
		}
		d.logged = time.Now()
	}
	if len(d.tasks) == 0 && silence >= longWait {
		fmt.Fprintf(d.w, "working, %s so far\n", usertext.Duration(age.Seconds()))
		d.drawn = min(d.width, 1)
	}
	for _, t := range d.tasks {
		line := []rune(t.line(d.width > 0))
		if d.width > 0 {
			line = line[:min(len(line), d.width-1)]
			d.drawn++
		}
		fmt.Fprintln(d.w, string(line))
	}
}

// line says how far the task is, with a bar if there can be one.
func (t *Task) line(bar bool) string {
	switch {
	case t.total == Unknown:
		return fmt.Sprintf("%s: %s %s done, %s", t.name, usertext.Amount(t.done), t.unit, t.pace())
	case !bar:
		return fmt.Sprintf("%s: %.0f%%, %s", t.name, 100*t.share(), t.pace())
	}
	t.bar.Describe(fmt.Sprintf("%-22.22s", t.name))
	_ = t.bar.Set(min(int(t.share()*barSteps), barSteps-1)) // it draws on io.Discard, and a full bar stops drawing
	return strings.Trim(t.bar.String(), "\r ") + " " + t.pace()
}

// Unknown is the total of a task whose size is not known until it ends.
const Unknown = -1

// A Task is one piece of work.
type Task struct {
	display      *Display
	name, unit   string
	done, total  float64
	skipped      float64   // done before this run
	start, moved time.Time // when it began, and when done last grew
	bar          *progressbar.ProgressBar
}

// Start begins a task of total units, such as "rows".
func (d *Display) Start(name, unit string, total float64) *Task {
	t := &Task{display: d, name: usertext.Printable(name), unit: unit, total: total, start: time.Now()}
	t.bar = progressbar.NewOptions(barSteps, progressbar.OptionSetWriter(io.Discard), progressbar.OptionSetWidth(12),
		progressbar.OptionSetPredictTime(false), progressbar.OptionSetElapsedTime(false))
	d.mu.Lock()
	defer d.mu.Unlock()
	d.tasks = append(d.tasks, t)
	return t
}

// Add counts more units as done.
func (t *Task) Add(units float64) {
	t.display.mu.Lock()
	defer t.display.mu.Unlock()
	t.done, t.moved = t.done+units, time.Now()
}

// SetShare says what share of the task is done, from 0 to 1. What is done by the first call is
// taken as an earlier run's work, and does not count towards the rate.
func (t *Task) SetShare(share float64) {
	t.display.mu.Lock()
	defer t.display.mu.Unlock()
	if t.done == 0 {
		t.skipped = share * t.total
	}
	t.done, t.moved = share*t.total, time.Now()
}

// Hide takes the task off the display.
func (t *Task) Hide() {
	d := t.display
	d.mu.Lock()
	defer d.mu.Unlock()
	d.tasks = slices.DeleteFunc(d.tasks, func(other *Task) bool { return other == t })
}

// End hides the task and, unless it failed, logs what it did. It takes a pointer, so that it can be deferred.
func (t *Task) End(err *error) {
	t.Hide()
	if t.total == Unknown {
		t.total = math.Round(t.done)
	}
	if *err == nil {
		t.display.Logf("%s: %s %s in %s", t.name, usertext.Amount(t.total), t.unit, usertext.Duration(time.Since(t.start).Seconds()))
	}
}

func (t *Task) share() float64 { return min(t.done/max(t.total, 1), 1) }

func (t *Task) pace() string {
	rate := (t.done - t.skipped) / time.Since(t.start).Seconds()
	switch {
	case rate <= 0:
		return "starting"
	case time.Since(t.moved) > logEvery: // as rows do for the tables that they are made from
		return "waiting"
	}
	scaled, prefix := humanize.ComputeSI(max(rate, 1))
	pace := fmt.Sprintf("%.3g%s %s/s", scaled, prefix, t.unit)
	if t.total == Unknown {
		return pace
	}
	return pace + ", " + usertext.Duration(max(t.total-t.done, 0)/rate) + " left"
}
