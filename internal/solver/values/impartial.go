package values

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"

	"negative/internal/graph"
	"negative/internal/solver/kernel"
)

// impartial is the arithmetic of Grundy values.
type impartial struct{ portable bool }

func (impartial) add(a, b uint8) uint8 { return a ^ b }

// worker gives each colouring the least value that no move leaves.
func (r impartial) worker(p *plan[uint8]) func(*node[uint8], int) {
	var (
		labelling graph.Labelling
		current   *node[uint8]
		grundy    = kernel.NewGrundy(r.portable)
	)
	return func(n *node[uint8], block int) {
		if n != current {
			g := n.graph()
			moves := make([][]kernel.Part, len(g))
			for bit := range moves {
				for _, part := range p.take(&labelling, g, bit) {
					moves[bit] = append(moves[bit], kernel.Part{Values: part.node.values, Image: part.image, Flip: part.flip})
				}
			}
			grundy.SetMoves(moves)
			current = n
		}
		grundy.Solve(n.values, block)
	}
}

// run is long, since a block takes microseconds and reads on from where the last one stopped.
func (impartial) run() int { return 64 }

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
