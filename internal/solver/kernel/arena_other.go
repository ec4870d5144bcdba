//go:build !unix

package kernel

import (
	"context"

	"negative/internal/guard"
)

// NewArena returns zeros, and a function that gives them back.
func NewArena(ctx context.Context, words int) ([]uint64, func(), error) {
	if err := guard.Ask(ctx, 8*int64(words)); err != nil {
		return nil, nil, err
	}
	return make([]uint64, words), func() {}, nil
}
