// Package pack reads and writes packs: files of named, checksummed sections, which hold a dataset's
// tables and the saved layers of a sweep. docs/dataset.md says what the sections of each kind of table
// hold, and [negative/pipeline.OpenTables] reads them as Go values.
package pack

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"slices"
	"strings"

	"negative/internal/formats"
)

// A pack is laid out as follows, with no padding. Numbers are little-endian.
//
//	header    the magic, then the format version and the block size as uint32
//	sections  one after another
//	index     each section's length as uint64; the CRC-32C of each block of each section as uint32;
//	          each section's name and a line feed
//	footer    the index's offset and the number of sections as uint64, then the CRC-32C of the
//	          index and those two numbers
const (
	magic      = "NEGPACK\n"
	headerSize = 16
	footerSize = 20
	blockSize  = 64 << 10
)

var (
	le         = binary.LittleEndian
	castagnoli = crc32.MakeTable(crc32.Castagnoli)
)

// A Writer streams named sections into a pack. Its first error stays, and Close returns it.
type Writer struct {
	w       io.Writer
	err     error
	size    uint64
	lengths []uint64
	sums    []uint32
	names   []byte
}

// NewWriter starts a pack.
func NewWriter(w io.Writer) *Writer {
	p := &Writer{w: w}
	_, _ = p.write(le.AppendUint32(le.AppendUint32([]byte(magic), formats.Version), blockSize)) // kept in p.err
	return p
}

// Begin starts a section, to which writes go until the next one starts.
func (p *Writer) Begin(name string) error {
	if strings.Contains(name, "\n") {
		return p.fail(fmt.Errorf("the section name %q has a line break", name))
	}
	p.names = append(append(p.names, name...), '\n')
	p.lengths = append(p.lengths, 0)
	return p.err
}

// Write adds bytes to the current section.
func (p *Writer) Write(data []byte) (int, error) {
	if len(p.lengths) == 0 {
		return 0, p.fail(errors.New("a write to a pack before its first section"))
	}
	length := &p.lengths[len(p.lengths)-1]
	for rest := data; len(rest) > 0; {
		used := int(*length % blockSize)
		if used == 0 {
			p.sums = append(p.sums, 0)
		}
		n := min(len(rest), blockSize-used)
		sum := &p.sums[len(p.sums)-1]
		*sum = crc32.Update(*sum, castagnoli, rest[:n])
		*length += uint64(n)
		rest = rest[n:]
	}
	return p.write(data)
}

// WriteArrays adds numbers to the current section of a pack.
func WriteArrays[T Element](p *Writer, arrays ...[]T) error {
	for _, array := range arrays {
		if _, err := p.Write(bytesOf(array)); err != nil {
			return err
		}
	}
	return nil
}

// WriteSection writes a whole section from one or more arrays.
func WriteSection[T Element](p *Writer, name string, arrays ...[]T) error {
	return cmp.Or(p.Begin(name), WriteArrays(p, arrays...))
}

// Close ends the pack, unless two sections have one name. It does not close the writer beneath.
func (p *Writer) Close() error {
	names := strings.Split(strings.TrimSuffix(string(p.names), "\n"), "\n")
	slices.Sort(names) // which is quick, as a table's are in order
	if len(slices.Compact(names)) < len(p.lengths) {
		return p.fail(errors.New("the name of a section is used twice"))
	}
	index := append(append(bytesOf(p.lengths), bytesOf(p.sums)...), p.names...)
	index = le.AppendUint64(le.AppendUint64(index, p.size), uint64(len(p.lengths)))
	_, err := p.write(le.AppendUint32(index, crc32.Checksum(index, castagnoli)))
	return err
}

func (p *Writer) write(data []byte) (n int, _ error) {
	if p.err == nil {
		n, p.err = p.w.Write(data)
	}
	p.size += uint64(n)
	return n, p.err
}

func (p *Writer) fail(err error) error {
	p.err = cmp.Or(p.err, err)
	return p.err
}
