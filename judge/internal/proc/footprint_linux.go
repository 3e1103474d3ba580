package proc

import (
	"bufio"
	"bytes"
	"os"
	"runtime/debug"
	"strconv"
	"strings"
	"unsafe"

	"golang.org/x/sys/unix"
)

const (
	// trimInterval is how many quick runs may pass between two trims.
	trimInterval = 128
	// garbageAllowance is the growth in private memory that is worth a collection.
	garbageAllowance = 256 << 10
)

// footprint keeps the supervisor small. The kernel starts a program's peak
// memory at the peak of the process that spawned it, so no program can be
// reported as smaller than the supervisor.
type footprint struct {
	// These are opened before the sandbox puts them out of reach.
	statm, clearRefs int
	code             []span // mapped from files and never written to
	private          int    // bytes, after the last collection
	runs             int
}

type span struct{ start, end uint64 }

func newFootprint() (*footprint, error) {
	statm, err := unix.Open("/proc/self/statm", unix.O_RDONLY|unix.O_CLOEXEC, 0)
	if err != nil {
		return nil, &os.PathError{Op: "open", Path: "/proc/self/statm", Err: err}
	}
	// Where any of the rest fails, small programs are only reported as larger.
	clearRefs, _ := unix.Open("/proc/self/clear_refs", unix.O_WRONLY|unix.O_CLOEXEC, 0)
	code := cleanMappings()
	faultSingly(code)
	return &footprint{statm: statm, clearRefs: clearRefs, code: code}, nil
}

// faultSingly stops the kernel from mapping 64 KiB around each page of code
// that is touched, which would double the supervisor. The only switch for that
// is to track writes with a userfaultfd, here one that never gets an event.
// It takes Linux 6.7, and the descriptor must stay open.
func faultSingly(code []span) {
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

// cleanMappings finds the read-only mappings of files that have no private
// page, as a relocated one has.
func cleanMappings() (clean []span) {
	smaps, err := os.Open("/proc/self/smaps")
	if err != nil {
		return nil
	}
	defer smaps.Close()
	var header string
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
			addresses, _, _ := strings.Cut(header, " ")
			from, to, _ := strings.Cut(addresses, "-")
			start, _ := strconv.ParseUint(from, 16, 64)
			end, _ := strconv.ParseUint(to, 16, 64)
			clean = append(clean, span{start, end})
		}
		header = ""
	}
	return clean
}

// trim gives back what the next run does not need, and resets the peak. After
// a quick run it seldom has anything to do.
func (f *footprint) trim(afterSlowRun bool) {
	if f.runs++; !afterSlowRun && f.runs < trimInterval {
		return
	}
	f.runs = 0
	if f.private == 0 {
		f.private = f.measure()
	} else if f.measure() > f.private+garbageAllowance {
		debug.FreeOSMemory()
		f.private = f.measure()
	}
	for _, s := range f.code {
		_, _, _ = unix.RawSyscall(unix.SYS_MADVISE, uintptr(s.start), uintptr(s.end-s.start), unix.MADV_DONTNEED)
	}
	const resetPeak = "5"
	_, _ = unix.Write(f.clearRefs, []byte(resetPeak))
}

// measure is the resident memory that no file backs.
func (f *footprint) measure() int {
	var buf [128]byte
	n, _ := unix.Pread(f.statm, buf[:], 0)
	pages := strings.Fields(string(buf[:max(n, 0)]))
	if len(pages) < 3 {
		return 0
	}
	resident, _ := strconv.Atoi(pages[1])
	shared, _ := strconv.Atoi(pages[2])
	return (resident - shared) * os.Getpagesize()
}
