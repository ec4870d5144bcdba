// Package play serves the page on which Negative is played in a browser.
//
// The page knows no rules. It holds a game in its address, posts that to /api/position to learn what
// to draw, and to the other questions under /api for whatever needs the solver.
package play

import (
	"cmp"
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sync/semaphore"

	"negative/internal/solver/search"
	"negative/retro"
)

//go:embed page
var page embed.FS

// DefaultTime is how long a search may take unless [Options] say otherwise.
const DefaultTime = 10 * time.Second

const (
	maxRequestBytes = 16 << 10
	transferTime    = 30 * time.Second // to read a request, or to write its answer
)

// Options configure the server.
type Options struct {
	// Board and Rules are the game of an address that names none.
	Board retro.Board
	Rules retro.Rules
	// Search configures the solvers, which share its memory.
	Search search.Options
	// Time bounds each search.
	Time time.Duration
}

type server struct {
	Options
	solvers  *pool
	analyses *semaphore.Weighted // one fewer than the solvers, so that no move waits for an analysis
}

func newServer(o Options) *server {
	o.Time = cmp.Or(o.Time, DefaultTime)
	return &server{Options: o, solvers: newPool(o.Search), analyses: semaphore.NewWeighted(poolSize - 1)}
}

// Listen opens a port on the loopback address. Port 0 is any free one.
func Listen(port int) (net.Listener, error) { return net.Listen("tcp", fmt.Sprint("127.0.0.1:", port)) }

// Serve answers requests until the context ends, and returns the reason why it stopped.
func Serve(ctx context.Context, listener net.Listener, o Options) error {
	s := newServer(o)
	web := &http.Server{
		Handler:        s.handler(),
		BaseContext:    func(net.Listener) context.Context { return ctx },
		MaxHeaderBytes: maxRequestBytes,
		ReadTimeout:    transferTime,
		WriteTimeout:   2*s.Time + transferTime, // a search may wait for another
	}
	defer context.AfterFunc(ctx, func() { web.Close() })()
	err := web.Serve(listener)
	web.Close()
	closeErr := s.solvers.close(context.WithoutCancel(ctx)) // no search reads the caller's tables after this
	return cmp.Or(ctx.Err(), err, closeErr)
}

func (s *server) handler() http.Handler {
	files, _ := fs.Sub(page, "page") // fails only for a malformed name
	mux := http.NewServeMux()
	mux.Handle("GET /", http.FileServerFS(files))
	mux.Handle("POST /api/position", s.question(s.answerPosition))
	mux.Handle("POST /api/reply", s.question(s.answerReply))
	mux.Handle("POST /api/verdict", s.question(analyse(s, findVerdict)))
	mux.Handle("POST /api/values", s.question(analyse(s, findValues)))
	mux.Handle("POST /api/puzzle", s.question(s.answerPuzzle))
	return localOnly(http.NewCrossOriginProtection().Handler(mux))
}

// localOnly refuses a request made under any other name than this machine's, as a site's would be if
// it pointed its own name here. Any port will do, since a tunnel may change it. It also forbids the
// page to load anything from elsewhere.
func localOnly(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		host := strings.ToLower((&url.URL{Host: r.Host}).Hostname())
		if !slices.Contains([]string{"127.0.0.1", "localhost", "::1"}, host) {
			http.Error(w, "this server answers only as 127.0.0.1 or localhost", http.StatusForbidden)
			return
		}
		w.Header().Set("Content-Security-Policy", "default-src 'self'; base-uri 'none'; frame-ancestors 'none'")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Cache-Control", "no-cache")
		next.ServeHTTP(w, r)
	})
}

// An answerer answers a question whose terms are the fields of a form.
type answerer func(context.Context, url.Values) (any, error)

// question serves an answer as JSON, and an error as plain text for the page to show.
func (s *server) question(answer answerer) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		r.Body = http.MaxBytesReader(w, r.Body, maxRequestBytes)
		if err := r.ParseForm(); errors.As(err, new(*http.MaxBytesError)) {
			http.Error(w, "the board is too large to show", http.StatusRequestEntityTooLarge)
			return
		} else if err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		r.PostForm.Add("board", s.Board.String()) // defaults, as Get takes a field's first value
		r.PostForm.Add("rules", s.Rules.String())
		result, err := answer(r.Context(), r.PostForm)
		if err != nil {
			http.Error(w, err.Error(), http.StatusUnprocessableEntity)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(result) // fails only if the page has gone
	}
}

func (s *server) answerPosition(_ context.Context, fields url.Values) (any, error) {
	g, err := readGame(fields)
	if err != nil {
		return nil, err
	}
	return g.position(s.Time), nil
}

func (s *server) answerReply(ctx context.Context, fields url.Values) (any, error) {
	g, err := readGame(fields)
	if err != nil {
		return nil, err
	}
	return s.solvers.lend(ctx, func(solver *search.Solver) (any, error) {
		return chooseReply(ctx, solver, g, g.opponent.limit(s.Time))
	})
}

// analyse makes an answerer of a search from the present position of a game.
func analyse[T any](s *server, find func(context.Context, *search.Solver, game) (T, error)) answerer {
	return func(ctx context.Context, fields url.Values) (any, error) {
		g, err := readGame(fields)
		if err != nil {
			return nil, err
		}
		if err := s.analyses.Acquire(ctx, 1); err != nil {
			return nil, err
		}
		defer s.analyses.Release(1)
		return s.solve(ctx, func(ctx context.Context, solver *search.Solver) (any, error) { return find(ctx, solver, g) })
	}
}

func (s *server) answerPuzzle(ctx context.Context, fields url.Values) (any, error) {
	rules, err := retro.ParseRules(fields.Get("rules"))
	if err != nil {
		return nil, err
	}
	number, err := strconv.Atoi(fields.Get("puzzle"))
	if err != nil || number < 1 || number > lastPuzzle {
		return nil, fmt.Errorf("the puzzles are numbered from 1 to %d; other rules have others", lastPuzzle)
	}
	return s.solve(ctx, func(ctx context.Context, solver *search.Solver) (any, error) {
		return findPuzzle(ctx, solver, rules, number)
	})
}

// solve runs a search, which ends when its time is up or its page has gone.
func (s *server) solve(ctx context.Context, find func(context.Context, *search.Solver) (any, error)) (any, error) {
	result, err := s.solvers.lend(ctx, func(solver *search.Solver) (any, error) {
		ctx, cancel := context.WithTimeout(ctx, s.Time)
		defer cancel()
		return find(ctx, solver)
	})
	if errors.Is(err, context.DeadlineExceeded) {
		err = fmt.Errorf("this board is too large to solve in %v: start the server with a longer --time", s.Time)
	}
	return result, err
}
