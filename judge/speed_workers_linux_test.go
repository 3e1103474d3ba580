package main

import (
	"fmt"
	"testing"
	"time"

	"cpjudge/judge/internal/judging/queue/natstest"
)

// BenchmarkWorkersClass grades the class of 200 locally, and through a server and a worker on the same cores.
func BenchmarkWorkersClass(b *testing.B) {
	c, want := newClassroomOf200(b, limitBreakersInC())
	server := natstest.Start(b)
	afresh := func(flags ...string) time.Duration {
		g := c.start(append(flags, "--fresh")...)
		c.requireEqualVerdicts(fmt.Sprint("with ", flags), want, g.finish())
		return g.wall
	}
	c.startWorker(server.URL(), "only", "-j", "2")
	afresh("--nats", server.URL()) // so that the worker has built every submission too

	var local, remote time.Duration
	for b.Loop() {
		local, remote = local+afresh("-j", "2"), remote+afresh("--nats", server.URL())
	}
	b.ReportMetric(float64(remote)/float64(b.N), "ns/op")
	b.ReportMetric(float64(remote)/float64(local), "workers/local")
}

// BenchmarkWorkersThroughFailures fails unless the class of 200 gets its local
// verdicts on three workers, with one of them killed and the server restarted.
func BenchmarkWorkersThroughFailures(b *testing.B) {
	c, want := newClassroomOf200(b, limitBreakersInC())
	for b.Loop() {
		c.requireSameVerdictsThroughFailures(want)
	}
}

// BenchmarkWorkersSleepers gives 20 submissions that sleep for a second to each of 1 and then 32 workers, whose caches are empty.
func BenchmarkWorkersSleepers(b *testing.B) {
	const each, many = 20, 32
	rate := func(workers int) float64 {
		c := newShellClassroom(b, 1, each*workers, []submission{{".sh", "AC", "sleep 1; read a b; echo $((a + b))"}})
		server := natstest.Start(b)
		for i := range workers {
			defer c.startWorker(server.URL(), fmt.Sprint("w", i), "-j", "1").stop()
		}
		g := c.start("--nats", server.URL())
		return float64(len(g.finish())) / g.wall.Seconds()
	}
	var one, all float64
	for b.Loop() {
		one, all = one+rate(1), all+rate(many)
	}
	b.ReportMetric(all/one, "32/1")
}
