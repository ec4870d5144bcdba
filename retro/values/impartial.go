package values

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"math/bits"
)

// impartial is the arithmetic of Grundy values. A value is at most the number of squares, so a set
// of them fits a word.
type impartial struct{}

func (impartial) add(a, b uint8) uint8 { return a ^ b }

func (impartial) tiling(squares int) tiling { return inRuns(squares) }

// solve gives each colouring the least value that no move leaves. It goes a row at a time, since a
// move in a high bit is open to a whole row or to none of it.
func (impartial) solve(b *block[uint8]) {
	for row := range b.rows {
		first := b.colouring(row, 0)
		var reached [side]uint64
		for bit, windows := range b.moves {
			if bit < sideBits {
				reach(&reached, windows, row, 1<<bit)
			} else if first>>bit&1 != 0 {
				reach(&reached, windows, row, 0)
			}
		}
		values := b.values[first:][:b.columns]
		for column := range values {
			values[column] = uint8(bits.TrailingZeros64(^reached[column%side]))
		}
	}
}

// reach notes the value that one move leaves, in the columns that have every bit of needed.
func reach(reached *[side]uint64, windows []window[uint8], row, needed uint32) {
	var sums [side]uint8
	var constant uint8
	var last *window[uint8]
	for i := range windows {
		w := &windows[i]
		if w.column[side-1] == 0 { // the part is the same all along the row
			constant ^= w.values[w.row[row%side]]
			continue
		}
		if last != nil {
			values, base := last.values, last.row[row%side]
			for c := needed; c < side; c = (c + 1) | needed {
				sums[c] ^= values[base^last.column[c]]
			}
		}
		last = w
	}
	values, base, column := []uint8{0}, uint32(0), &noColumns
	if last != nil {
		values, base, column = last.values, last.row[row%side], &last.column
	}
	for c := needed; c < side; c = (c + 1) | needed {
		reached[c] |= 1 << ((constant ^ sums[c] ^ values[base^column[c]]) % 64)
	}
}

var noColumns [side]uint32

func (r impartial) within(context.Context) arithmetic[uint8] { return r }

func (impartial) name() string { return "impartial" }

func checksum(values []uint8) []byte {
	return binary.LittleEndian.AppendUint32(nil, crc32.ChecksumIEEE(values))
}

func (impartial) encode(w io.Writer, values []uint8) error {
	if _, err := w.Write(checksum(values)); err != nil {
		return err
	}
	_, err := w.Write(values)
	return err
}

func (impartial) decode(data []byte) ([]uint8, error) {
	if len(data) < crc32.Size || !bytes.HasPrefix(data, checksum(data[crc32.Size:])) {
		return nil, errors.New("the checksum of a layer is wrong")
	}
	return data[crc32.Size:], nil
}
