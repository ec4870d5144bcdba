package oracle

import (
	"math/rand/v2"

	"negative/retro"
)

// RandomBoard returns a graph of any density in random colours. Half are built around an involution, whose
// pairs have colours that are alike or unlike by a rule, so that twins and symmetries are common.
func RandomBoard(random *rand.Rand, squares int) retro.Board {
	order, image := random.Perm(squares), make([]int, squares)
	for square := range image {
		image[square] = square
	}
	for pair := range random.IntN(2) * random.IntN(squares/2+1) {
		a, b := order[2*pair], order[2*pair+1]
		image[a], image[b] = b, a
	}
	neighbours, joined := make([][]int, squares), map[[2]int]bool{}
	join := func(a, b int) {
		if !joined[[2]int{a, b}] {
			joined[[2]int{a, b}], joined[[2]int{b, a}] = true, true
			neighbours[a] = append(neighbours[a], b)
		}
	}
	density := random.Float64() * random.Float64()
	for a := range squares {
		for b := range a {
			if random.Float64() < density {
				join(a, b)
				join(image[a], image[b])
			}
		}
	}
	colours := make([]retro.Colour, squares)
	unlike := [2]retro.Colour{retro.Colour(random.IntN(2)), retro.Colour(random.IntN(2))}
	for square, other := range image {
		switch {
		case other >= square:
			colours[square] = retro.Colour(random.IntN(2))
		case joined[[2]int{square, other}]:
			colours[square] = colours[other] ^ unlike[0]
		default:
			colours[square] = colours[other] ^ unlike[1]
		}
	}
	return GraphShape(neighbours).Paint(colours)
}
