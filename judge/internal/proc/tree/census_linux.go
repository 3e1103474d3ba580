package tree

import (
	"os"
	"sync"

	"golang.org/x/sys/unix"
)

// Census finds out whether the tree ever has more threads than a cap. It is safe for concurrent use.
type Census struct {
	maxThreads int
	loadavg    int // /proc/loadavg, which ends with the id that was given out last

	mu       sync.Mutex
	fs       procfs
	threads  int // at the last count
	lastID   int // just before that count
	exceeded bool
}

// NewCensus returns a Census for a cap of maxThreads.
func NewCensus(maxThreads int) (*Census, error) {
	loadavg, err := unix.Open("/proc/loadavg", unix.O_RDONLY|unix.O_CLOEXEC, 0)
	if err != nil {
		return nil, &os.PathError{Op: "open", Path: "/proc/loadavg", Err: err}
	}
	return &Census{maxThreads: maxThreads, loadavg: loadavg}, nil
}

// Count counts the threads, and adds those that are starting. That is slow, so it first looks whether enough ids have
// been given out since the last count for the cap to be in reach.
func (c *Census) Count(starting int) {
	const lastIDField = 4
	c.mu.Lock()
	defer c.mu.Unlock()
	var text [128]byte
	n, _ := unix.Pread(c.loadavg, text[:], 0)
	lastID := int(field(text[:max(n, 0)], lastIDField))
	room := c.maxThreads - starting
	started := lastID - c.lastID // negative once the ids have wrapped around
	if c.exceeded || started >= 0 && c.threads+started <= room {
		return
	}
	c.threads, c.lastID = 0, lastID
	for p := range c.fs.descendants {
		c.threads += len(p.threads)
		if c.threads > room {
			c.exceeded = true
			return
		}
	}
}

// Exceeded reports whether a count since the last call was over the cap.
func (c *Census) Exceeded() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	exceeded := c.exceeded
	c.exceeded = false
	return exceeded
}
