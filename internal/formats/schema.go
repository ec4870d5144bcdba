package formats

// Each table's schema is a struct here, and each field is the column that its first tag names. A second
// tag may say:
//
//	store:"null"      the empty string, or a negative number, is stored as null
//	store:"rising"    the integers mostly rise in small steps, so store differences
//	store:"distinct"  no string of a row stands twice, so try no dictionary
//	since:"N"         the column came with version N of the schema, and is null in older files
//
// A new column goes last, holds numbers or strings, and is tagged with a version above any that a
// release has written for its table.

// baseSchema is the least version that is written. Version 1 has encodings that some readers get wrong,
// and up to version 2 the root of a Parquet schema is marked as repeated.
const baseSchema = 3

// Null stands for a missing number in a column that may be null.
const Null = -1

// A Batch is some rows of one of the large tables, a column at a time.
type Batch interface{ Boards | Moves | LightsOut }

// Boards is a batch of boards/: a row for each board under each rules.
type Boards struct {
	Rules           Labels    `column:"rules"`
	ShapeName       Labels    `column:"shape_name"`
	Family          Labels    `column:"family"`
	Height          []int32   `column:"height"`
	Width           []int32   `column:"width"`
	Squares         []int32   `column:"squares"`
	Number          []int64   `column:"number" store:"rising"`
	Board           Texts     `column:"board"`
	Lowest          []bool    `column:"lowest"`
	Outcome         Labels    `column:"outcome"`
	AliceWinsFirst  []bool    `column:"alice_wins_first"`
	AliceWinsSecond []bool    `column:"alice_wins_second"`
	AliceMoves      []int64   `column:"alice_moves"`
	BobMoves        []int64   `column:"bob_moves"`
	Value           Labels    `column:"value" store:"null"`
	Grundy          []int32   `column:"grundy" store:"null"`
	AliceRemoteness []int32   `column:"alice_remoteness" store:"null"`
	AlicePassWins   []int32   `column:"alice_pass_wins" since:"2"`
	BobPassWins     []int32   `column:"bob_pass_wins" since:"2"`
	Place           []int32   `column:"place" since:"2"`
	Bidding         Labels    `column:"bidding" since:"2"`
	BiddingFloat    []float64 `column:"bidding_float" since:"3"`
}

// Moves is a batch of moves/: a row for each move of each player on each board.
type Moves struct {
	Rules        Labels  `column:"rules"`
	ShapeName    Labels  `column:"shape_name"`
	Squares      []int32 `column:"squares"`
	Number       []int64 `column:"number" store:"rising"`
	Player       Labels  `column:"player"`
	Row          []int32 `column:"move_row"`
	Column       []int32 `column:"move_column"`
	Winning      []bool  `column:"winning"`
	BoardAfter   Texts   `column:"board_after"`
	OutcomeAfter Labels  `column:"outcome_after"`
	ValueAfter   Labels  `column:"value_after" store:"null"`
	RulesAfter   Labels  `column:"rules_after" since:"2"`
}

// LightsOut is a batch of lights_out/: a row for each board. The puzzle has no rules column.
type LightsOut struct {
	ShapeName    Labels  `column:"shape_name"`
	Squares      []int32 `column:"squares"`
	Number       []int64 `column:"number" store:"rising"`
	Presses      []int32 `column:"presses" store:"null"`
	WhitePresses []int32 `column:"white_presses" store:"null"`
}

// A Row is a row of one of the tables that fit one file.
type Row interface {
	CensusRow | CoverageRow | ValueRow | VerdictRow | CounterexampleRow
}

// A CensusRow counts the colourings of a shape that have one outcome.
type CensusRow struct {
	Rules     string `column:"rules"`
	ShapeName string `column:"shape_name"`
	Family    string `column:"family"`
	Squares   int32  `column:"squares"`
	Outcome   string `column:"outcome"`
	Boards    int64  `column:"boards"`
}

// A CoverageRow says how much a dataset holds of one shape under one rules.
type CoverageRow struct {
	Rules       string `column:"rules"`
	ShapeName   string `column:"shape_name"`
	Family      string `column:"family"`
	Squares     int32  `column:"squares"`
	Boards      int64  `column:"boards"`
	Solved      bool   `column:"solved"`
	RowsPlanned int64  `column:"rows_planned"`
	RowsWritten int64  `column:"rows_written"`
	HasValues   bool   `column:"has_values"`
}

// A ValueRow describes one distinct value. Dyadic numbers stand as exact text and as floats.
type ValueRow struct {
	Value            string  `column:"value" store:"distinct"`
	CGSuite          string  `column:"cgsuite" store:"distinct"`
	Outcome          string  `column:"outcome"`
	LeftStop         string  `column:"left_stop"`
	RightStop        string  `column:"right_stop"`
	Mean             string  `column:"mean"`
	Temperature      string  `column:"temperature"`
	LeftStopFloat    float64 `column:"left_stop_float"`
	RightStopFloat   float64 `column:"right_stop_float"`
	MeanFloat        float64 `column:"mean_float"`
	TemperatureFloat float64 `column:"temperature_float"`
	Reduced          string  `column:"reduced"`
	AtomicWeight     string  `column:"atomic_weight" store:"null"`
	Birthday         int64   `column:"birthday"`
	Boards           int64   `column:"boards"`
	Smallest         string  `column:"smallest" store:"distinct"`
}

// A VerdictRow says how a conjecture fared on the boards of one size.
type VerdictRow struct {
	Conjecture      string `column:"conjecture"`
	Squares         int32  `column:"squares"`
	Tested          int64  `column:"tested"`
	Counterexamples int64  `column:"counterexamples"`
	Undecided       int64  `column:"undecided"`
	Smallest        string `column:"smallest" store:"null"`
	Sample          int64  `column:"sample" since:"3"` // the cases of the size that were drawn, or Null if all were taken
}

// A CounterexampleRow is one case that refutes a conjecture, under the key of its board x.
type CounterexampleRow struct {
	Rules     string `column:"rules"`
	ShapeName string `column:"shape_name" store:"null"`
	Squares   int32  `column:"squares"`
	Number    int64  `column:"number" store:"null"` // Null if there is no x, or it is too large to have one
	Board     string `column:"board" store:"null"`
	Bindings  string `column:"bindings"` // every variable, as a JSON object
}
