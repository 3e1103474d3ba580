package proc

import (
	"bufio"
	"bytes"
	"fmt"
	"os"
	"runtime/debug"
	"strings"
	"unsafe"

	"golang.org/x/sys/unix"
)

const (
	// trimInterval is how many quick runs may pass between two trims.
	trimInterval = 128
	// garbageAllowance is how much the supervisor's private memory may grow before a trim collects garbage.
	garbageAllowance = 256 << 10
)

// footprint keeps the supervisor's resident memory small. The kernel starts a program's peak memory at the peak of the
// process that spawned it, so no program can be reported as smaller than the supervisor.
type footprint struct {
	statm, clearRefs int            // files of /proc/self, opened before the sandbox forbids that
	code             []addressRange // mapped from files and never written to
	private          int            // bytes, after the last collection
	runs             int            // since the last trim
}

type addressRange struct{ start, end uint64 }

func newFootprint() (*footprint, error) {
	statm, err := unix.Open("/proc/self/statm", unix.O_RDONLY|unix.O_CLOEXEC, 0)
	if err != nil {
		return nil, &os.PathError{Op: "open", Path: "/proc/self/statm", Err: err}
	}
	// If a step below fails, the only harm is that small programs are reported as larger than they are.
	clearRefs, _ := unix.Open("/proc/self/clear_refs", unix.O_WRONLY|unix.O_CLOEXEC, 0)
	code := unmodifiedMappings()
	disableFaultAround(code)
	return &footprint{statm: statm, clearRefs: clearRefs, code: code}, nil
}

// disableFaultAround stops the kernel from mapping 64 KiB around each page of code that is touched, which would double
// the supervisor's size. The kernel leaves that out only where a userfaultfd tracks writes, so this registers one,
// which never gets an event. It needs Linux 6.7, and the descriptor must stay open.
func disableFaultAround(code []addressRange) {
	const (
		userModeOnly, version, asyncTracking, trackWrites = 1, 0xaa, 1 << 15, 2
		ioctlAPI, ioctlRegister                           = 0xc018aa3f, 0xc020aa00
	)
	fd, _, errno := unix.Syscall(unix.SYS_USERFAULTFD, unix.O_CLOEXEC|userModeOnly, 0, 0)
	if errno != 0 {
		return
	}
	ioctl := func(request uintptr, argument [4]uint64) bool {
		_, _, errno := unix.Syscall(unix.SYS_IOCTL, fd, request, uintptr(unsafe.Pointer(&argument)))
		return errno == 0
	}
	if ioctl(ioctlAPI, [4]uint64{version, asyncTracking}) {
		for _, s := range code {
			ioctl(ioctlRegister, [4]uint64{s.start, s.end - s.start, trackWrites})
		}
	}
}

// unmodifiedMappings returns the read-only mappings of files in which no page was changed, for example by relocation.
// Their pages can be dropped at any time, because the kernel reads them from the file again.
func unmodifiedMappings() (ranges []addressRange) {
	smaps, err := os.Open("/proc/self/smaps")
	if err != nil {
		return nil
	}
	defer smaps.Close()
	var header string // the current mapping's first line, if it is read-only: "400000-4a1000 r-xp ... /bin/judge"
	for lines := bufio.NewScanner(smaps); lines.Scan(); {
		line := lines.Bytes()
		if bytes.Contains(line, []byte(" r--p ")) || bytes.Contains(line, []byte(" r-xp ")) {
			header = string(line)
		}
		size, ok := bytes.CutPrefix(line, []byte("Anonymous:"))
		if !ok {
			continue
		}
		if strings.Contains(header, "/") && string(bytes.TrimSpace(size)) == "0 kB" {
			var r addressRange
			_, _ = fmt.Sscanf(header, "%x-%x", &r.start, &r.end) // an empty range does no harm
			ranges = append(ranges, r)
		}
		header = ""
	}
	return ranges
}

// trim releases memory that the next run does not need, and resets the supervisor's peak. Quick runs use almost no
// memory, so most calls after them do nothing.
func (f *footprint) trim(afterSlowRun bool) {
	f.runs++
	if !afterSlowRun && f.runs < trimInterval {
		return
	}
	f.runs = 0
	if f.private == 0 {
		f.private = f.privateBytes()
	} else if f.privateBytes() > f.private+garbageAllowance {
		debug.FreeOSMemory()
		f.private = f.privateBytes()
	}
	for _, s := range f.code {
		_, _, _ = unix.RawSyscall(unix.SYS_MADVISE, uintptr(s.start), uintptr(s.end-s.start), unix.MADV_DONTNEED)
	}
	const resetPeak = "5"
	_, _ = unix.Write(f.clearRefs, []byte(resetPeak))
}

// privateBytes returns the resident memory that no file backs.
func (f *footprint) privateBytes() int {
	var buf [128]byte
	n, _ := unix.Pread(f.statm, buf[:], 0)
	var total, resident, shared int // in pages
	if _, err := fmt.Sscan(string(buf[:max(n, 0)]), &total, &resident, &shared); err != nil {
		return 0
	}
	return (resident - shared) * os.Getpagesize()
}
