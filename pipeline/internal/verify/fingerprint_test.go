package verify

import (
	"errors"
	"math/rand/v2"
	"testing"

	"negative/internal/symmetry"
	"negative/pipeline/internal/kinds"
	"negative/pipeline/internal/rows"
	"negative/retro"
)

func TestFingerprintSeesOneWrongBit(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, shape := range []retro.Shape{retro.StripShape(18), retro.StripShape(21), retro.RingShape(19), retro.RectangleShape(4, 5)} {
		n := shape.Squares()
		table, turns := retro.NewBits(n), symmetry.All(shape)
		for range len(table) {
			c := rng.Uint64N(1 << n)
			for _, turn := range turns {
				table.Set(turn(c))
			}
			table.Set(c)
		}
		for _, turn := range symmetry.Generators(shape) {
			for range 8 {
				c := rng.Uint64N(1 << n)
				same := sameFingerprint(t.Context(), 3, n, table, turn)
				table[c/64] ^= 1 << (c % 64)
				if !same || sameFingerprint(t.Context(), 3, n, table, turn) != (turn(c) == c) {
					t.Fatalf("%v: the fingerprint is wrong, with or without a fault at %d", shape, c)
				}
				table[c/64] ^= 1 << (c % 64)
			}
		}
		table[0] ^= 1 << 13
		entries := kinds.Outcomes.Entries(&retro.OutcomeTable{AliceWinsFirst: table}, 0, nil)
		if _, named := errors.AsType[*rows.Mismatch](symmetric(t.Context(), 2, shape, entries)); !named {
			t.Errorf("%v: no wrong board was named", shape)
		}
	}
}
