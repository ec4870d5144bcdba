package cgt

import "strings"

// A textArena keeps all the text that is written to it. It has chunks, since one long text would be
// copied whenever it grew.
type textArena struct {
	strings.Builder          // the last chunk
	chunks          []string // that are full
	fullBytes       int64    // the size of those
}

// A span is a place in a textArena. The zero span is empty.
type span struct {
	chunk      uint16 // a describer starts afresh long before it has too many
	start, end uint32
}

// chunkBytes is the size of a chunk, unless one text overruns it.
const chunkBytes = 256 << 10

// makeRoom starts a new chunk if the last is nearly full.
func (a *textArena) makeRoom() {
	if a.Len() > chunkBytes-chunkBytes/64 {
		a.chunks, a.fullBytes = append(a.chunks, a.String()), a.bytes()
		a.Reset()
		a.Grow(chunkBytes)
	}
}

// since returns what has been written since the last chunk had the given length.
func (a *textArena) since(start int) span {
	return span{uint16(len(a.chunks)), uint32(start), uint32(a.Len())}
}

func (a *textArena) read(s span) string {
	if int(s.chunk) < len(a.chunks) {
		return a.chunks[s.chunk][s.start:s.end]
	}
	return a.String()[s.start:s.end]
}

func (a *textArena) bytes() int64 { return a.fullBytes + int64(a.Cap()) }
