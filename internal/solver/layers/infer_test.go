package layers

import (
	"reflect"
	"testing"

	"negative/internal/graph"
	"negative/internal/testkit"
	"negative/retro"
)

// Whether a move was labelled or inferred, its parts must be the graph that it leaves. The trees make
// lists widen their padding after some of their classes are cut.
func TestEveryMoveLeavesItsParts(t *testing.T) {
	for _, shapes := range [][]retro.Shape{parseShapes("4x5"), parseShapes("torus4x4", "2x9"), append(upTo(11, retro.Tree), parseShapes("3x5")...)} {
		p := testkit.Must(NewPlan(t.Context(), Job{Shapes: shapes}, 1))
		other := testkit.Must(NewPlan(t.Context(), Job{Shapes: shapes}, 5))
		if p.ID() != other.ID() || !reflect.DeepEqual(p.children, other.children) {
			t.Errorf("the plan of %v depends on the workers", shapes[0])
		}
		for squares := 1; squares < len(p.classes); squares++ {
			for number := range p.classes[squares].len() {
				for square := range squares {
					checkMove(t, p.classes, classOf(squares, number), square)
				}
			}
		}
	}
}

func checkMove(t *testing.T, cs classes, class classID, taken int) {
	var room, partRoom [graph.MaxVertices]uint64
	g := cs.graph(&room, class)
	kept := g.All() &^ (1 << taken)
	unseen := kept
	parts, left := cs.take(class, taken)
	for _, part := range parts {
		if part == noClass {
			continue
		}
		for i, around := range cs.graph(&partRoom, part) {
			var neighbours uint64
			for j, square := range left[:part.squares()] {
				neighbours |= around >> j & 1 << (square &^ flipped)
			}
			square := left[i] &^ flipped
			if neighbours != g[square]&kept || uint64(left[i]/flipped) != g[taken]>>square&1 {
				t.Fatalf("taking %d from %b leaves other neighbours of %d", taken, g, square)
			}
			unseen &^= 1 << square
		}
		left = left[part.squares():]
	}
	if unseen != 0 || len(left) > 0 {
		t.Fatalf("taking %d from %b loses the squares %b", taken, g, unseen)
	}
}
