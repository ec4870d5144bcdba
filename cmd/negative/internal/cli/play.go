package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"negative/cmd/negative/internal/play"
	"negative/internal/guard"
	"negative/retro"
	"negative/retro/cgt"
)

const (
	// defaultPlayBoard is a board that Alice can win, but not by accident.
	defaultPlayBoard = "AABB/BBAA/BBAA"
	// defaultPlayPort is tried first, so that a saved address works the next time.
	defaultPlayPort = 6342
)

func playCommand(c *command) {
	c.Command = &cobra.Command{
		Use:   "play [BOARD]",
		Short: "Play a board in the browser",
		Long: `Play serves a page on which any board can be played against the computer or another person,
analysed, or set as a puzzle. The computer moves within about two seconds, and says whether its
move is perfect. Play prints the page's address, which only this machine can reach, and runs until
it is interrupted.`,
		Example: "  negative play\n  negative play BABABBAB\n  negative play ring:BBBBBBB --rules impartial\n  negative play '(ABBAB)^20'",
		Args:    takes(0, 1, "one board"),
	}
	port := defaultPlayPort
	o := play.Options{Time: play.DefaultTime}
	solverFlags(c)
	memoryFlag(c)
	addFlag(c, &port, "port", "N", fmt.Sprintf("the port to listen on, or 0 for any (default: %d if it is free)", port), intWithin(0, 65535))
	addFlag(c, &o.Time, "time", "DURATION", fmt.Sprintf("the longest that one search may take (default: %v)", o.Time), parseDuration)

	c.run = func(args []string) error {
		board, err := retro.ParseBoard(append(args, defaultPlayBoard)[0])
		if err == nil {
			err = play.CheckBoard(board)
		}
		if err != nil {
			return badInput(err)
		}
		o.Board, o.Rules = board, c.settings.Rules
		o.Search.Memory = guard.Spare(c.options.Memory) / 4 * 3 // a quarter is left to the collector
		if c.data != "" {
			o.Search.Memory /= 2 // the other half is for the values
			if o.Search.Tables, err = c.openData(cgt.NewStore(o.Search.Memory)); err != nil {
				return err
			}
		}
		listener, err := play.Listen(port)
		if err != nil && !c.given("port") {
			listener, err = play.Listen(0)
		}
		if err != nil {
			return fmt.Errorf("%w; choose another --port", err)
		}
		c.Printf("http://%s/\n", listener.Addr())
		c.PrintErrln("Open that address in a browser. Ctrl-C stops the server.")
		return play.Serve(c.Context(), listener, o)
	}
}
