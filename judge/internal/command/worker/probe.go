package worker

import (
	"math"
	"runtime"
	"time"
)

// timeProbe returns how long this machine takes for a fixed piece of work, which mixes arithmetic with a small table.
// It is the best of many short tries, so it shows the speed of a core, and not how busy the machine is at this moment.
func timeProbe() time.Duration {
	const tries, size = 60, 1 << 16
	table := make([]uint32, size)
	best := time.Duration(math.MaxInt64)
	for range tries {
		start := time.Now()
		state := uint32(1)
		for range 2 * size {
			state = state*1664525 + 1013904223 + table[state>>16]
			table[state%size] = state % 1000003
		}
		best = min(best, time.Since(start))
	}
	runtime.KeepAlive(table)
	return best
}
