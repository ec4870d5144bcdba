package values

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"

	"negative/retro/cgt"
)

// A saved layer is its fingerprint and then the values of its nodes, as their arithmetic encodes them.

// fingerprint stands for the rules and the nodes of a layer.
func (s *induction[V]) fingerprint(squares int) []byte {
	hash := sha256.New()
	fmt.Fprintln(hash, "layer of values 1", s.arithmetic.name(), squares)
	for _, n := range s.layers[squares] {
		fmt.Fprintf(hash, "%x\n", n.key)
	}
	return hash.Sum(nil)
}

// load returns the values of a layer, or nil if it has to be solved.
func (s *induction[V]) load(ctx context.Context, squares int) ([]V, error) {
	if s.Layers == nil {
		return nil, nil
	}
	data, err := s.Layers.Load(squares)
	if err != nil {
		return nil, err
	}
	data, ours := bytes.CutPrefix(data, s.fingerprint(squares))
	if !ours {
		return nil, nil
	}
	values, err := s.arithmetic.within(ctx).decode(data)
	if _, stopped := errors.AsType[*cgt.LimitError](err); stopped {
		return nil, err
	}
	if err != nil || len(values) != len(s.layers[squares])<<squares {
		return nil, nil
	}
	return values, nil
}

func (s *induction[V]) save(ctx context.Context, squares int, values []V) error {
	if s.Layers == nil {
		return nil
	}
	return s.Layers.Save(squares, func(w io.Writer) error {
		if _, err := w.Write(s.fingerprint(squares)); err != nil {
			return err
		}
		return s.arithmetic.within(ctx).encode(w, values)
	})
}
