package pack

import (
	"cmp"
	"fmt"
	"sync"
	"time"
	"unsafe"

	"github.com/edsrzf/mmap-go"
)

// MapSection is [ReadSection] without a copy: the numbers stay in the file, and are read as they are
// used. They must not be changed, nor be used once the pack is closed. The file can change under
// them, so what is worked out from them stands only if [Pack.Intact] succeeds afterwards.
func MapSection[T Element](p *Pack, name string, count int64) ([]T, error) {
	a, err := OpenArray[T](p, name, count)
	if err != nil {
		return nil, err
	}
	s := a.section
	if s.size == 0 || s.offset%widthOf[T]() != 0 { // numbers in memory must be aligned
		return ReadSection[T](p, name, count)
	}
	if err := s.check(); err != nil {
		return nil, err
	}
	p.mapping.once.Do(func() { p.mapping.open(p) })
	if p.mapping.err != nil {
		return nil, p.mapping.err
	}
	p.mapping.sections.Store(s, nil)
	return unsafe.Slice((*T)(unsafe.Pointer(&p.mapping.bytes[s.offset])), a.length), nil
}

// check reads the whole section, for its checksums.
func (s *section) check() error {
	block := make([]byte, min(s.size, blockSize))
	for at := int64(0); at < s.size; at += blockSize {
		if err := s.readBlocks(block[:min(blockSize, s.size-at)], at); err != nil {
			return err
		}
	}
	return nil
}

// Untouched returns [formats.ErrDamaged] if the file's size or time shows that it has been written to
// since it was opened. It reads nothing.
func (p *Pack) Untouched() error {
	now, err := p.file.Stat()
	if err != nil {
		return err
	}
	if now.Size() != p.opened.Size() || !now.ModTime().Equal(p.opened.ModTime()) {
		return p.Damaged("it was changed while it was being read")
	}
	return nil
}

// Intact is [Pack.Untouched], and also holds each mapped section to its checksums again.
func (p *Pack) Intact() error {
	for s := range p.mapping.sections.Range {
		if err := s.(*section).check(); err != nil {
			return cmp.Or(p.Untouched(), err)
		}
	}
	return p.Untouched()
}

// A mapping is a whole pack as memory.
type mapping struct {
	once  sync.Once
	bytes mmap.MMap
	err   error

	sections sync.Map // whose keys are the *section that have been mapped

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
	m.closing = make(chan struct{})
	if len(m.bytes) < trimFrom {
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
