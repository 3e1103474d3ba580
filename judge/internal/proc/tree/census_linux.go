package tree

import (
	"errors"
	"sync"

	"golang.org/x/sys/unix"
)

// Census finds out whether the tree ever has more threads than a cap. It is safe for concurrent use.
type Census struct {
	maxThreads int
	loadavg    int // /proc/loadavg, which ends with the id that was given out last

	mu       sync.Mutex
	fs       procfs
	atMost   int // the tree has no more threads than this with ids up to lastID
	lastID   int
	exceeded bool
}

// NewCensus returns a Census for a cap of maxThreads.
func NewCensus(maxThreads int) *Census {
	loadavg, _ := unix.Open("/proc/loadavg", unix.O_RDONLY|unix.O_CLOEXEC, 0) // without it, counting is only slower
	return &Census{maxThreads: maxThreads, loadavg: loadavg}
}

// Count notes whether the tree's threads, with those that are starting, are over the cap. A program waits for this,
// and reading the whole tree is slow, so it does that only if the ids given out since the last time leave a doubt.
func (c *Census) Count(starting int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	room, newestID := c.maxThreads-starting, c.newestID()
	newIDs := newestID - c.lastID // negative once the ids have wrapped around
	usable := newestID > 0 && newIDs >= 0 && newIDs <= c.maxThreads
	if c.exceeded || usable && c.atMost+newIDs <= room {
		return
	}
	if usable {
		c.atMost += idsInUse(c.lastID+1, newestID)
	}
	if !usable || c.atMost > room {
		c.atMost = c.fs.threadsUpTo(room + 1)
	}
	c.lastID, c.exceeded = newestID, c.atMost > room
}

// Exceeded reports whether a count since the last call was over the cap.
func (c *Census) Exceeded() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	exceeded := c.exceeded
	c.exceeded = false
	return exceeded
}

// newestID returns the id that the kernel last gave to a thread or process, or 0 if it does not say.
func (c *Census) newestID() int {
	const idField = 4
	var text [128]byte
	n, _ := unix.Pread(c.loadavg, text[:], 0)
	return int(field(text[:max(n, 0)], idField))
}

// idsInUse returns how many of the ids from first to last belong to a thread, of the tree or not.
func idsInUse(first, last int) (used int) {
	for id := first; id <= last; id++ {
		if _, err := unix.Getpgid(id); !errors.Is(err, unix.ESRCH) {
			used++
		}
	}
	return used
}

// threadsUpTo counts the threads of the tree, but stops once it has found enough.
func (fs *procfs) threadsUpTo(enough int) (threads int) {
	for p := range fs.descendants {
		threads += len(p.threads)
		if threads >= enough {
			break
		}
	}
	return threads
}
