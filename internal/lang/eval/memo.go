package eval

import (
	"hash/maphash"
	"reflect"
	"sync"
	"sync/atomic"

	"negative/internal/lang/typed"
	"negative/internal/packed"
)

// memos are those of all the definitions, for all the machines of a check or for one.
type memos struct {
	byDefinition sync.Map     // *typed.Recursion → *memo
	room         atomic.Int64 // the bytes left for them
}

func newMemos(room int64) *memos {
	all := new(memos)
	all.room.Store(room)
	return all
}

// A memo remembers the calls of one definition. It forgets none, since a
// recursion that forgot could take for ever. So a check that fills it is refused.
//
// A key is the bytes of a call's arguments. Those of a strip, or of a few integers, fit in a word.
type memo[T any] struct {
	room   *atomic.Int64 // the bytes left for all memos
	seed   maphash.Seed
	shards [256]struct {
		sync.Mutex
		short map[uint64]decided[T]
		other map[string]result[T] // those that have a long key, or are undecided
		_     [40]byte             // gives each lock a line of the cache
	}
}

// A result is that of one call.
type result[T any] struct {
	decided[T]
	undecided error
}

type decided[T any] struct {
	value  T
	height int32 // the depth that the call needs, which is at least 1
}

func memoOf[T any](all *memos, d *typed.Recursion) *memo[T] {
	known, ok := all.byDefinition.Load(d)
	if !ok {
		known, _ = all.byDefinition.LoadOrStore(d, &memo[T]{room: &all.room, seed: maphash.MakeSeed()})
	}
	return known.(*memo[T])
}

// asWord returns a short key in one word. That tells keys apart, since none starts another.
func asWord(key []byte) (word uint64, isShort bool) {
	for i := range min(len(key), 8) {
		word |= uint64(key[i]) << (8 * i)
	}
	return word, len(key) <= 8
}

func (m *memo[T]) get(key []byte) (found result[T], known bool) {
	shard := &m.shards[uint8(maphash.Bytes(m.seed, key))]
	shard.Lock()
	defer shard.Unlock()
	if word, isShort := asWord(key); isShort {
		found.decided, known = shard.short[word]
	}
	if !known {
		found, known = shard.other[string(key)]
	}
	return found, known
}

func (m *memo[T]) put(key []byte, found result[T]) error {
	shard := &m.shards[uint8(maphash.Bytes(m.seed, key))]
	shard.Lock()
	defer shard.Unlock()
	if shard.short == nil {
		shard.short, shard.other = map[uint64]decided[T]{}, map[string]result[T]{}
	}
	const slack = 2 // as a map may be half empty
	bytes := pointedTo(found.value)
	if word, isShort := asWord(key); isShort && found.undecided == nil {
		shard.short[word] = found.decided
		bytes += slack * (bytesOf[uint64](1) + bytesOf[decided[T]](1))
	} else {
		shard.other[string(key)] = found
		bytes += slack*(bytesOf[string](1)+bytesOf[result[T]](1)) + int64(len(key))
	}
	if m.room.Add(-bytes) < 0 {
		return ErrBudget
	}
	return nil
}

// pointedTo returns about how many bytes a result keeps, beside its own.
func pointedTo[T any](value T) (bytes int64) {
	switch value := any(value).(type) {
	case packed.Board:
		bytes = value.LooseBytes()
	case []packed.Board:
		bytes = looseBytes(value)
	}
	if t := reflect.TypeFor[T](); t.Kind() == reflect.Slice {
		bytes += int64(reflect.ValueOf(value).Len()) * int64(t.Elem().Size())
	}
	return bytes
}

// A recentResults stands before a memo, for one machine. It has one place for each short key, and needs
// no lock. Neighbouring cases share most of their parts, so it answers most calls.
type recentResults[T any] [1 << recentResultBits]struct {
	key uint64
	decided[T]
}

const recentResultBits = 13

// get is [memo.get].
func (r *recentResults[T]) get(from *memo[T], key []byte) (found result[T], known bool) {
	const golden = 0x9e3779b97f4a7c15
	word, isShort := asWord(key)
	place := &r[word*golden>>(64-recentResultBits)]
	if isShort && place.key == word && place.height > 0 {
		return result[T]{decided: place.decided}, true
	}
	if found, known = from.get(key); isShort && known && found.undecided == nil {
		place.key, place.decided = word, found.decided
	}
	return found, known
}
