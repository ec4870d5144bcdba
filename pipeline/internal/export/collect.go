package export

import (
	"runtime"
	"runtime/metrics"
)

// quickScan is as much memory with pointers in it as the collector goes through in a few milliseconds.
const quickScan = 8 << 20

// collect frees a large file's buffers for the next file, if that is quick. Left to itself the
// collector lets the heap double first, and a long run of files would peak higher than a short one.
func collect() {
	scan := []metrics.Sample{{Name: "/gc/scan/total:bytes"}}
	if metrics.Read(scan); scan[0].Value.Uint64() <= quickScan {
		runtime.GC()
	}
}
