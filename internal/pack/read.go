package pack

import (
	"errors"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"
	"sync"

	"negative/internal/formats"
)

// A Pack is an open file of named sections. All that is read from it is checked against its
// checksums. It is safe for concurrent use.
type Pack struct {
	file    *os.File
	opened  fs.FileInfo // as the file was then
	byName  map[string]*section
	mapping mapping
	windows sync.Pool // of *window
}

// A section is a run of bytes in a [Pack].
type section struct {
	pack         *Pack
	name         string
	offset, size int64
	sums         []byte // four bytes a block
}

// Open opens a pack and reads its index. The error is [formats.ErrDamaged], [formats.ErrNewer] or the file
// system's own.
func Open(path string) (*Pack, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	p := &Pack{file: f}
	if err := p.readIndex(); err != nil {
		f.Close()
		return nil, err
	}
	return p, nil
}

// Close closes the file.
func (p *Pack) Close() error { return errors.Join(p.mapping.close(), p.file.Close()) }

// Has reports whether the pack has a section of the given name.
func (p *Pack) Has(name string) bool { return p.byName[name] != nil }

// Path returns the path at which the pack was opened.
func (p *Pack) Path() string { return p.file.Name() }

// Damaged returns an error that names the pack and is [formats.ErrDamaged], for a reader that finds a
// fault in what it holds.
func (p *Pack) Damaged(format string, args ...any) error {
	return formats.Damaged(p.Path(), format, args...)
}

func (p *Pack) readAt(dst []byte, offset int64) error {
	_, err := p.file.ReadAt(dst, offset)
	if err == io.EOF {
		return p.Damaged("it is cut short")
	}
	return err
}

// A window is a stretch of the file that was read ahead.
type window struct {
	start, end int64
	bytes      [16 << 10]byte
}

// readAhead is readAt for the bytes of a section. Small ones are mostly read in order, so one call of
// the system serves many.
func (p *Pack) readAhead(dst []byte, offset int64) error {
	const small = 1 << 10
	if len(dst) > small {
		return p.readAt(dst, offset)
	}
	w, ok := p.windows.Get().(*window)
	if !ok {
		w = new(window)
	}
	defer p.windows.Put(w)
	if offset < w.start || offset+int64(len(dst)) > w.end {
		n, _ := p.file.ReadAt(w.bytes[:], offset) // if too little is read, readAt says why
		w.start, w.end = offset, offset+int64(n)
		if n < len(dst) {
			return p.readAt(dst, offset)
		}
	}
	copy(dst, w.bytes[offset-w.start:])
	return nil
}

func (p *Pack) readIndex() error {
	var header [headerSize]byte
	if err := p.readAt(header[:], 0); err != nil {
		return err
	}
	switch version := le.Uint32(header[8:]); {
	case string(header[:8]) == magic && version > formats.Version:
		return formats.Newer(p.Path(), int64(version))
	case string(header[:8]) != magic || version < 1 || le.Uint32(header[12:]) != blockSize:
		return p.Damaged("it does not start as a pack does")
	}
	info, err := p.file.Stat()
	if err != nil {
		return err
	}
	p.opened = info
	end := max(info.Size()-footerSize, headerSize)
	var footer [footerSize]byte
	if err := p.readAt(footer[:], end); err != nil {
		return err
	}
	start, count := le.Uint64(footer[:]), le.Uint64(footer[8:])
	if start < headerSize || start > uint64(end) || count > (uint64(end)-start)/8 {
		return p.Damaged("its end is missing or wrong")
	}
	// The checksum is streamed first, so that a wrong offset never decides an allocation.
	sum := crc32.New(castagnoli)
	if _, err := io.Copy(sum, io.NewSectionReader(p.file, int64(start), end+16-int64(start))); err != nil {
		return err
	}
	if sum.Sum32() != le.Uint32(footer[16:]) {
		return p.Damaged("its index fails its checksum")
	}
	index := make([]byte, end-int64(start))
	if err := p.readAt(index, int64(start)); err != nil {
		return err
	}
	if !p.parseIndex(index, int(count), int64(start)) {
		return p.Damaged("its index does not fit its sections")
	}
	return nil
}

// parseIndex reports whether the index describes count sections that stop exactly at end.
func (p *Pack) parseIndex(index []byte, count int, end int64) bool {
	sections := make([]section, count)
	p.byName = make(map[string]*section, count)
	offset, rest := int64(headerSize), index[8*count:]
	for i := range sections {
		size := int64(le.Uint64(index[8*i:]))
		sums := 4 * ((size + blockSize - 1) / blockSize)
		if size < 0 || size > end-offset || sums > int64(len(rest)) {
			return false
		}
		sections[i] = section{pack: p, offset: offset, size: size, sums: rest[:sums]}
		offset, rest = offset+size, rest[sums:]
	}
	names := strings.SplitN(string(rest), "\n", count+1)
	if len(names) <= count || names[count] != "" {
		return false
	}
	for i, name := range names[:count] {
		sections[i].name, p.byName[name] = name, &sections[i]
	}
	return offset == end && len(p.byName) == count
}

var blockBuffers = sync.Pool{New: func() any { return new([blockSize]byte) }}

// read fills dst from an offset, and must stay within the section. It reads and checks the whole of each
// 64 KiB block that it touches.
func (s *section) read(dst []byte, at int64) error {
	for len(dst) > 0 {
		n, err := s.readSome(dst, at)
		if err != nil {
			return err
		}
		dst, at = dst[n:], at+int64(n)
	}
	return nil
}

// readSome reads whole blocks straight into dst, few enough to check while they are in cache, or
// else part of one block through a buffer.
func (s *section) readSome(dst []byte, at int64) (int, error) {
	whole := min(int64(len(dst)), s.size-at, 4*blockSize)
	if at+whole < s.size {
		whole -= whole % blockSize
	}
	if at%blockSize == 0 && whole > 0 {
		return int(whole), s.readBlocks(dst[:whole], at)
	}
	buffer := blockBuffers.Get().(*[blockSize]byte)
	defer blockBuffers.Put(buffer)
	start := at - at%blockSize
	block := buffer[:min(blockSize, s.size-start)]
	if err := s.readBlocks(block, start); err != nil {
		return 0, err
	}
	return copy(dst, block[at-start:]), nil
}

func (s *section) readBlocks(dst []byte, at int64) error {
	if err := s.pack.readAhead(dst, s.offset+at); err != nil {
		return err
	}
	for block := range slices.Chunk(dst, blockSize) {
		if crc32.Checksum(block, castagnoli) != le.Uint32(s.sums[at/blockSize*4:]) {
			return s.pack.Damaged("section %q fails its checksum in the block at byte %d", s.name, at)
		}
		at += blockSize
	}
	return nil
}
