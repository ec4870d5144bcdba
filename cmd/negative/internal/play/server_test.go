package play

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync"
	"testing"
	"time"

	"negative/internal/solver/search"
	"negative/retro"
	"negative/retro/cgt"
)

// patience is how long a test waits for something that is bound to happen.
const patience = 90 * time.Second

var (
	tooHard   = "ABBABAAB/BBABAAAB/AABBBABA/BABAABBB/ABAABBAA/BBBABAAB/AABABBBA/BAABABAA"
	longStrip = "ABBABAABBBABABBAAABABBBBAABABAABBABAAABBABBABABAABBBAABABBAAAABBABABBBAABAABBABABAAABBBABAABABBABBAA"
	// endless is a game whose search looks in the tables, and does not finish.
	endless = "rules=partisan-misere&board=AABABB-BBABAA/BABBAA-ABAABB/ABBBAB-AABABA/BAABAA-BBBAAB"
)

// serve returns the address of a server that lasts as long as the test.
func serve(t *testing.T, s *server) string {
	web := httptest.NewServer(s.handler())
	t.Cleanup(web.Close)
	return web.URL + "/"
}

func request(ctx context.Context, home, question, form string) *http.Request {
	r := httptest.NewRequestWithContext(ctx, http.MethodPost, home+"api/"+question, strings.NewReader(form))
	r.RequestURI = ""
	r.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	return r
}

// post asks a question without a network.
func post(s *server, question, form string) *httptest.ResponseRecorder {
	w := httptest.NewRecorder()
	s.handler().ServeHTTP(w, request(context.Background(), "http://localhost/", question, form))
	return w
}

func ask[T any](t *testing.T, s *server, question, form string) (answer T) {
	t.Helper()
	w := post(s, question, form)
	if err := json.Unmarshal(w.Body.Bytes(), &answer); err != nil {
		t.Fatalf("%s of %s: status %d, %s", question, form, w.Code, w.Body)
	}
	return answer
}

func TestBadRequests(t *testing.T) {
	s := newServer(Options{})
	for _, test := range []struct{ question, form, want string }{
		{"position", "board=ABA/AB", "row 2 has 2 cells but row 1 has 3"},
		{"position", "board=", "it is empty"},
		{"position", "board=--", "the board has no squares"},
		{"position", "board=%zz", "invalid URL escape"},
		{"position", "board=" + strings.Repeat("A", maxCells+1), "it has 401 cells and the limit is 400"},
		{"position", "board=" + strings.Repeat("A", maxRequestBytes), "too large to show"},
		{"position", "board=AB&rules=partizan", `did you mean "partisan"?`},
		{"position", "board=AB&first=Carol", `unknown player "Carol"`},
		{"position", "board=AB&moves=r1c2", "move 1: Alice cannot take r1c2, which is B"},
		{"position", "board=AB&moves=r1c1,r1c1", `move 2: there is no square "r1c1" on -A`},
		{"position", "board=AB&opponent=weak", `unknown opponent "weak"`},
		{"reply", "board=BB", "the game is over"},
		{"values", "board=AB&rules=partisan-misere", "no value under misère rules"},
		{"puzzle", "puzzle=0", "numbered from 1 to 24"},
		{"puzzle", "puzzle=25", "numbered from 1 to 24"},
	} {
		w := post(s, test.question, test.form)
		if w.Code/100 != 4 || !strings.Contains(w.Body.String(), test.want) {
			t.Errorf("%s of %.40s: status %d, %q; want %q", test.question, test.form, w.Code, w.Body, test.want)
		}
	}
}

func TestOnlyThisMachineIsServed(t *testing.T) {
	handler := newServer(Options{}).handler()
	for host, want := range map[string]int{
		"127.0.0.1:6342": 200, "LocalHost:80": 200, "localhost": 200, "[::1]:9000": 200,
		"": 403, "example.test:6342": 403, "localhost.example.test": 403, "127.0.0.1.example.test": 403,
	} {
		r, w := httptest.NewRequest(http.MethodGet, "/", nil), httptest.NewRecorder()
		r.Host = host
		if handler.ServeHTTP(w, r); w.Code != want {
			t.Errorf("Host %q: status %d, want %d", host, w.Code, want)
		}
	}

	r, w := request(t.Context(), "http://localhost/", "reply", "board=AB"), httptest.NewRecorder()
	r.Header.Set("Origin", "http://example.test")
	if handler.ServeHTTP(w, r); w.Code != http.StatusForbidden {
		t.Errorf("a question from another site's page: status %d", w.Code)
	}
}

func TestSearchHasATimeLimit(t *testing.T) {
	s := newServer(Options{Time: 50 * time.Millisecond})
	_, err := s.solve(t.Context(), func(ctx context.Context, solver *search.Solver) (any, error) {
		return solver.Outcome(ctx, retro.Partisan, retro.MustParseBoard(tooHard))
	})
	if err == nil || !strings.Contains(err.Error(), "too large to solve in 50ms") {
		t.Errorf("got error %v", err)
	}
}

func TestAnalysesHoldUpNoMove(t *testing.T) {
	s := newServer(Options{Time: patience, Search: search.Options{Memory: 1 << 30}})
	ctx, leave := context.WithCancel(t.Context())
	begun := make(chan *search.Solver, 2*poolSize)
	neverEnds := analyse(s, func(ctx context.Context, solver *search.Solver, _ game) (any, error) {
		begun <- solver
		<-ctx.Done()
		return nil, ctx.Err()
	})
	var tabs sync.WaitGroup
	for range cap(begun) {
		tabs.Go(func() { _, _ = neverEnds(ctx, url.Values{"board": {"AB"}, "rules": {"partisan"}}) })
	}
	solvers := map[*search.Solver]bool{}
	for range poolSize - 1 {
		solvers[<-begun] = true
	}
	got := ask[reply](t, s, "reply", "board=AABB")
	if got != (reply{Square: "r1c1", Perfect: true}) || len(begun) > 0 {
		t.Errorf("the reply is %v, after %d more analyses began", got, len(begun))
	}
	if each := s.solvers.options.Memory; len(solvers) != poolSize-1 || each*poolSize > s.Search.Memory {
		t.Errorf("the analyses have %d solvers, of %d bytes each", len(solvers), each)
	}
	leave()
	tabs.Wait()
}

// watchedTables hold nothing, and tell when a search first looks in them.
type watchedTables struct {
	retro.Tables
	looked func()
}

func (w watchedTables) Table(key retro.TableKey) (any, error) {
	if key.Kind != string(retro.Outcomes) {
		return nil, nil
	}
	w.looked()
	return nil, nil
}

// checkLeaving requires that a search is cancelled when the client that asked for it leaves, which
// visit does once its channel is closed.
func checkLeaving(t *testing.T, visit func(home string, searching <-chan struct{})) {
	searching := make(chan struct{})
	tables := watchedTables{retro.NewMemoryTables(cgt.NewStore(0)), sync.OnceFunc(func() { close(searching) })}
	s := newServer(Options{Time: 2 * patience, Search: search.Options{Tables: tables}})
	visit(serve(t, s), searching)
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	if s.solvers.close(ctx) != nil {
		t.Fatal("the search goes on")
	}
}

func TestLeavingCancelsTheSearch(t *testing.T) {
	checkLeaving(t, func(home string, searching <-chan struct{}) {
		ctx, leave := context.WithCancel(t.Context())
		go func() { <-searching; leave() }()
		if _, err := http.DefaultClient.Do(request(ctx, home, "verdict", endless)); !errors.Is(err, context.Canceled) {
			t.Fatalf("the request ended with %v", err)
		}
	})
}
