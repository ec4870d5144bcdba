package cli

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"negative/cmd/negative/internal/analysis"
	"negative/internal/output"
	"negative/internal/plot"
	"negative/internal/usertext"
	"negative/retro"
)

func init() { register(drawCommand) }

func drawCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "draw BOARD --out FILE",
		Short: "Draw a board, a line of play or a thermograph",
		Long: `Draw a board as SVG, PDF, PNG or TikZ (.tex), as the ending of FILE says. In a line of play, a circle
marks the square that is taken next. For the thermograph of any value, see calc --thermograph.`,
		Example: `  negative draw ABA/BBB/ABA --out board.pdf
  negative draw BABABB --line alice --out best-play.tex
  negative draw ABA/BBB/ABA --moves r1c1,r2c2 --out opening.svg
  negative draw BAB+BBAAB --thermograph --out heat.png`,
		Args:              takes(1, 1, "one board, such as ABA/BBB/ABA"),
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	openAnalyser := analyserFlags(cmd)
	out := pictureFlag(cmd, "out", "write the picture to FILE")
	first := addFlag(cmd, "line", "PLAYER", "draw a whole game of best play, in which alice or bob starts", retro.Alice, parsePlayer)
	moves := addFlag(cmd, "moves", "LIST", "draw the positions after these moves, such as r1c2,r2c3", nil, parseMoves)
	thermograph := cmd.Flags().Bool("thermograph", false, "draw the thermograph of the board's value")
	force := forceFlag(cmd)
	completeWith(cmd, "line", "alice", "bob")

	draw := func(a *analysis.Analyser, b retro.Board) (plot.Picture, error) {
		switch line := cmd.Flags().Changed("line"); {
		case line && *moves != nil, *thermograph && (line || *moves != nil):
			return plot.Picture{}, badInput(errors.New("give only one of --line, --moves and --thermograph"))
		case line:
			return a.DrawBestPlay(cmd.Context(), b, *first)
		case *moves != nil:
			picture, err := analysis.DrawMoves(a.Rules, b, *moves)
			return picture, badInput(err)
		case !*thermograph:
			return plot.DrawBoard(b), nil
		case !a.Rules.HasValues():
			return plot.Picture{}, badInput(fmt.Errorf("a board has no value, and so no thermograph, under %s rules", a.Rules))
		}
		c, err := a.Calculate(cmd.Context(), `"`+b.String()+`"`)
		if err != nil {
			return plot.Picture{}, err
		}
		return c.DrawThermograph()
	}
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if *out == "" {
			return badInput(errors.New("say where to draw it with --out FILE, which ends in " + strings.Join(plot.Formats(), ", ")))
		}
		if err := output.Check([]string{*out}, nil, *force); err != nil {
			return badInput(err)
		}
		b, err := parseBoard(args[0])
		if err != nil {
			return err
		}
		analyser, err := openAnalyser()
		if err != nil {
			return err
		}
		picture, err := draw(analyser, b)
		if err != nil {
			return namingLimit(err)
		}
		return writePicture(*out, picture)
	}
	return cmd
}

func parsePlayer(text string) (retro.Player, error) {
	for _, p := range []retro.Player{retro.Alice, retro.Bob} {
		if strings.EqualFold(strings.TrimSpace(text), p.String()) {
			return p, nil
		}
	}
	return 0, errors.New("give alice or bob")
}

func parseMoves(text string) ([]string, error) {
	if moves := strings.Fields(strings.ReplaceAll(usertext.Plain(text), ",", " ")); len(moves) > 0 {
		return moves, nil
	}
	return nil, errors.New("give some squares, such as r1c2,r2c3")
}

// pictureFlag adds a file for writePicture.
func pictureFlag(cmd *cobra.Command, name, usage string) *string {
	parse := fileParser(plot.Formats(), func(ending string) bool { return ending != "" })
	return addFlag(cmd, name, "FILE", usage+": .svg, .pdf, .png, or .tex for TikZ", "", parse)
}

// writePicture goes by the file's ending. A name with none, such as that of a pipe, gets SVG.
func writePicture(file string, picture plot.Picture) error {
	data, err := picture.Encode(cmp.Or(filepath.Ext(file), ".svg"))
	if err != nil {
		return err
	}
	return output.WriteBytes(file, data)
}
