package cgt

import "strings"

// A scroll keeps all the text that is written to it. It has pages, since one long text would be
// copied whenever it grew.
type scroll struct {
	strings.Builder          // the page in hand
	pages           []string // that are full
	pagesHold       int64    // in bytes
}

// A passage is a place in a scroll. The zero passage is empty.
type passage struct {
	page       uint16 // a describer starts afresh long before it has too many
	start, end uint32
}

// pageBytes is the size of a page, unless one text overruns it.
const pageBytes = 256 << 10

// makeRoom starts a new page if the last is nearly full.
func (s *scroll) makeRoom() {
	if s.Len() > pageBytes-pageBytes/64 {
		s.pages, s.pagesHold = append(s.pages, s.String()), s.bytes()
		s.Reset()
		s.Grow(pageBytes)
	}
}

// since returns what has been written since the page in hand had the given length.
func (s *scroll) since(start int) passage {
	return passage{uint16(len(s.pages)), uint32(start), uint32(s.Len())}
}

func (s *scroll) read(p passage) string {
	if int(p.page) < len(s.pages) {
		return s.pages[p.page][p.start:p.end]
	}
	return s.String()[p.start:p.end]
}

func (s *scroll) bytes() int64 { return s.pagesHold + int64(s.Cap()) }
