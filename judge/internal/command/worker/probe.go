package worker

import (
	"math"
	"runtime"
	"time"
)

// timeProbe returns how long this machine takes for a fixed piece of arithmetic. It shows the speed of a core, and not
// how busy the machine is at this moment. So it is the best of many short tries, and it uses no memory and does one
// step at a time, since a core shares its caches and its spare units with its twin.
func timeProbe() time.Duration {
	const tries, steps = 200, 1 << 15
	best, state := time.Duration(math.MaxInt64), uint32(1)
	for range tries {
		start := time.Now()
		for range steps {
			state = state*1664525 + 1013904223 + state%1000003
		}
		best = min(best, time.Since(start))
	}
	runtime.KeepAlive(state)
	return best
}
