package layers

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"

	"negative/internal/solver/kernel"
)

// A layout says how a layer is cut into pieces: runs of whole shapes, each with all its planes.
type layout struct{ shapes, shapeWords, perPiece int }

func (p *Plan) layout(k int) layout {
	shapeWords := p.recurrence.planes(k) * kernel.Words(k)
	return layout{p.layers[k].len(), shapeWords, max(p.pieceWords/shapeWords, 1)}
}

func (l layout) pieces() int { return (l.shapes + l.perPiece - 1) / l.perPiece }

// size returns the words of the layer, and pieceSize those of its largest piece.
func (l layout) size() int      { return l.shapes * l.shapeWords }
func (l layout) pieceSize() int { return min(l.perPiece, l.shapes) * l.shapeWords }

// span returns the first shape of a piece, and the one after its last.
func (l layout) span(piece int) (first, end int) {
	return piece * l.perPiece, min((piece+1)*l.perPiece, l.shapes)
}

// shapesIn returns the number of shapes in a run of pieces.
func (l layout) shapesIn(first, end int) int { return min(end*l.perPiece, l.shapes) - first*l.perPiece }

// Pieces returns the number of pieces in a layer.
func (p *Plan) Pieces(layer int) int { return p.layout(layer).pieces() }

// ID is a fingerprint of what the plan's pieces mean: two plans with one ID can share a store.
func (p *Plan) ID() string {
	const version = 1 // of the meaning of a table's bits
	hash := sha256.New()
	fmt.Fprintln(hash, version, p.solves, p.pieceWords)
	for k := range p.layers {
		classes, layer := &p.classes[k], &p.layers[k]
		fmt.Fprintln(hash, classes.len(), layer.len())
		hash.Write(classes.keys)
		hash.Write(bytesOf(layer.keys))
	}
	return hex.EncodeToString(hash.Sum(nil)[:16])
}
