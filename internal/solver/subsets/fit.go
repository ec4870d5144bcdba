package subsets

import (
	"encoding/json"
	"math"
	"math/rand/v2"

	"negative/retro"
)

// The weights are fitted to positions that the search itself meets, on random boards. An estimate is fitted by least
// squares to the true lead. The ranks are fitted as the logarithms of odds, to choose a winning move, and among
// those one whose proof is short.

const (
	fitSeed      = 1
	fitPasses    = 2   // each searches with the weights of the one before
	fitBoards    = 400 // in a pass, under rules other than partisan
	partisanMore = 4   // times as many under partisan rules
	perBoard     = 10  // positions that are taken from each board's search
	fitEpochs    = 12
	thrift       = 0.7 // a winning move's odds go as its proof's size to the minus this power
)

// Fit returns the text of weights.json. It takes a few minutes.
func Fit() ([]byte, error) {
	random := rand.New(rand.NewPCG(fitSeed, 0))
	byRules := map[retro.Rules]*weights{}
	for _, rules := range retro.AllRules() { // a pass leads to rules that are fitted earlier
		byRules[rules] = new(weights)
		byRules[rules].Result[coreMoves] = -unit
		boards := fitBoards
		if rules == retro.Partisan {
			boards *= partisanMore
		}
		var leads, choices []example
		for pass := range fitPasses {
			leads, choices = leads[:0], choices[:0]
			for range boards * (pass + 1) / fitPasses {
				moreLeads, moreChoices := examples(random, rules, byRules)
				leads, choices = append(leads, moreLeads...), append(choices, moreChoices...)
			}
			byRules[rules] = fitWeights(leads, choices)
			byRules[rules].suitLargeBoards(rules)
		}
	}
	return json.Marshal(byRules)
}

// suitLargeBoards adds what the small boards of the fit do not show. On large ones, a pass leads to so much smaller a search
// that it is always worth trying first. And where the kinds of squares say little of who wins, a move with fewer replies is better.
func (w *weights) suitLargeBoards(rules retro.Rules) {
	if _, hasPass := rules.Pass(); hasPass {
		w.Result[passes] = 1000 * unit
	} else if rules != retro.Partisan {
		w.Result[coreMoves] -= unit * 3 / 2
	}
}

// An example is a position with its lead, or the moves of a position with the odds that each should have.
type example struct {
	features [][]feature
	wanted   []float64
}

// A feature is a multiple of one of the weights, numbered in the order of their fields.
type feature struct {
	weight int
	amount float64
}

const (
	firstSquare    = 0
	firstNeighbour = firstSquare + kinds
	firstResult    = firstNeighbour + kinds
	firstValue     = firstResult + resultFeatures
	turnWeight     = firstValue + kinds
)

// randomBoard returns a rectangle on which random moves have left about some number of squares.
func randomBoard(random *rand.Rand, squares int) retro.Board {
	rows := []int{2, 3, 4, 5, 6, 6}[random.IntN(6)]
	shape := retro.RectangleShape(rows, 36/rows)
	b := shape.Board(random.Uint64N(1 << shape.Squares()))
	for b.Squares() > squares {
		b = b.Take(random.IntN(b.Squares()))
	}
	return b
}

// examples searches a random board, and studies some of the positions that it meets.
func examples(random *rand.Rand, rules retro.Rules, byRules map[retro.Rules]*weights) (leads, choices []example) {
	squares := 17 + random.IntN(6)
	if rules == retro.Partisan {
		squares += 6
	}
	s := New(rules, randomBoard(random, squares))
	s.smallPart = 8
	s.positions = newTable(1 << 12)
	for i := range s.phases {
		s.phases[i].weights = byRules[s.phases[i].rules]
	}
	w := &worker{Search: s, round: &round{spend: func(int64) error { return nil }, left: math.MaxInt64}}
	root := w.root(Position{all: s.all}, retro.Alice)
	if rules == retro.Partisan {
		root.spare += int16(random.IntN(5)-2) - int16(w.estimate(&root)/unit)
	}
	var met []position
	w.watch = func(p position) {
		if p.phase == 0 && size(p.core) > s.smallPart+2 {
			met = append(met, p)
		}
	}
	w.wins(&root)
	w.watch = nil
	for i := 0; i < perBoard && len(met) > 0; i++ {
		// Large positions are few and matter most, so take the largest of several.
		p := met[random.IntN(len(met))]
		for range i * i / 2 {
			if other := met[random.IntN(len(met))]; size(other.core) > size(p.core) {
				p = other
			}
		}
		if rules == retro.Partisan {
			leads = append(leads, w.leadExample(w.start(0, p.core, p.mover)))
		}
		if w.wins(&p) {
			choices = append(choices, w.choiceExample(&p))
		}
	}
	return leads, choices
}

