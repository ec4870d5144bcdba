package pack_test

import (
	"errors"
	"slices"
	"testing"

	"negative/internal/formats"
	"negative/internal/pack"
	"negative/internal/testkit"
)

func TestMappedSectionsAreThoseRead(t *testing.T) {
	data := noise(2 << 20)
	file := packBytes(t, func(w *pack.Writer) error {
		return errors.Join(pack.WriteSection(w, "large", data), pack.WriteSection[uint8](w, "empty"),
			pack.WriteSection(w, "odd", data[:3]), pack.WriteSection(w, "unaligned", data[:64]))
	})
	p := openPack(t, file)
	for _, name := range []string{"large", "empty", "unaligned"} {
		if !slices.Equal(testkit.Must(pack.MapSection[uint64](p, name, -1)), testkit.Must(pack.ReadSection[uint64](p, name, -1))) {
			t.Errorf("%s differs", name)
		}
	}
	file[len(data)] ^= 1
	if _, err := pack.MapSection[uint64](openPack(t, file), "large", -1); !errors.Is(err, formats.ErrDamaged) {
		t.Errorf("mapping a damaged section gave %v", err)
	}
}
