package cli

import (
	"cmp"
	"errors"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"negative/cmd/negative/internal/analysis"
	"negative/internal/output"
	"negative/internal/plot"
	"negative/internal/usertext"
	"negative/retro"
)

func drawCommand(c *command) {
	c.Command = &cobra.Command{
		Use:   "draw BOARD --out FILE",
		Short: "Draw a board, a line of play or a thermograph",
		Long: `Draw a board as SVG, PDF, PNG or TikZ (.tex), as the ending of FILE says. In a line of play, a circle
marks the square that is taken next. For the thermograph of any value, see calc --thermograph.`,
		Example: `  negative draw ABA/BBB/ABA --out board.pdf
  negative draw BABABB --line alice --out best-play.tex
  negative draw ABA/BBB/ABA --moves r1c1,r2c2 --out opening.svg
  negative draw BAB+BBAAB --thermograph --out heat.png`,
		Args: takes(1, 1, "one board, such as ABA/BBB/ABA"),
	}
	var out string
	var first retro.Player
	var moves []string
	var thermograph bool
	analyserFlags(c)
	pictureFlags(c, &out, "out", "write the picture to FILE")
	addFlag(c, &first, "line", "PLAYER", "draw a whole game of best play, in which alice or bob starts", parsePlayer)
	addFlag(c, &moves, "moves", "LIST", "draw the positions after these moves, such as r1c2,r2c3", parseMoves)
	boolFlag(c, &thermograph, "thermograph", "draw the thermograph of the board's value")
	completeWith(c, "line", "alice", "bob")

	c.run = func(args []string) error {
		if out == "" {
			return refuse("say where to draw it with --out FILE, which ends in %s", strings.Join(plot.Formats, ", "))
		}
		b, err := parseBoard(args[0])
		if err != nil {
			return err
		}
		a, err := c.openAnalyser()
		var picture plot.Picture
		switch {
		case err != nil:
			return err
		case c.given("line") && moves != nil, thermograph && c.given("line", "moves"):
			return refuse("give only one of --line, --moves and --thermograph")
		case c.given("line"):
			picture, err = a.DrawBestPlay(c.Context(), b, first)
		case moves != nil:
			picture, err = analysis.DrawMoves(c.Context(), a.Rules, b, moves)
			err = badInput(err)
		case !thermograph:
			picture = plot.DrawBoard(b)
		case !a.Rules.HasValues():
			return refuse("a board has no value, and so no thermograph, under %s rules", a.Rules)
		default:
			value, err := a.Calculate(c.Context(), `"`+b.String()+`"`)
			if err == nil {
				err = writeThermograph(out, value)
			}
			return namingLimit(err)
		}
		if err != nil {
			return namingLimit(err)
		}
		return writePicture(out, picture)
	}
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

// pictureFlags adds a file for writePicture, and --force. The file is checked before the command runs.
func pictureFlags(c *command, into *string, name, usage string) {
	addFlag(c, into, name, "FILE", usage+": .svg, .pdf, .png, or .tex for TikZ", fileOf(anyFormat, plot.Formats...))
	forceFlag(c)
	c.PreRunE = func(*cobra.Command, []string) error {
		return badInput(output.Check([]string{*into}, nil, c.options.Force))
	}
}

func writeThermograph(file string, of *analysis.Calculation) error {
	picture, err := of.DrawThermograph()
	if err != nil {
		return err
	}
	return writePicture(file, picture)
}

// writePicture goes by the file's ending. A name with none, such as that of a pipe, gets SVG.
func writePicture(file string, picture plot.Picture) error {
	data, err := picture.Encode(cmp.Or(filepath.Ext(file), ".svg"))
	if err != nil {
		return badInput(err)
	}
	return output.WriteBytes(file, data)
}
