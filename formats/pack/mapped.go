package pack

import (
	"errors"
	"fmt"
	"io"
	"sync"
	"time"
	"unsafe"

	"github.com/edsrzf/mmap-go"
)

// MapSection is [ReadSection] without a copy: the numbers stay in the file, and are read as they are
// used. They must not be changed, nor be used once the pack is closed.
func MapSection[T Element](p *Pack, name string, count int64) ([]T, error) {
	a, err := OpenArray[T](p, name, count)
	if err != nil {
		return nil, err
	}
	s := a.section
	if s.size == 0 || s.offset%widthOf[T]() != 0 { // numbers in memory must be aligned
		return ReadSection[T](p, name, count)
	}
	block := make([]byte, min(s.size, blockSize))
	for at := int64(0); at < s.size; at += blockSize {
		if _, err := s.ReadAt(block, at); err != nil && !errors.Is(err, io.EOF) { // for the checksums
			return nil, err
		}
	}
	p.mapping.once.Do(func() { p.mapping.open(p) })
	if p.mapping.err != nil {
		return nil, p.mapping.err
	}
	return unsafe.Slice((*T)(unsafe.Pointer(&p.mapping.bytes[s.offset])), a.length), nil
}

// A mapping is a whole pack as memory.
type mapping struct {
	once  sync.Once
	bytes mmap.MMap
	err   error

	closing  chan struct{}
	trimming sync.WaitGroup
}

// The pages that have been read count as the process's own until it gives them back, which it often
// does if there can be many.
const trimFrom, trimEvery = 1 << 20, 20 * time.Millisecond

func (m *mapping) open(p *Pack) {
	if m.bytes, m.err = mmap.Map(p.file, mmap.RDONLY, 0); m.err != nil {
		m.err = fmt.Errorf("mapping %s: %w", p.Path(), m.err)
		return
	}
	if m.closing = make(chan struct{}); len(m.bytes) < trimFrom {
		return
	}
	m.trimming.Go(func() {
		for {
			select {
			case <-m.closing:
				return
			case <-time.After(trimEvery):
				giveBack(m.bytes)
			}
		}
	})
}

func (m *mapping) close() error {
	if m.bytes == nil {
		return nil
	}
	close(m.closing)
	m.trimming.Wait()
	return m.bytes.Unmap()
}
