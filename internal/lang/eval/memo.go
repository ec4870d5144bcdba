package eval

import (
	"hash/maphash"
	"reflect"
	"sync"
	"sync/atomic"

	"negative/internal/lang/typed"
	"negative/internal/packed"
)

// A memo remembers the calls of one definition, for all the machines of a check. It forgets none, since a
// recursion that forgot could take for ever. So a check that fills it is refused.
type memo[T any] struct {
	room   *atomic.Int64 // the bytes left for all memos
	seed   maphash.Seed
	shards [256]struct {
		sync.Mutex
		results map[string]result[T] // by the arguments
		_       [48]byte             // gives each lock a line of the cache
	}
}

// A result is that of one call.
type result[T any] struct {
	value     T
	height    int32 // the depth that it needs
	undecided error
}

func memoOf[T any](s *Source, d *typed.Recursion) *memo[T] {
	known, ok := s.memos.Load(d)
	if !ok {
		known, _ = s.memos.LoadOrStore(d, &memo[T]{room: &s.memoRoom, seed: maphash.MakeSeed()})
	}
	return known.(*memo[T])
}

func (m *memo[T]) get(key []byte) (found result[T], known bool) {
	shard := &m.shards[uint8(maphash.Bytes(m.seed, key))]
	shard.Lock()
	found, known = shard.results[string(key)]
	shard.Unlock()
	return found, known
}

func (m *memo[T]) put(key string, found result[T]) error {
	if m.room.Add(-int64(len(key))-found.bytes()) < 0 {
		return ErrBudget
	}
	shard := &m.shards[uint8(maphash.String(m.seed, key))]
	shard.Lock()
	defer shard.Unlock()
	if shard.results == nil {
		shard.results = map[string]result[T]{}
	}
	shard.results[key] = found
	return nil
}

// bytes returns about what a result takes in a map that is half empty, with what it points to.
func (r result[T]) bytes() int64 {
	bytes := 2 * (bytesOf[string](1) + bytesOf[result[T]](1))
	switch value := any(r.value).(type) {
	case packed.Board:
		bytes += value.LooseBytes()
	case []packed.Board:
		bytes += looseBytes(value)
	}
	if t := reflect.TypeFor[T](); t.Kind() == reflect.Slice {
		bytes += int64(reflect.ValueOf(r.value).Len()) * int64(t.Elem().Size())
	}
	return bytes
}
