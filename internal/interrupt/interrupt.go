// Package interrupt ends the program soon after Ctrl-C, whatever it is doing.
//
// Work that watches its context stops by itself. Work that does not, such as pricing a sweep or waiting
// for a pipe, is left behind. That loses nothing, as no file has its name before it is whole.
package interrupt

import (
	"context"
	"os"
	"os/signal"
	"sync"
	"syscall"
	"time"
)

// Status is the exit status of an interrupted program.
const Status = 130

// IsEmbedded reports whether another program, such as the Python package, runs this one for its own user.
func IsEmbedded() bool { return os.Getenv("NEGATIVE_EMBEDDED") != "" }

// grace is how long work has to stop by itself.
const grace = time.Second

var (
	holds    sync.RWMutex // read-locked by each Hold
	mu       sync.Mutex   // over cleanups; Exit never unlocks it
	cleanups = map[*func()]bool{}
)

// Watch returns a context that ends at Ctrl-C, at SIGTERM or when the terminal closes. If the program
// is still there a moment later, Watch cleans up and exits. The context of an embedded program also ends with its parent.
func Watch() context.Context {
	// With this, a write to a pipe that has lost its reader fails, and does not kill the program.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)

	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signals = append(signals, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), signals...)
	if IsEmbedded() {
		ctx = whileParentLives(ctx)
	}
	context.AfterFunc(ctx, func() {
		time.Sleep(grace)
		stop() // so that another Ctrl-C ends even a hold
		holds.Lock()
		Exit(Status)
	})
	return ctx
}

// whileParentLives returns a context that ends when the process is adopted, as an orphan is on all systems but Windows.
func whileParentLives(ctx context.Context) context.Context {
	const checkEvery = 250 * time.Millisecond
	ctx, cancel := context.WithCancel(ctx)
	parent := os.Getppid()
	go func() {
		for os.Getppid() == parent {
			time.Sleep(checkEvery)
		}
		cancel()
	}()
	return ctx
}

// Exit cleans up and ends the program, leaving its work behind.
func Exit(status int) {
	mu.Lock()
	for cleanup := range cleanups {
		(*cleanup)()
	}
	os.Exit(status)
}

// Cleanup has undo called if the program leaves its work behind before forget is called.
func Cleanup(undo func()) (forget func()) { return Temporary(func() {}, undo) }

// Temporary calls create and then [Cleanup], and the program does not exit between the two.
func Temporary(create, undo func()) (forget func()) {
	mu.Lock()
	defer mu.Unlock()
	create()
	cleanups[&undo] = true
	return func() {
		mu.Lock()
		defer mu.Unlock()
		delete(cleanups, &undo)
	}
}

// Hold keeps the program from leaving its work behind until release is called.
func Hold() (release func()) {
	holds.RLock()
	return holds.RUnlock
}
