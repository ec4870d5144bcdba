package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"sync"

	"github.com/spf13/cobra"

	"negative/cmd/negative/internal/analysis"
	"negative/internal/solver/search"
	"negative/internal/usertext"
	"negative/reports/laws"
	"negative/retro"
)

func init() { register(solveCommand) }

func solveCommand() *cobra.Command {
	cmd := &cobra.Command{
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
  negative solve --explain AAAABBAB
  negative solve --json --brief - < boards.txt`,
		Args:              needsArguments("a board such as ABA/BBB/ABA", []string{"+", "/"}),
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	openAnalyser, json := analyserFlags(cmd), jsonFlag(cmd)
	brief := cmd.Flags().Bool("brief", false, "give only the outcome, the value and the winning moves (--json keeps the value's properties)")
	explain := cmd.Flags().Bool("explain", false, "show a strip being shortened by proved rules")
	threePlayers := cmd.Flags().Bool("three-players", false, "also give the place of the first to move among three players")
	bidding := cmd.Flags().Bool("bidding", false, "also give the bidding value")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		analyser, err := openAnalyser()
		if err != nil {
			return err
		}
		analyser.Brief, analyser.BareValue = *brief, *brief && !*json
		analyser.ThreePlayers, analyser.Bidding = *threePlayers, *bidding
		solve := analyser.SolveOrBound
		if *explain {
			if !analyser.Rules.HasValues() {
				return badInput(fmt.Errorf("--explain rewrites values, and %w", search.ErrMisere))
			}
			solve = explaining(cmd.Context(), analyser)
		}
		return questions{args: args, list: readBoards, json: *json, answer: func(text string) (reply, error) {
			b, err := parseBoard(text)
			if err != nil {
				return nil, err
			}
			solved, err := solve(cmd.Context(), b)
			if err != nil {
				return nil, fmt.Errorf("board %q: %w", usertext.Clip(text), err)
			}
			return solved, nil
		}}.answerAll(cmd)
	}
	return cmd
}

func parseBoard(text string) (retro.Board, error) {
	b, err := retro.ParseBoard(unquote(text))
	if err != nil {
		if info, missing := os.Stat(text); missing == nil && info.Mode().IsRegular() {
			err = fmt.Errorf("%w; to solve the boards in that file, use: negative solve - < %s", err, usertext.Shell(text))
		} else if _, notShape := retro.ParseShape(text); notShape == nil {
			err = fmt.Errorf("%w; that is a shape: give its colours, as in AB/BA, or sweep them all with negative run", err)
		}
	}
	return b, badInput(err)
}

// explaining returns analyser.SolveOrBound with a strip's reduction added to the answer.
func explaining(ctx context.Context, analyser *analysis.Analyser) func(context.Context, retro.Board) (*analysis.Board, error) {
	reducer := sync.OnceValues(func() (*laws.Reducer, error) { return laws.NewReducer(ctx, analyser.Rules) })
	return func(ctx context.Context, b retro.Board) (*analysis.Board, error) {
		if b.Shape().Family() != retro.Strip {
			return nil, badInput(errors.New("--explain is for strips"))
		}
		r, err := reducer()
		if err != nil {
			return nil, err
		}
		reduction, err := r.Reduce(b.Canonical())
		if err != nil {
			return nil, err
		}
		solved, err := analyser.SolveOrBound(ctx, b)
		if err != nil {
			return nil, err
		}
		solved.Reduction = &reduction
		return solved, nil
	}
}
