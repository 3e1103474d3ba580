package main

import (
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
)

// BenchmarkGradeClass grades 200 submissions in seven languages, a tenth of which break a limit or crash. It fails
// unless -j 1, -j 2 and a killed and resumed run agree, leave nothing running and stay under 100 MiB.
// Its endless loops fork, so they use two cores even at -j 1.
func BenchmarkGradeClass(b *testing.B) { benchmarkClassOf200(b, limitBreakersInC()) }

// BenchmarkGradeClassWithPlainLoops is the same, but its endless loops do not fork.
func BenchmarkGradeClassWithPlainLoops(b *testing.B) {
	limitBreakers := limitBreakersInC()
	for i, s := range limitBreakers {
		limitBreakers[i].source = strings.Replace(s.source, "fork(); ", "", 1)
	}
	benchmarkClassOf200(b, limitBreakers)
}

// benchmarkClassOf200 reports as "floor" the j2/j1 that would come of sharing the work of -j 1 perfectly between two cores.
func benchmarkClassOf200(b *testing.B, limitBreakers []submission) {
	c, want := newClassroomOf200(b, limitBreakers)
	afresh := func(jobs string) *grader {
		g := c.start("-j", jobs, "--fresh")
		c.requireSameVerdicts("at -j "+jobs, want, g.finish())
		return g
	}

	var serial, serialCPU, parallel, parallelCPU, finished time.Duration
	for b.Loop() {
		one, two := afresh("1"), afresh("2")
		serial, serialCPU = serial+one.wall, serialCPU+one.cpu()
		parallel, parallelCPU = parallel+two.wall, parallelCPU+two.cpu()

		c.deleteSavedResults()
		c.start("-j", "2").stop(syscall.SIGKILL, len(c.want)/2)
		c.requireNoProcessLeft()
		resumed := c.start("-j", "2")
		c.requireSameVerdicts("after a kill", want, resumed.finish())
		resumed.requireResumed()

		again := c.start("-j", "2")
		again.finish()
		finished += again.wall
	}
	if c.peakKiB >= 100<<10 {
		b.Errorf("the judge held %d KiB", c.peakKiB)
	}
	b.ReportMetric(float64(serial)/float64(b.N), "ns/op")
	b.ReportMetric(float64(parallel)/float64(serial), "j2/j1")
	b.ReportMetric(float64(serialCPU)/float64(2*serial), "floor")
	b.ReportMetric(float64(parallelCPU)/float64(serialCPU), "j2-cpu/j1-cpu")
	b.ReportMetric(float64(finished)/float64(serial), "all-resumed/j1")
	b.ReportMetric(float64(c.peakKiB)/1024, "judge-MiB")
}

// BenchmarkGradeManySubmissions grades 1,000 and 10,000 shell scripts on 5 cases, each time with an empty cache.
// No two are the same. It fails unless the judge stays under 200 MiB.
func BenchmarkGradeManySubmissions(b *testing.B) {
	kinds := []submission{
		{".sh", "AC", "read a b; echo $((a + b))"},
		{".sh", "WA", "read a b; echo $((a * b))"},
		{".sh", "RE", "printf '%04000d' 0 >&2; exit 1"},
	}
	grade := func(size int) *grader {
		g := newShellClassroom(b, 5, size, kinds).start("--csv", "marks.csv")
		g.finish()
		return g
	}

	// A machine's speed drifts within minutes. So the baseline is the mean of runs before and after the long one.
	const runsOnEachSide = 3
	var few, many time.Duration
	addToBaseline := func() {
		for range runsOnEachSide {
			wall := grade(1_000).wall
			b.Logf("1,000 took %.1f s", wall.Seconds())
			few += wall / (2 * runsOnEachSide)
		}
	}
	var peakKiB int
	for b.Loop() {
		addToBaseline()
		large := grade(10_000)
		addToBaseline()
		many, peakKiB = many+large.wall, max(peakKiB, large.peakKiB)
	}
	if peakKiB >= 200<<10 {
		b.Errorf("the judge held %d KiB", peakKiB)
	}
	b.ReportMetric(float64(many)/float64(b.N), "ns/op")
	b.ReportMetric(float64(many)/float64(few), "10000/1000")
	b.ReportMetric(float64(peakKiB)/1024, "judge-MiB")
}

// BenchmarkGradeNoisyClass has 200 submissions flood stderr and crash on each of 50 cases, with every report on.
func BenchmarkGradeNoisyClass(b *testing.B) {
	skipUnlessInstalled(b, "gcc")
	noisy := submission{".c", "RE", "#include <unistd.h>\nchar block[65536];\nint main(void) { write(2, block, sizeof block); return 1; }"}
	c := newClassroom(b, "", 50, slices.Repeat([]submission{noisy}, 200))
	for b.Loop() {
		c.start("--fresh", "--csv", "r.csv", "--junit", "r.xml", "--html", "r.html").finish()
	}
	b.ReportMetric(float64(c.peakKiB)/1024, "judge-MiB")
}
