package pack_test

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"negative/internal/formats"
	"negative/internal/pack"
	"negative/internal/testkit"
)

// FuzzOpen gives each pack a footer whose checksum fits, as no random change would get past it.
func FuzzOpen(f *testing.F) {
	le := binary.LittleEndian
	sound := packBytes(f, func(w *pack.Writer) error {
		return errors.Join(pack.WriteSection(w, "1x3", noise(8)), pack.WriteSection[byte](w, "none"), pack.WriteSection(w, "forms", noise(5)))
	})
	footer := len(sound) - 20
	start := le.Uint64(sound[footer:])
	f.Add(sound[:start], sound[start:footer], uint64(3))
	path := filepath.Join(f.TempDir(), "pack")
	f.Fuzz(func(t *testing.T, body, index []byte, count uint64) {
		tail := le.AppendUint64(le.AppendUint64(slices.Clone(index), uint64(len(body))), count)
		tail = le.AppendUint32(tail, crc32.Checksum(tail, crc32.MakeTable(crc32.Castagnoli)))
		testkit.Check(t, os.WriteFile(path, slices.Concat(body, tail), 0o666))
		p, err := pack.Open(path)
		if err == nil {
			defer p.Close()
			for _, name := range append(strings.Split(string(index), "\n"), "1x3") {
				data, err := pack.ReadSection[byte](p, name, -1)
				if err != nil && !errors.Is(err, formats.ErrDamaged) || len(data) > len(body) {
					t.Fatalf("section %q has %d bytes: %v", name, len(data), err)
				}
			}
		} else if !errors.Is(err, formats.ErrDamaged) && !errors.Is(err, formats.ErrNewer) {
			t.Fatal(err)
		}
	})
}
