package proc

import (
	"io"
	"os/exec"
	"strings"
	"testing"
	"time"
)

// compareTimes runs baseline and work in turn. It reports the time of work, and its ratio to that of baseline.
func compareTimes(b *testing.B, baseline, work func()) {
	var bare, ours time.Duration
	for b.Loop() {
		start := time.Now()
		baseline()
		middle := time.Now()
		work()
		bare, ours = bare+middle.Sub(start), ours+time.Since(middle)
	}
	b.ReportMetric(float64(ours)/float64(b.N), "ns/op")
	b.ReportMetric(float64(ours)/float64(bare), "x-baseline")
}

func benchEachLevel(b *testing.B, bench func(*testing.B, Isolation)) {
	for _, level := range []Isolation{None, Partial, Full} {
		b.Run(string(level), func(b *testing.B) { bench(b, level) })
	}
}

// BenchmarkTinyCases includes starting and closing the supervisor.
func BenchmarkTinyCases(b *testing.B) {
	const cases, text = 500, "1 2\n"
	args := subject("echo")
	benchEachLevel(b, func(b *testing.B, level Isolation) {
		compareTimes(b, func() {
			for range cases {
				cmd := exec.Command(args[0], args[1:]...)
				cmd.Stdin = strings.NewReader(text)
				_, err := cmd.Output()
				must(b, err)
			}
		}, func() {
			s := startAt(b, level, Sandbox{})
			for range cases {
				stdin := input(b, text)
				output(b, s, Command{Args: args, Stdin: stdin, Limits: Limits{CPU: time.Second, Wall: time.Second, Memory: 256 * mib}})
				stdin.Close()
			}
			must(b, s.Close())
		})
	})
}

func BenchmarkLargeOutput(b *testing.B) {
	args, buf := subject("print", "100"), make([]byte, pipeSize)
	read := func(r io.Reader) {
		for err := error(nil); err == nil; {
			_, err = r.Read(buf)
		}
	}
	s := startAt(b, Full, Sandbox{})
	compareTimes(b, func() {
		cmd := exec.Command(args[0], args[1:]...)
		stdout, err := cmd.StdoutPipe()
		must(b, err)
		must(b, cmd.Start())
		read(stdout)
		must(b, cmd.Wait())
	}, func() {
		_, err := s.Run(b.Context(), Command{Args: args, ReadStdout: read})
		must(b, err)
	})
}

func BenchmarkStart(b *testing.B) {
	benchEachLevel(b, func(b *testing.B, level Isolation) {
		for b.Loop() {
			must(b, startAt(b, level, Sandbox{}).Close())
		}
	})
}
