package pack

import "unsafe"

// An Element is a kind of number that sections hold, little-endian.
type Element interface{ ~uint8 | ~uint32 | ~uint64 }

// An Array is a section, or part of one, seen as numbers. It holds none of them in memory.
type Array[T Element] struct {
	section       *section
	first, length int64
}

// OpenArray returns a section as numbers. It is [formats.ErrDamaged] if the pack has no such section, or if
// the section does not hold the given count of them. A negative count allows any.
func OpenArray[T Element](p *Pack, name string, count int64) (Array[T], error) {
	s, width := p.byName[name], widthOf[T]()
	switch {
	case s == nil:
		return Array[T]{}, p.Damaged("it has no section %q", name)
	case s.size%width != 0 || count >= 0 && s.size/width != count:
		return Array[T]{}, p.Damaged("section %q has the wrong length, %d bytes", name, s.size)
	}
	return Array[T]{s, 0, s.size / width}, nil
}

// ReadSection reads the whole of what [OpenArray] opens.
func ReadSection[T Element](p *Pack, name string, count int64) ([]T, error) {
	a, err := OpenArray[T](p, name, count)
	if err != nil {
		return nil, err
	}
	all := make([]T, a.length)
	if err := a.Read(all, 0); err != nil {
		return nil, err
	}
	return all, nil
}

// Slice returns a[from:to]. It panics if they are out of range.
func (a Array[T]) Slice(from, to int64) Array[T] {
	if from < 0 || from > to || to > a.length {
		panic("pack: slice bounds out of range")
	}
	return Array[T]{a.section, a.first + from, to - from}
}

// Read fills dst with the numbers from index first on.
func (a Array[T]) Read(dst []T, first int64) error {
	if first < 0 || int64(len(dst)) > a.length-first {
		return a.section.pack.Damaged("section %q is too short", a.section.name)
	}
	return a.section.read(bytesOf(dst), (a.first+first)*widthOf[T]())
}

func widthOf[T Element]() int64 { return int64(unsafe.Sizeof(T(0))) }

// bytesOf returns the memory of the elements, which is their stored form on every supported
// processor.
func bytesOf[T Element](elements []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(elements))), int64(len(elements))*widthOf[T]())
}
