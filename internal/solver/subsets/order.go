package subsets

import (
	_ "embed" // for the weights
	"encoding/json"
	"sync"

	"negative/retro"
)

// Each square has a kind: whether the mover may take it, how many neighbours it has, how many of those
// he may take, and how many of each sort are leaves. A position's value is estimated as a sum over the kinds
// of its squares. A move is ranked by the kinds of its square and its neighbours, and by what it leaves.

const (
	neighbourhoods = 15 // the pairs of a degree up to 4, and a number of neighbours up to that
	leafCounts     = 3  // none, one, or more
	kinds          = 2 * neighbourhoods * leafCounts * leafCounts
)

// The features of what a move leaves, for the player who is then to move.
const (
	spareMoves = iota
	lowBound
	highBound
	coreSquares
	coreMoves
	valuedSquares
	takesValued // whether the move is in a valued part
	takesNone   // whether it takes no square
	passes
	resultFeatures
)

// unit is the weight of one move in an estimate, and of a factor of e in the odds of a move.
const unit = 256

// weights are integers, so that a search takes the same steps on every machine.
type weights struct {
	Square    [kinds]int32          `json:"square"`
	Neighbour [kinds]int32          `json:"neighbour"`
	Result    [resultFeatures]int32 `json:"result"`
	Value     [kinds]int32          `json:"value,omitzero"`
	Turn      int32                 `json:"turn,omitzero"` // what it is worth to be the mover
}

//go:generate go run negative/internal/cmd/dev weights weights.json
//go:embed weights.json
var weightsJSON []byte

// fitted returns the weights that [Fit] found for each set of rules.
var fitted = sync.OnceValue(func() (byRules map[retro.Rules]*weights) {
	if err := json.Unmarshal(weightsJSON, &byRules); err != nil {
		panic(err)
	}
	return byRules
})

// neighbourhood numbers the pairs of a degree and the mover's neighbours. A degree above 4 is scaled down to 4.
var neighbourhood = func() (numbers [MaxSquares][MaxSquares]uint8) {
	for degree := 1; degree < MaxSquares; degree++ {
		scaled := min(degree, 4)
		for mine := range degree + 1 {
			numbers[degree][mine] = uint8(scaled*(scaled+1)/2 + (mine*scaled+degree/2)/degree)
		}
	}
	return numbers
}()

// findKinds sets the kind of each square of a set of whole parts.
func (s *Search) findKinds(kind *[MaxSquares]uint16, set, mine uint64) {
	var leaves uint64
	for rest := set; rest != 0; rest &= rest - 1 {
		square := first(rest)
		around := s.neighbours[square] & set
		owner := uint16(mine >> square & 1)
		number := uint16(neighbourhood[size(around)%MaxSquares][size(around&mine)%MaxSquares])
		kind[square] = (owner*neighbourhoods + number) * leafCounts * leafCounts
		if around&(around-1) == 0 {
			leaves |= rest & -rest
		}
	}
	for rest := s.around.of(leaves) & set; rest != 0; rest &= rest - 1 {
		around := s.neighbours[first(rest)] & leaves
		own, other := min(size(around&mine), leafCounts-1), min(size(around&^mine), leafCounts-1)
		kind[first(rest)] += uint16(own*leafCounts + other)
	}
}

// estimate guesses by how many moves the mover leads, under partisan rules. He wins if he leads at all.
func (s *Search) estimate(p *position) int32 {
	var kind [MaxSquares]uint16
	s.findKinds(&kind, p.core, p.mine)
	weights := s.phases[p.phase].weights
	sum := weights.Turn + unit*int32(p.spare) + unit*int32(p.low+p.high)/2
	for rest := p.core; rest != 0; rest &= rest - 1 {
		sum += weights.Value[kind[first(rest)]]
	}
	return sum
}

// results returns the features of what a move from p leaves.
func results(p, move *position) (features [resultFeatures]int32) {
	features[spareMoves] = int32(move.spare)
	features[lowBound] = int32(move.low)
	features[highBound] = int32(move.high)
	features[coreSquares] = int32(size(move.core))
	features[coreMoves] = int32(size(move.core & move.mine))
	features[valuedSquares] = int32(size(move.all ^ move.core))
	features[takesValued] = int32(^p.core >> move.last & 1)
	features[takesNone] = int32(move.last / noSquare)
	features[passes] = int32(move.phase - p.phase)
	return features
}

// rank sets the rank of some moves from a position.
func (w *worker) rank(p *position, moves []position) {
	var kind [MaxSquares]uint16
	w.findKinds(&kind, p.all, p.mine)
	weights := w.phases[p.phase].weights
	for i := range moves {
		move := &moves[i]
		sum := w.history.bonus(p, move)
		features := results(p, move)
		for feature, weight := range &weights.Result {
			sum += weight * features[feature]
		}
		if move.last != noSquare {
			sum += weights.Square[kind[move.last]]
			for around := w.neighbours[move.last] & p.all; around != 0; around &= around - 1 {
				sum += weights.Neighbour[kind[first(around)]]
			}
		}
		move.rank = sum
	}
}

func bestOf(moves []position) *position {
	best, rank := 0, moves[0].rank
	for i := range moves {
		if moves[i].rank > rank {
			best, rank = i, moves[i].rank
		}
	}
	return &moves[best]
}

// A history says how often each square has lately been a player's winning answer to each other square.
// To answer a move in the same way each time leads to the same sets by many paths, and so to a smaller search.
type history [2][MaxSquares + 1][MaxSquares + 1]int16

// A reward is 1/historyLength of the most that a bonus can be.
const historyLength, mostBonus = 8, unit * 3 / 4

func (h *history) bonus(p, move *position) int32 { return int32(h[p.mover][p.last][move.last]) }

func (h *history) reward(p, move *position) {
	answers := &h[p.mover][p.last]
	for rest := p.mine; rest != 0; rest &= rest - 1 {
		answers[first(rest)] -= answers[first(rest)] / historyLength
	}
	if move.last != noSquare {
		answers[move.last] += mostBonus / historyLength
	}
}
