package guard

import (
	"math"
	"os"
	"strconv"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

// A limit reads a bound on the memory, in bytes. If there is none, it gives 0, a huge number or an error.
type limit = func() (uint64, error)

// MachineMemory returns the least of the limits that the machine, the cgroup, the Slurm job and ulimit set.
func MachineMemory() int64 {
	const unknown = 4 << 30
	bytes := least(math.MaxInt64, memlimit.FromSystem, memlimit.FromCgroup, fromSlurm, memoryHigh, ulimits)
	if bytes >= 1<<62 {
		return unknown
	}
	return bytes
}

// WithinUlimit lowers a budget to what ulimit allows, past which the runtime would end the program.
func WithinUlimit(budget int64) int64 { return least(budget, ulimits) }

func least(bytes int64, limits ...limit) int64 {
	for _, read := range limits {
		if n, err := read(); err == nil && n > 0 {
			bytes = int64(min(uint64(bytes), n))
		}
	}
	return bytes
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
