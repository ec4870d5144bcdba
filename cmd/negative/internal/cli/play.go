package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"negative/cmd/negative/internal/play"
	"negative/internal/guard"
	"negative/internal/solver/search"
	"negative/retro"
	"negative/retro/cgt"
)

func init() { register(playCommand) }

const (
	// defaultPlayBoard is a board that Alice can win, but not by accident.
	defaultPlayBoard = "AABB/BBAA/BBAA"
	// defaultPlayPort is tried first, so that a saved address works the next time.
	defaultPlayPort = 6342
)

func playCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "play [BOARD]",
		Short: "Play a board in the browser",
		Long: `Play serves a page on which any board can be played against perfect play or another person,
analysed, or set as a puzzle. Strips too long to solve get an opponent that is strong but not
perfect. It prints the page's address, which only this machine can reach, and runs until it is
interrupted.`,
		Example: "  negative play\n  negative play BABABBAB\n  negative play ring:BBBBBBB --rules impartial\n  negative play '(ABBAB)^20'",
		Args:    takes(0, 1, "one board"),
	}
	rules := rulesFlag(cmd)
	data := dataFlag(cmd)
	memory := memoryFlag(cmd)
	port := addFlag(cmd, "port", "N",
		fmt.Sprintf("the port to listen on, or 0 for any (default: %d if it is free)", defaultPlayPort), defaultPlayPort, intWithin(0, 65535))
	limit := addFlag(cmd, "time", "DURATION",
		fmt.Sprintf("the longest that one search may take (default: %v)", play.DefaultTime), play.DefaultTime, parseDuration)

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		board, err := retro.ParseBoard(append(args, defaultPlayBoard)[0])
		if err == nil {
			err = play.CheckBoard(board)
		}
		if err != nil {
			return badInput(err)
		}
		solver := search.Options{Memory: guard.Spare(*memory) / 4 * 3} // a quarter is left to the collector
		if *data != "" {
			solver.Memory /= 2 // the other half is for the values
			if solver.Tables, err = openData(cmd, *data, cgt.NewStore(solver.Memory)); err != nil {
				return err
			}
		}
		listener, err := play.Listen(*port)
		if err != nil && !cmd.Flags().Changed("port") {
			listener, err = play.Listen(0)
		}
		if err != nil {
			return fmt.Errorf("%w; choose another --port", err)
		}
		fmt.Fprintf(cmd.OutOrStdout(), "http://%s/\n", listener.Addr())
		fmt.Fprintln(cmd.ErrOrStderr(), "Open that address in a browser. Ctrl-C stops the server.")
		return play.Serve(cmd.Context(), listener, play.Options{Board: board, Rules: *rules, Search: solver, Time: *limit})
	}
	return cmd
}
