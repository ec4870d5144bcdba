package eval

import (
	"cmp"
	"slices"
	"unsafe"

	"negative/internal/packed"
)

// A buffer is the list that one call site keeps from case to case, out of its machine's room.
type buffer[T any] struct {
	list  []T
	held  int64 // the most bytes that it has taken
	loose int64 // the bytes that the boards added by extend point to
}

// reset empties the buffer and makes room for some elements, or fails the machine.
func (b *buffer[T]) reset(m *Machine, elements int) bool {
	if b.list = b.list[:0]; elements > cap(b.list) {
		if !m.hold(&b.held, bytesOf[T](elements)) {
			return false
		}
		b.list = slices.Grow([]T(nil), elements)
	}
	return true
}

// keep takes a short list that was appended to the buffer.
func (b *buffer[T]) keep(m *Machine, list []T) []T {
	if cap(list) > cap(b.list) {
		m.hold(&b.held, bytesOf[T](cap(list))+looseBytes(list))
	}
	b.list = list
	return list
}

func (b *buffer[T]) empty() { b.list, b.loose = b.list[:0], 0 }

// extend appends a list, unless that is undecided.
func (b *buffer[T]) extend(m *Machine, more []T) {
	if m.undecided != nil || !m.spend(len(more)) {
		return
	}
	b.loose += looseBytes(more)
	if m.hold(&b.held, 2*bytesOf[T](len(b.list)+len(more))+b.loose) {
		b.list = append(b.list, more...)
	}
}

// looseBytes returns how much memory the elements of a list point to.
func looseBytes[T any](list []T) (bytes int64) {
	boards, _ := any(list).([]packed.Board)
	for _, board := range boards {
		bytes += board.LooseBytes()
	}
	return bytes
}

func bytesOf[T any](elements int) int64 { return int64(elements) * int64(unsafe.Sizeof(*new(T))) }

// hold raises what a call site holds to the given bytes, and reports whether there is room. Lack of
// room ends the check, so that no verdict depends on it.
func (m *Machine) hold(held *int64, bytes int64) bool {
	if bytes > *held {
		if bytes-*held > m.room {
			m.undecided, m.failure, m.fuel = ErrBudget, cmp.Or(m.failure, ErrBudget), -1
			return false
		}
		m.room, *held = m.room-(bytes-*held), bytes
	}
	return true
}