func (w *worker) leadExample(p position) example {
	var kind [MaxSquares]uint16
	w.findKinds(&kind, p.all, p.mine)
	features := []feature{{weight: turnWeight, amount: 1}}
	for rest := p.all; rest != 0; rest &= rest - 1 {
		features = append(features, feature{weight: firstValue + int(kind[first(rest)]), amount: 1})
	}
	lead := -float64(w.mostThatLose(p, 0)) - 0.5
	return example{features: [][]feature{features}, wanted: []float64{lead}}
}

func (w *worker) choiceExample(p *position) (e example) {
	var kind [MaxSquares]uint16
	w.findKinds(&kind, p.all, p.mine)
	known, scratch := w.positions, newTable(1<<10)
	for _, move := range w.moves(nil, p) {
		e.features = append(e.features, w.moveFeatures(&kind, p, &move))
		odds := 0.0
		if !w.wins(&move) {
			clear(scratch)
			w.positions = scratch
			before := w.searched
			w.wins(&move)
			odds = math.Pow(float64(w.searched-before+1), -thrift)
			w.positions = known
		}
		e.wanted = append(e.wanted, odds)
	}
	return e
}

// moveFeatures lists what [worker.rank] adds up.
func (s *Search) moveFeatures(kind *[MaxSquares]uint16, p, move *position) (features []feature) {
	for i, amount := range results(p, move) {
		features = append(features, feature{weight: firstResult + i, amount: float64(amount)})
	}
	if move.last != noSquare {
		features = append(features, feature{weight: firstSquare + int(kind[move.last]), amount: 1})
		for around := s.neighbours[move.last] & p.all; around != 0; around &= around - 1 {
			features = append(features, feature{weight: firstNeighbour + int(kind[first(around)]), amount: 1})
		}
	}
	return features
}

// A model is the weights while they are fitted.
type model [turnWeight + 1]float64

func (m *model) sum(features []feature) (sum float64) {
	for _, f := range features {
		sum += m[f.weight] * f.amount
	}
	return sum
}

func (m *model) step(features []feature, by float64) {
	for _, f := range features {
		m[f.weight] += by * f.amount
	}
}

// fitWeights descends the gradient, an example at a time.
func fitWeights(leads, choices []example) *weights {
	var m model
	for epoch := range fitEpochs {
		rate := 0.02 / float64(1+epoch)
		for _, e := range leads {
			m.step(e.features[0], rate/4*(e.wanted[0]-m.sum(e.features[0])))
		}
		for _, e := range choices {
			odds := make([]float64, len(e.features))
			var total, wantedTotal float64
			for i, features := range e.features {
				odds[i] = math.Exp(m.sum(features))
				total += odds[i]
				wantedTotal += e.wanted[i]
			}
			for i, features := range e.features {
				m.step(features, rate*(e.wanted[i]/wantedTotal-odds[i]/total))
			}
		}
	}
	var rounded [len(m)]int32
	for i, weight := range m {
		rounded[i] = int32(math.Round(weight * unit))
	}
	w := &weights{Turn: rounded[turnWeight]}
	copy(w.Square[:], rounded[firstSquare:])
	copy(w.Neighbour[:], rounded[firstNeighbour:])
	copy(w.Result[:], rounded[firstResult:])
	copy(w.Value[:], rounded[firstValue:])
	return w
}
