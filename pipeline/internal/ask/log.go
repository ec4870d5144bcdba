package ask

import (
	"cmp"
	"fmt"
	"time"

	"negative/internal/lang"
	"negative/internal/usertext"
)

// nameSlowParts warns of each part of a question that goes one case at a time, and takes long.
func (r *Runner) nameSlowParts(q *lang.Question) {
	const longWait = 10 // seconds on one core
	for _, part := range q.SlowParts() {
		if part.Seconds > longWait {
			r.Display.Logf("note: %s goes one board at a time, which takes about %s on one core",
				usertext.Clip(part.Expression), usertext.Duration(part.Seconds))
		}
	}
}

// sizeLogger returns a function that logs a size's counts. Without x a size is one case, so those are
// added up, and logged at most once a second until the last.
func (r *Runner) sizeLogger(q *lang.Question) func(lang.Size) {
	if q.Extent().X > 0 {
		return func(s lang.Size) { r.Display.Logf("%s: %s", usertext.Plural(s.Squares, "square"), counted(q, s)) }
	}
	var sum lang.Size
	logged := time.Now()
	return func(s lang.Size) {
		sum.Tested += s.Tested
		sum.Counterexamples += s.Counterexamples
		sum.Undecided += s.Undecided
		sum.Smallest = cmp.Or(sum.Smallest, s.Smallest)
		if time.Since(logged) > time.Second || s.Squares == q.Extent().N {
			r.Display.Logf("n up to %d: %s", s.Squares, counted(q, sum))
			logged = time.Now()
		}
	}
}

func counted(q *lang.Question, s lang.Size) string {
	text := usertext.Count(s.Tested) + " tested, " + usertext.Plural(s.Counterexamples, "counterexample")
	switch {
	case q.Statement().Of != nil:
		text = usertext.Count(s.Tested) + " counted"
	case s.Total != nil:
		text = fmt.Sprintf("%s tested, total %s, term %s", usertext.Count(s.Tested), usertext.Count(*s.Total), usertext.Count(*s.Term))
	case s.Smallest != "":
		text += ", the smallest " + s.Smallest
	}
	if s.Undecided > 0 {
		text += "; " + usertext.Count(s.Undecided) + " undecided"
	}
	return text
}
