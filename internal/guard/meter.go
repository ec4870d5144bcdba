package guard

import (
	"bytes"
	"os"
	"runtime/metrics"
	"strconv"
)

// A meter measures the process, in bytes. It allocates nothing once it is made, because a goroutine that
// allocates is made to wait for the collector just when memory is short.
type meter struct {
	room      int64 // the most that the process may hold
	held      int64 // all that it has from the system
	live      int64 // the same without garbage, as of the last collection
	mapped    int64 // the part of both that is outside the heap
	pointers  int64 // the part of the live heap that the collector must read
	collector int64 // the room for garbage that the collector needs, which is more the more pointers it must follow

	budget  int64
	samples []metrics.Sample
	statm   *os.File // where Linux counts the process's pages; elsewhere it is nil, and reading it fails
	text    [128]byte
}

func newMeter(budget int64) *meter {
	statm, _ := os.Open("/proc/self/statm")
	return &meter{budget: budget, statm: statm, samples: []metrics.Sample{
		{Name: "/memory/classes/total:bytes"},
		{Name: "/memory/classes/heap/released:bytes"},
		{Name: "/memory/classes/heap/free:bytes"},
		{Name: "/memory/classes/heap/objects:bytes"},
		{Name: "/gc/heap/live:bytes"},
		{Name: "/gc/scan/heap:bytes"},
	}}
}

func (m *meter) close() { _ = m.statm.Close() }

func (m *meter) measure() {
	const (
		code = 26 << 20 // the part of [Idle] that is the program's own file

		// A heap of many pointers is the kind that no price foresees, so room is kept for it to grow between ticks.
		mostUnseen = 48 << 20
	)
	metrics.Read(m.samples)
	sample := func(i int) int64 { return int64(m.samples[i].Value.Uint64()) }
	total, released, free := sample(0), sample(1), sample(2)
	objects, liveObjects, scanned := sample(3), sample(4), sample(5)

	m.mapped = Mapped.Load()
	m.pointers = min(scanned, liveObjects)
	m.collector = min(m.pointers/2, liveObjects/7)
	m.room = m.budget - code - min(m.pointers/8, mostUnseen)
	m.held = total - released + m.mapped
	m.live = m.held - free - max(objects-liveObjects, 0)
}

// passes reports whether some of the process's bytes, with some more, are past its room. The runtime also
// counts pages that were never touched, so the system has the last word where it tells what is resident.
func (m *meter) passes(some, more int64) bool {
	if some+more <= m.room {
		return false
	}
	n, _ := m.statm.ReadAt(m.text[:], 0)
	text := m.text[:n]
	var pages [3]int64 // in all, resident, and resident but of files
	for i := range pages {
		var word []byte
		word, text, _ = bytes.Cut(text, []byte(" "))
		pages[i], _ = strconv.ParseInt(string(word), 10, 64)
	}
	return n == 0 || (pages[1]-pages[2])*int64(os.Getpagesize())+more > m.room
}
