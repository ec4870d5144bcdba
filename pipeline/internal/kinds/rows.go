package kinds

import (
	"negative/pipeline/internal/config"
	"negative/pipeline/internal/rows"
)

// Boards has a row for each board.
var Boards = define(&Kind{
	Order: 100, Name: "boards", Phrase: "rows", Bytes: 2.9, Asked: hasRows,
	Rows: &Rows{Table: rows.Boards, PerFile: 1 << 22, Marks: -1, ArrowBytes: 25, CoreSeconds: 0.12e-6},
})

// Moves has a row for each move on each board.
var Moves = define(&Kind{
	Order: 101, Name: "moves", Phrase: "moves", Bytes: 2.3, PerSquare: true,
	Asked: func(s config.Sweep, squares int) bool { return s.Moves && hasRows(s, squares) },
	Rows:  &Rows{Table: rows.Moves, PerFile: 1 << 18, Marks: valuesMark, ArrowBytes: 25, CoreSeconds: 0.1e-6},
})

func hasRows(s config.Sweep, squares int) bool { return squares <= s.RowsUpTo }
