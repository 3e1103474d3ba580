package tree

import (
	"bytes"
	"slices"

	"golang.org/x/sys/unix"
)

// memory is what processes hold together, each page counted once. When that
// cannot be above peak, it is not worked out exactly.
func (fs *procfs) memory(processes []process, peak int64) int64 {
	var total int64
	for _, p := range processes {
		total += p.resident
	}
	if len(processes) == 1 || total <= peak {
		return total
	}
	shares := make([]int64, len(processes))
	for i, p := range processes {
		parent := slices.IndexFunc(processes[:i], func(q process) bool { return q.pid == p.parent })
		if parent < 0 || !sameMemory(p, processes[parent]) {
			shares[i] = fs.share(p)
		}
	}
	// A process that let go of its pages during that pass has left them to be
	// counted again in the shares of later ones.
	total = 0
	for i, p := range processes {
		fs.describe(&p)
		total += min(shares[i], p.resident)
	}
	return total
}

// share is p's resident memory with each page divided among its users.
func (fs *procfs) share(p process) int64 {
	_, rest, found := bytes.Cut(fs.read(p.dir+"/smaps_rollup"), []byte("\nPss:"))
	if !found {
		return p.resident
	}
	return field(rest, 0) << 10
}

// sameMemory reports whether child runs in its parent's address space, as it
// does between vfork and exec.
func sameMemory(child, parent process) bool {
	const kcmpVM = 1
	order, _, errno := unix.Syscall(unix.SYS_KCMP, uintptr(child.pid), uintptr(parent.pid), kcmpVM)
	if errno != 0 {
		return child.virtual == parent.virtual && child.resident == parent.resident
	}
	return order == 0
}
