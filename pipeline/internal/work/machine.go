package work

import (
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strconv"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

// A limit reads a bound on the memory, in bytes. If there is none, it gives 0, a huge number or an error.
type limit = func() (uint64, error)

// MachineMemory returns the least of the limits that the machine, the cgroup, the Slurm job and ulimit set.
func MachineMemory() int64 {
	const unknown = 4 << 30
	least := int64(0)
	for _, read := range append([]limit{memlimit.FromSystem, memlimit.FromCgroup, fromSlurm}, systemLimits...) {
		if n, err := read(); err == nil && n > 0 && n < 1<<62 && (least == 0 || int64(n) < least) {
			least = int64(n)
		}
	}
	if least == 0 {
		return unknown
	}
	return least
}

// fromSlurm reads a job's limit, which Slurm gives in MiB for the node or for each of its CPUs.
func fromSlurm() (uint64, error) {
	number := func(name string) uint64 {
		n, _ := strconv.ParseUint(os.Getenv(name), 10, 32)
		return n
	}
	if perNode := number("SLURM_MEM_PER_NODE"); perNode > 0 {
		return perNode << 20, nil
	}
	return number("SLURM_MEM_PER_CPU") * max(number("SLURM_CPUS_ON_NODE"), 1) << 20, nil
}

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
