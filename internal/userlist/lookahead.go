package userlist

import (
	"iter"
	"time"

	"negative/internal/usertext"
)

// A lookahead shows the lines after the one in hand. It does not wait long for them, because their
// writer may be waiting for an answer to that one.
type lookahead struct {
	source <-chan usertext.Line
	seen   []usertext.Line // shown, and not yet taken
	paused bool            // whether a wait has timed out since the last line was taken
}

// The limits on looking ahead.
const (
	longestPause = time.Second
	mostAhead    = 100 // lines
)

// InBackground reads lines in a goroutine of its own, so that a wait for one can be given up. It stays
// up to buffer lines ahead, and stops when they end or done is closed.
func InBackground(lines iter.Seq[usertext.Line], buffer int, done <-chan struct{}) <-chan usertext.Line {
	source := make(chan usertext.Line, buffer)
	go func() {
		defer close(source)
		for e := range lines {
			select {
			case source <- e:
			case <-done:
				return
			}
		}
	}()
	return source
}

// take returns the next line, however long it has to wait.
func (l *lookahead) take() (e usertext.Line, ok bool) {
	if len(l.seen) > 0 {
		e, l.seen = l.seen[0], l.seen[1:]
		return e, true
	}
	l.paused = false
	e, ok = <-l.source
	return e, ok
}

// ahead yields the lines that take would return, as far as they are at hand.
func (l *lookahead) ahead(yield func(usertext.Line) bool) {
	bytes := 0
	for i := 0; i < mostAhead && bytes < usertext.LongestLine; i++ {
		if !l.has(i + 1) {
			return
		}
		bytes += len(l.seen[i].Text)
		if !yield(l.seen[i]) {
			return
		}
	}
}

// has reports whether so many lines are at hand. It waits a little for the last of them.
func (l *lookahead) has(lines int) bool {
	if len(l.seen) >= lines || l.paused {
		return len(l.seen) >= lines
	}
	select {
	case e, ok := <-l.source:
		if ok {
			l.seen = append(l.seen, e)
		}
		return ok
	case <-time.After(longestPause):
		l.paused = true
		return false
	}
}
