package formats

import "negative/internal/formats/internal/table"

// These make up a batch of a table whose columns a user chooses. Its texts are [Texts] or [Labels].
type (
	// Columns are some rows, a column at a time.
	Columns = table.Columns
	// A Column is a name and some cells.
	Column = table.Column
	// Integers is a column of int64.
	Integers = table.Numbers[int64]
	// Floats is a column of float64.
	Floats = table.Numbers[float64]
	// Bools is a column of conditions.
	Bools = table.Bools
	// WithNulls makes some cells of one of those three null.
	WithNulls = table.WithNulls
)

// WriteColumns streams a table that comes in batches of any length, and returns the number of its rows. It is
// given the columns with no rows, which say themselves whether they are guarded, and a function that lists the batches.
func WriteColumns(out Outputs, empty Columns, list func(add func(Columns) error) error) (rows int64, _ error) {
	w, err := table.NewWriter(empty, out.Parquet, out.Arrow, out.CSV)
	if err != nil {
		return 0, err
	}
	held, text := empty, 0
	err = list(func(batch Columns) error {
		rows += int64(batch.Len())
		for i, c := range batch {
			text += appendCells(held[i].Values, c.Values)
		}
		if held.Len() < BatchRows && text < textAtOnce {
			return nil
		}
		defer held.Reset()
		text = 0
		return w.Write(held)
	})
	if err != nil {
		return 0, err
	}
	if err := w.Write(held); err != nil {
		return 0, err
	}
	return rows, w.Close()
}

// appendCells adds to a column the cells of another of its type, and returns the bytes of their text.
func appendCells(to, from table.Values) (text int) {
	switch to := to.(type) {
	case *Integers:
		*to = append(*to, *from.(*Integers)...)
	case *Floats:
		*to = append(*to, *from.(*Floats)...)
	case *Bools:
		*to = append(*to, *from.(*Bools)...)
	case *WithNulls:
		from := from.(*WithNulls)
		to.Nulls = appendShifted(to.Nulls, from.Nulls, to.Len())
		appendCells(to.Values, from.Values)
	case *Texts:
		from := from.(*Texts)
		to.Ends = appendShifted(to.Ends, from.Ends, int32(len(to.Data)))
		to.Data = append(to.Data, from.Data...)
		text = len(from.Data)
	case *Labels:
		from := from.(*Labels)
		to.IDs = appendShifted(to.IDs, from.IDs, int32(len(to.Names)))
		to.Names = append(to.Names, from.Names...)
		for _, name := range from.Names {
			text += len(name)
		}
	}
	return text
}

func appendShifted[T int | int32](to, from []T, by T) []T {
	to = append(to, from...)
	added := to[len(to)-len(from):]
	for i := range added {
		added[i] += by
	}
	return to
}
