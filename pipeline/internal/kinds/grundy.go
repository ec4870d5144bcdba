package kinds

import (
	"bytes"
	"context"
	"encoding/binary"

	"negative/internal/formats"
	"negative/internal/solver/search"
	"negative/internal/solver/values"
	"negative/pipeline/internal/config"
	"negative/pipeline/internal/rows"
	"negative/retro"
	"negative/retro/cgt"
)

// Grundy holds, for each board, a byte: its value under impartial rules.
var Grundy = define(&Kind{
	Order: 98, Name: string(retro.Grundy), Phrase: "Grundy values", Bytes: 1, Mark: valuesMark,
	Asked: func(s config.Sweep, squares int) bool { return squares <= s.ValuesUpTo && s.Rules.Impartial() },
	Solve: solveGrundy, Cost: componentsCost, Read: readEach[uint8], Mappable: true,
	Signs: func(*cgt.Store) SignCheck { return grundySigns },
	Entries: func(table any, _ retro.Rules, _ *cgt.Store) Entries {
		return byteEntries(table, (*search.Solver).Grundy)
	},
	Columns: func(s Section, source *rows.Source) error {
		heaps, err := open[uint8](s, s.colourings())
		source.Add(rows.Bytes(heaps, func(b *formats.Boards) *[]int32 { return &b.Grundy }), rows.ValuesAfter(s.valueAfter))
		return err
	},
})

// An impartial board is P exactly where its Grundy value is 0.
var eachGrundySign = signs(func(heap uint8) retro.Outcome { return retro.OutcomeOf(heap != 0, heap != 0) })

// grundySigns goes a word at a time, and leaves a table that is tiny or wrong to eachGrundySign.
func grundySigns(table any, outcomes *retro.OutcomeTable) (uint64, retro.Outcome, bool) {
	heaps := table.([]uint8)
	for i, wins := range outcomes.AliceWinsFirst {
		if len(heaps) < 64 || nonZero((*[64]uint8)(heaps[64*i:])) != wins {
			return eachGrundySign(table, outcomes)
		}
	}
	return 0, 0, false
}

// nonZero returns a bit for each byte.
func nonZero(heaps *[64]uint8) (set uint64) {
	const low, gather = 0x7f7f7f7f7f7f7f7f, 0x0002040810204081 // the product has each byte's top bit in its top byte
	for i := 0; i < len(heaps); i += 8 {
		word := binary.LittleEndian.Uint64(heaps[i:])
		tops := ((word&low + low) | word) &^ low
		set = set>>8 | tops*gather&(0xff<<56)
	}
	return set
}

// A HeapCount says how many boards of a shape have a Grundy value, and which is the first.
type HeapCount struct{ Boards, First int64 }

// CountGrundy counts a stored table by value. It reads a run that fits in the cache, and scans that
// once for each value. With vector code, those scans are quicker than a single one that tallies every byte.
func CountGrundy(s Section) (counts []HeapCount, _ error) {
	heaps, err := open[uint8](s, s.colourings())
	if err != nil {
		return nil, err
	}
	run := make([]uint8, min(s.colourings(), 256<<10))
	for first := int64(0); first < s.colourings(); first += int64(len(run)) {
		if err := heaps.Read(run, first); err != nil {
			return nil, err
		}
		for heap, left := 0, len(run); left > 0; heap++ {
			if heap == len(counts) {
				counts = append(counts, HeapCount{})
			}
			n := bytes.Count(run, []byte{byte(heap)})
			if n > 0 && counts[heap].Boards == 0 {
				counts[heap].First = first + int64(bytes.IndexByte(run, byte(heap)))
			}
			counts[heap].Boards, left = counts[heap].Boards+int64(n), left-n
		}
	}
	return counts, nil
}

func solveGrundy(ctx context.Context, run *SolverRun) error {
	return solveComponents(ctx, run, values.Grundy, func(squares int, table func(retro.Shape) ([]uint8, error)) Solved {
		tables := solved(run.Kind, squares, table, whole)
		tables.Signs = grundySigns
		return tables
	})
}
