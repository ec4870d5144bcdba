package table

import (
	"bytes"
	"math"
	"slices"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/parquet"
	"github.com/apache/arrow/go/v17/parquet/metadata"
)

// A chunk is one column of one row group, encoded for Parquet: always a single page of data, after
// a dictionary if it has entries. Its memory is used again for the next.
type chunk struct {
	data       []byte
	encoding   parquet.Encoding
	dictionary []byte
	entries    int
	statistics metadata.EncodedStatistics

	indices []uint32
}

func (k *chunk) encode(c Column) {
	k.data, k.dictionary, k.entries = k.data[:0], k.dictionary[:0], 0
	k.encoding, k.statistics = c.encoding(), metadata.EncodedStatistics{}
	values := c.Values
	if c.Nullable {
		values = k.encodeNulls(values.(optional), values.Len())
	}
	k.statistics.SetNullCount(int64(c.Values.Len() - values.Len()))
	if values.Len() > 0 {
		values.encode(k)
	} else {
		k.encoding = parquet.Encodings.Plain // in which no values take no bytes
	}
}

// encodeNulls writes the definition levels, and returns the values that are not null.
func (k *chunk) encodeNulls(values optional, rows int) Values {
	if values.allBlank() {
		k.data = appendNullLevels(k.data, rows)
		return new(Texts)
	}
	levels := k.scratch(rows)
	kept := values.withoutNulls(levels)
	k.data = appendLevels(k.data, levels)
	return kept
}

// encoding returns the column's encoding where it has no dictionary. Some readers fail on
// differences in a column with nulls, or of 32 bits.
func (c Column) encoding() parquet.Encoding {
	if _, wide := c.Values.(*Numbers[int64]); wide && c.Rising && !c.Nullable {
		return parquet.Encodings.DeltaBinaryPacked
	}
	return parquet.Encodings.Plain
}

func (k *chunk) scratch(n int) []uint32 {
	k.indices = slices.Grow(k.indices[:0], n)[:n]
	return k.indices
}

func (k *chunk) useDictionary(indices []uint32) {
	k.encoding, k.data = parquet.Encodings.RLEDict, appendIndices(k.data, indices, k.entries)
}

// setBounds copies the bounds, which the footer holds until the file ends. Long ones are left out.
func (k *chunk) setBounds(least, most []byte) {
	if max(len(least), len(most)) <= 256 {
		k.statistics.SetMin(append([]byte{}, least...)).SetMax(append([]byte{}, most...))
	}
}

// present returns the values that are not null, and sets levels to 1 for those and 0 for the rest.
func present[T any](values []T, levels []uint32, isNull func(T) bool) []T {
	count := 0
	for i, v := range values {
		levels[i] = 0
		if !isNull(v) {
			levels[i] = 1
			count++
		}
	}
	if count == len(values) {
		return values
	}
	return slices.DeleteFunc(slices.Clone(values), isNull)
}

func (n *Numbers[T]) allBlank() bool {
	return !slices.ContainsFunc(*n, func(v T) bool { return v >= 0 })
}

func (t *Texts) allBlank() bool { return len(t.Ends) == 0 || t.Ends[len(t.Ends)-1] == 0 }

func (l *Labels) allBlank() bool {
	named := func(name string) bool { return name != "" }
	return !slices.ContainsFunc(l.Names, named) || !slices.ContainsFunc(l.IDs, func(id int32) bool { return named(l.Names[id]) })
}

func (n *Numbers[T]) withoutNulls(levels []uint32) Values {
	return new(Numbers[T](present(*n, levels, func(v T) bool { return v < 0 })))
}

func (b *Bools) encode(k *chunk) { k.data = appendBits(k.data, *b) }

func (n *Numbers[T]) encode(k *chunk) {
	switch values := any([]T(*n)).(type) {
	case []int32:
		encodeIntegers(k, values)
	case []int64:
		encodeIntegers(k, values)
	case []float64:
		encodeFloats(k, values)
	}
}

