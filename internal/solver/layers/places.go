package layers

import (
	"context"

	"negative/internal/solver/kernel"
	"negative/retro"
)

// threePlayers is the induction of [retro.Places]. The mover is first if he can leave the next player
// third, and avoids being third if he can leave him anything but second.
type threePlayers struct{}

const (
	notThirdPlane = iota
	secondPlane   // which marks the first places until every move has been tried
)

func (threePlayers) planes(int) int                { return 2 }
func (threePlayers) weight() (bytes, time float64) { return 2, 1 }

func (threePlayers) solve(ctx context.Context, p *parent) error {
	if err := p.reply(ctx, notThirdPlane, p.blank(), retro.B, secondPlane); err != nil {
		return err
	}
	if err := p.reply(ctx, secondPlane, p.blank(), retro.B, notThirdPlane); err != nil || !p.last {
		return err
	}
	second := p.table(secondPlane)
	for i, notThird := range p.table(notThirdPlane) {
		second[i] ^= notThird
	}
	return nil
}

// Places returns the table of [retro.Places] for a shape. The job must be of that kind.
func (l *Layer) Places(shape retro.Shape) ([]uint8, error) {
	_, at, err := locateFor[threePlayers](l, shape)
	if err != nil {
		return nil, err
	}
	planes := [...]retro.Bits{notThirdPlane: retro.NewBits(l.squares), secondPlane: retro.NewBits(l.squares)}
	for plane, table := range planes {
		if err := l.apply(table, at.number, plane, at.reorder(l.squares)); err != nil {
			return nil, err
		}
	}
	places := kernel.NewTable[uint8](1 << l.squares)
	for c := range places {
		second := planes[secondPlane][c/64] >> (c % 64) & 1
		notThird := planes[notThirdPlane][c/64] >> (c % 64) & 1
		places[c] = uint8(3 - 2*notThird + second)
	}
	return places, nil
}
