package formats

import (
	"crypto/sha256"
	"encoding/hex"
	"io"
	"os"
)

// A Digest identifies the contents of a file.
type Digest struct {
	Bytes  int64  `json:"bytes"`
	SHA256 string `json:"sha256"` // in lower-case hexadecimal
}

// DigestFile reads a file and returns its digest.
func DigestFile(path string) (Digest, error) {
	f, err := os.Open(path)
	if err != nil {
		return Digest{}, err
	}
	defer f.Close()
	hash := sha256.New()
	n, err := io.Copy(hash, f)
	if err != nil {
		return Digest{}, err
	}
	return Digest{n, hex.EncodeToString(hash.Sum(nil))}, nil
}
