//go:build !amd64 && !arm64

package confine

// auditArch is 0 where there is no policy for the machine's system calls.
const auditArch = 0

func policy(Guards, bool) filter { return nil }
