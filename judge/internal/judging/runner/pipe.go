package runner

import (
	"os"
	"time"
)

// A pipe leads straight from one side to the other. The judge holds both of its ends open, so the reader
// sees the end of its input only when the judge chooses. That leaves no doubt about which side ended first.
type pipe struct {
	read, write *os.File
	// held is a second write end. The judge keeps it in place of write, and can then tell when the writer closes that.
	// Where the system cannot provide one it is nil, and the judge keeps write.
	held *os.File

	closedAt time.Time // when the writer was first seen to have closed its end
	ended    bool      // the judge has closed its write ends
}

// passOnClose ends the pipe if the writer closed its end at least delay ago. It must be called again and again.
func (p *pipe) passOnClose(delay time.Duration) {
	switch {
	case p.ended:
	case p.closedAt.IsZero():
		if p.writerClosed() {
			p.closedAt = time.Now()
		}
	case time.Since(p.closedAt) >= delay:
		p.end()
	}
}

// end lets the reader see the end of its input.
func (p *pipe) end() {
	p.write.Close() // harmless if it is closed
	p.held.Close()  // or nil
	p.ended = true
}

// tap puts the judge between the two ends of p, before either is used. hear gets each part before the reader does.
// The channel is closed once all that was written has been heard.
func (p *pipe) tap(hear func([]byte)) (<-chan struct{}, error) {
	onward, err := newPipe()
	if err != nil {
		onward.close()
		return nil, err
	}
	source, done := p.read, make(chan struct{})
	p.read = onward.read
	go func() {
		defer close(done)
		defer source.Close()
		defer onward.end()
		for buf := make([]byte, 32<<10); ; {
			n, err := source.Read(buf)
			if err != nil {
				return
			}
			hear(buf[:n])
			_, _ = onward.write.Write(buf[:n]) // fails once the pipe is closed
		}
	}()
	return done, nil
}

// close may be called even if newPipe failed.
func (p *pipe) close() {
	p.end()
	p.read.Close()
}
