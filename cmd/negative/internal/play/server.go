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
	// Search configures the one solver that all requests share.
	Search search.Options
	// Time bounds each search, with its wait for the solver.
	Time time.Duration
}

type server struct {
	Options
	idle chan *search.Solver // holds the solver while no request does
}

func newServer(o Options) *server {
	o.Time = cmp.Or(o.Time, DefaultTime)
	s := &server{Options: o, idle: make(chan *search.Solver, 1)}
	s.idle <- search.New(o.Search)
	return s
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
		WriteTimeout:   s.Time + transferTime,
	}
	defer context.AfterFunc(ctx, func() { web.Close() })()
	err := web.Serve(listener)
	web.Close()
	<-s.idle // no search reads the caller's tables after this
	return cmp.Or(ctx.Err(), err)
}

func (s *server) handler() http.Handler {
	files, _ := fs.Sub(page, "page") // fails only for a malformed name
	mux := http.NewServeMux()
	mux.Handle("GET /", http.FileServerFS(files))
	mux.Handle("POST /api/position", s.question(answerPosition))
	mux.Handle("POST /api/reply", s.question(aboutGame(s, chooseReply)))
	mux.Handle("POST /api/verdict", s.question(aboutGame(s, findVerdict)))
	mux.Handle("POST /api/values", s.question(aboutGame(s, findValues)))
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

func answerPosition(_ context.Context, fields url.Values) (any, error) {
	g, err := readGame(fields)
	if err != nil {
		return nil, err
	}
	return g.position(), nil
}

// aboutGame makes an answerer of a search from the present position of a game.
func aboutGame[T any](s *server, find func(context.Context, *search.Solver, game) (T, error)) answerer {
	return func(ctx context.Context, fields url.Values) (any, error) {
		g, err := readGame(fields)
		if err := cmp.Or(err, checkSolvable(g.board)); err != nil {
			return nil, err
		}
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

// solve lends the solver to a search, which ends when its time is up or its page has gone.
func (s *server) solve(ctx context.Context, find func(context.Context, *search.Solver) (any, error)) (any, error) {
	ctx, cancel := context.WithTimeout(ctx, s.Time)
	defer cancel()
	select {
	case <-ctx.Done():
		return nil, errors.New("the solver is busy with another board; try again")
	case solver := <-s.idle:
		defer func() { s.idle <- solver }()
		result, err := find(ctx, solver)
		switch {
		case errors.Is(err, context.DeadlineExceeded):
			err = fmt.Errorf("this board is too large to solve in %v: start the server with a longer --time", s.Time)
		case errors.Is(err, search.ErrTooHard):
			solver = search.New(s.Search) // the old one's store of values may be full
		}
		return result, err
	}
}
