package confine

import "golang.org/x/sys/unix"

const (
	auditArch      = unix.AUDIT_ARCH_AARCH64
	sysInotifyInit = unix.SYS_INOTIFY_INIT1 // there is no older form
)

func oldMetadataCalls() []uint32 { return nil }
