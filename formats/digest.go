package formats

import (
	"crypto/sha256"
	"encoding/hex"
	"io"

	"negative/formats/internal/guard"
)

// DigestOf returns the digest of the file that [WriteFile] would make, and makes none.
func DigestOf(write func(io.Writer) error) (Digest, error) {
	hash := sha256.New()
	w := &guard.Writer{W: hash}
	err := w.Do(func() error { return write(w) })
	return Digest{w.Bytes, hex.EncodeToString(hash.Sum(nil))}, err
}
