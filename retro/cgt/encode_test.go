package cgt_test

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"slices"
	"testing"

	"negative/retro/cgt"
)

func encode(t testing.TB, s *cgt.Store, games []cgt.Game) []byte {
	data, err := s.Encode(games)
	if err != nil {
		t.Error(err)
	}
	return data
}

func sample(s *cgt.Store, n int) (games []cgt.Game) {
	for seed := range n {
		g := newGrower(s, seed, allLeaves[seed%3]).game(3)
		games = append(games, g, s.Neg(g), s.Add(g, s.Integer(1)), g)
	}
	return games
}

func TestEncodingIgnoresHandles(t *testing.T) {
	first, second := cgt.NewStore(0), cgt.NewStore(0)
	games := sample(first, trials(300))
	texts := each(games, first.String)
	for _, g := range slices.Backward(games) { // the other store meets the games in another order
		second.MustParse(first.String(first.Neg(g)))
	}
	data := encode(t, first, games)
	for _, s := range []*cgt.Store{second, cgt.NewStore(0)} {
		decoded, err := s.Decode(data)
		if err != nil || !slices.Equal(each(decoded, s.String), texts) || !bytes.Equal(encode(t, s, decoded), data) {
			t.Errorf("the games or their bytes differ in another store (%v)", err)
		}
	}
}

func sealed(body []byte) []byte {
	return binary.LittleEndian.AppendUint32(slices.Clone(body), crc32.ChecksumIEEE(body))
}

func TestEncodingIsStable(t *testing.T) {
	s := cgt.NewStore(0)
	g := s.MustParse("{1/2|^}")
	want := sealed([]byte("cgt\x01\x03" + "\x00\x02\x01\x00\x02\x01\x01\x01\x01\x00\x02\x01\x00\x00" + "\x00\x04\x01\x01" + "\x01"))
	if got := encode(t, s, []cgt.Game{g, s.Neg(g), g}); !bytes.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestDamagedBytesAreAnError(t *testing.T) {
	s := cgt.NewStore(0)
	data := encode(t, s, sample(s, 5))
	damaged := [][]byte{
		sealed([]byte("cgt\x01\xff\xff\xff\xff\x7f")),                                  // more games than bytes
		sealed([]byte("cgt\x01\x01\x00\x02\x01\x00\x00\x00\x00\x00\x00")),              // {0|} as a form
		sealed(append([]byte("cgt\x01\x01\x00"), bytes.Repeat([]byte{2, 1}, 9999)...)), // too deep
	}
	for at := range data {
		flipped := slices.Clone(data)
		flipped[at] ^= 1
		damaged = append(damaged, flipped, data[:at], sealed(data[:min(at, len(data)-5)]))
	}
	for _, data := range damaged {
		if games, err := s.Decode(data); err == nil {
			t.Fatalf("%q decodes to %d games", data, len(games))
		}
	}
}

func FuzzDecode(f *testing.F) {
	s := cgt.NewStore(0)
	data := encode(f, s, sample(s, 3))
	f.Add(data[:len(data)-crc32.Size])
	f.Fuzz(func(t *testing.T, body []byte) {
		s := limited(t)
		games, err := s.Decode(sealed(body))
		if err != nil {
			return
		}
		var again []cgt.Game
		data, err := s.Encode(games)
		if err == nil {
			again, err = s.Decode(data)
		}
		overLimit := errors.Is(err, cgt.ErrMemory) || errors.Is(err, context.DeadlineExceeded)
		if !overLimit && (err != nil || !slices.Equal(again, games)) {
			t.Fatalf("decoded games do not survive encoding: %v", err)
		}
	})
}
