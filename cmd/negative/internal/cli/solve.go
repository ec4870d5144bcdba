package cli

import (
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"negative/internal/progress"
	"negative/internal/solver/search"
	"negative/internal/userlist"
	"negative/internal/usertext"
	"negative/retro"
)

func solveCommand(c *command) {
	c.Command = &cobra.Command{
		Use:   "solve BOARD...",
		Short: "Give a board's outcome, value, winning moves and best play",
		Long: `Solve each board. Rows are joined by /, a gap is -, and separate boards are joined by +.
A number is the strip with that number, ring:AAB is a ring, and A^3(AB)^2 is AAAABAB. The
argument - reads one board a line from standard input. In the answer, r2c3 is the square in row 2
and column 3.

Whatever would take too long is left out, and the answer says so. A strip whose value is out of
reach gets proved bounds on it. Exit status 3 means that not even the outcome was within reach.`,
		Example: `  negative solve ABA/BBB/ABA
  negative solve --rules impartial BBBBBB ring:BBBBB 13
  negative solve --brief '(AB)^5' 'A^20B'
  negative solve --rules button --three-players --bidding AABB
  negative solve --outcome '(AB)^3/(BA)^3/(AB)^3/(BA)^3/(AB)^3/(BA)^3'
  negative solve --explain AAAABBAB
  negative solve --json --brief - < boards.txt`,
		Args: needsArguments("a board such as ABA/BBB/ABA", []string{"+", "/"}),
	}
	var explain bool
	s := &c.settings
	analyserFlags(c)
	jsonFlag(c)
	boolFlag(c, &s.OutcomeOnly, "outcome", "give only the outcome, and search ten times as long for it")
	boolFlag(c, &s.Brief, "brief", "give only the outcome, the value and the winning moves (--json keeps the value's properties)")
	boolFlag(c, &explain, "explain", "show the squares that twins and involutions strike out, and a strip being shortened by proved rules")
	boolFlag(c, &s.ThreePlayers, "three-players", "also give the place of the first to move among three players")
	boolFlag(c, &s.Bidding, "bidding", "also give the bidding value")
	c.run = func(args []string) error {
		if s.OutcomeOnly && (s.ThreePlayers || s.Bidding) {
			return refuse("--outcome finds nothing else, so it cannot go with --three-players or --bidding")
		}
		searching := searchDisplay{log: c.options.Log}
		s.Progress = searching.add
		s.BareValue = s.Brief && !c.asJSON
		analyser, err := c.openAnalyser()
		if err != nil {
			return err
		}
		solve := analyser.SolveOrBound
		if explain {
			if !s.Rules.HasValues() {
				return refuse("--explain rewrites values, and %w", search.ErrMisere)
			}
			solve = analyser.Explain
		}
		return c.answerAll(args, userlist.Boards, func(text string) (reply, error) {
			b, err := parseBoard(text)
			if err != nil {
				return nil, err
			}
			defer searching.close()
			solved, err := solve(c.Context(), b)
			if err != nil {
				return nil, fmt.Errorf("board %q: %w", usertext.Clip(text), err)
			}
			return solved, nil
		})
	}
}

// A searchDisplay shows the steps that one board has taken, once they are many.
type searchDisplay struct {
	log     io.Writer
	display *progress.Display
	task    *progress.Task
}

func (s *searchDisplay) add(steps int64) {
	if s.display == nil {
		s.display = progress.NewDisplay(s.log)
		s.task = s.display.Start("searching", "steps", progress.Unknown)
	}
	s.task.Add(float64(steps))
}

func (s *searchDisplay) close() {
	if s.display != nil {
		s.display.Close()
		s.display = nil
	}
}

func parseBoard(text string) (retro.Board, error) {
	b, err := retro.ParseBoard(userlist.Unquote(text))
	if err != nil {
		if info, missing := os.Stat(text); missing == nil && info.Mode().IsRegular() {
			err = fmt.Errorf("%w; to solve the boards in that file, use: negative solve - < %s", err, usertext.Shell(text))
		} else if _, notShape := retro.ParseShape(text); notShape == nil {
			err = fmt.Errorf("%w; that is a shape: give its colours, as in AB/BA, or sweep them all with negative run", err)
		}
	}
	return b, badInput(err)
}
