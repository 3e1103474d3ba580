//go:build !linux

package runner

import "os"

// newPipe returns a pipe with no held end, since only Linux can open a pipe a second time.
func newPipe() (*pipe, error) {
	read, write, err := os.Pipe()
	return &pipe{read: read, write: write}, err
}

func (p *pipe) writerClosed() bool { return false }
