package proc

import (
	"io"
	"os/exec"
	"strings"
	"testing"
	"time"
)

// against times work and baseline in turn, and reports their ratio.
func against(b *testing.B, baseline, work func()) {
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

func eachLevelBench(b *testing.B, bench func(*testing.B, Isolation)) {
	for _, level := range []Isolation{None, Partial, Full} {
		b.Run(string(level), func(b *testing.B) { bench(b, level) })
	}
}

// BenchmarkTinyCases includes starting and closing the supervisor.
func BenchmarkTinyCases(b *testing.B) {
	const cases, text = 500, "1 2\n"
	args := act("echo")
	eachLevelBench(b, func(b *testing.B, level Isolation) {
		against(b, func() {
			for range cases {
				cmd := exec.Command(args[0], args[1:]...)
				cmd.Stdin = strings.NewReader(text)
				_, err := cmd.Output()
				check(b, err)
			}
		}, func() {
			s := startAt(b, level, Sandbox{})
			for range cases {
				stdin := input(b, text)
				output(b, s, Command{Args: args, Stdin: stdin, Limits: Limits{CPU: time.Second, Wall: time.Second, Memory: 256 * mib}})
				stdin.Close()
			}
			check(b, s.Close())
		})
	})
}

func BenchmarkLargeOutput(b *testing.B) {
	args, buf := act("print", "100"), make([]byte, pipeSize)
	read := func(r io.Reader) {
		for err := error(nil); err == nil; {
			_, err = r.Read(buf)
		}
	}
	s := startAt(b, Full, Sandbox{})
	against(b, func() {
		cmd := exec.Command(args[0], args[1:]...)
		stdout, err := cmd.StdoutPipe()
		check(b, err)
		check(b, cmd.Start())
		read(stdout)
		check(b, cmd.Wait())
	}, func() {
		_, err := s.Run(b.Context(), Command{Args: args, ReadStdout: read})
		check(b, err)
	})
}

func BenchmarkStart(b *testing.B) {
	eachLevelBench(b, func(b *testing.B, level Isolation) {
		for b.Loop() {
			check(b, startAt(b, level, Sandbox{}).Close())
		}
	})
}
