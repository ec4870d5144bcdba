package work

import (
	"path/filepath"
	"runtime"
	"runtime/debug"
)

// FreeDisk returns the bytes that can be written where a folder is, or will be once it is made.
func FreeDisk(dir string) (int64, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return 0, err
	}
	for {
		free, err := freeDisk(dir)
		if err == nil || dir == filepath.Dir(dir) {
			return free, err
		}
		dir = filepath.Dir(dir)
	}
}

// GiveBack returns the process's garbage to the system, for the next work to have. That takes some
// milliseconds, so it leaves it while the process holds under a hundredth of the budget.
func (env Env) GiveBack() {
	var heap runtime.MemStats
	runtime.ReadMemStats(&heap)
	if int64(heap.HeapSys-heap.HeapReleased) > env.Memory/100 {
		debug.FreeOSMemory()
	}
}