func encodeFloats(k *chunk, values []float64) {
	k.data = append(k.data, arrow.GetBytes(values)...)
	least, most := slices.Min(values), slices.Max(values)
	if least == 0 { // the format wants a bound of zero to cover both signs
		least = math.Copysign(0, -1)
	}
	if most == 0 {
		most = 0
	}
	if !math.IsNaN(least) {
		k.setBounds(arrow.GetBytes([]float64{least}), arrow.GetBytes([]float64{most}))
		k.statistics.Signed = true
	}
}

func encodeIntegers[T int32 | int64](k *chunk, values []T) {
	least, most := values[0], values[0]
	for _, v := range values {
		least, most = min(least, v), max(most, v)
	}
	k.setBounds(arrow.GetBytes([]T{least}), arrow.GetBytes([]T{most}))
	k.statistics.Signed = true
	switch spread := uint64(most) - uint64(least); {
	case k.encoding == parquet.Encodings.DeltaBinaryPacked && spread < 1<<27 && least >= 0 && most < 1<<30:
		// fastparquet misreads wider differences, and nanoparquet a larger first value.
		k.data = appendDeltas(k.data, values)
	case spread < 256: // the whole range is the dictionary, so nothing is looked up
		entries, indices := make([]T, spread+1), k.scratch(len(values))
		for i := range entries {
			entries[i] = least + T(i)
		}
		for i, v := range values {
			indices[i] = uint32(v - least)
		}
		k.dictionary, k.entries = append(k.dictionary, arrow.GetBytes(entries)...), len(entries)
		k.useDictionary(indices)
	default:
		k.encoding, k.data = parquet.Encodings.Plain, append(k.data, arrow.GetBytes(values)...)
	}
}

func (t *Texts) withoutNulls(levels []uint32) Values {
	last := int32(0)
	kept := &Texts{Data: t.Data}
	for i, end := range t.Ends {
		levels[i] = 0
		if end > last {
			levels[i], kept.Ends, last = 1, append(kept.Ends, end), end
		}
	}
	return kept
}

func (t *Texts) encode(k *chunk) {
	least, most := t.bytes(0), t.bytes(0)
	data, start := slices.Grow(k.data, len(t.Data)+4*len(t.Ends)), int32(0)
	for _, end := range t.Ends {
		text := t.Data[start:end]
		if bytes.Compare(text, most) > 0 {
			most = text
		} else if bytes.Compare(text, least) < 0 {
			least = text
		}
		data, start = appendText(data, text), end
	}
	k.data = data
	k.setBounds(least, most)
}

func (l *Labels) withoutNulls(levels []uint32) Values {
	return &Labels{l.Names, present(l.IDs, levels, func(id int32) bool { return l.Names[id] == "" })}
}

func (l *Labels) encode(k *chunk) {
	var names []string
	indices, indexOfName := k.scratch(len(l.IDs)), make(map[string]uint32, min(len(l.Names), len(l.IDs), 1<<14))
	indexOfID := make([]uint32, len(l.Names)) // counted from 1
	for i, id := range l.IDs {
		if indexOfID[id] == 0 {
			name := l.Names[id]
			if indexOfID[id] = indexOfName[name]; indexOfID[id] == 0 {
				names = append(names, name)
				indexOfID[id], indexOfName[name] = uint32(len(names)), uint32(len(names))
			}
		}
		indices[i] = indexOfID[id] - 1
	}
	k.setBounds([]byte(slices.Min(names)), []byte(slices.Max(names)))
	if len(names) > len(indices)/2 {
		for _, index := range indices {
			k.data = appendText(k.data, names[index])
		}
		return
	}
	for _, name := range names {
		k.dictionary = appendText(k.dictionary, name)
	}
	k.entries = len(names)
	k.useDictionary(indices)
}
