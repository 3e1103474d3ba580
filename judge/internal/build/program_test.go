package build

import "testing"

func TestCrashSummary(t *testing.T) {
	for stderr, want := range map[string]string{
		"debug\npanic: boom\n\ngoroutine 1 [running]:\nsort.Slice()\n\t/go/src/sort/slice.go:27 +0x1\nmine.Solve()\n\t/a/mine.go:8 +0x2\n": "panic: boom at mine.go:8",
		"Traceback (most recent call last):\n  File \"/a/b.py\", line 9, in <module>\n  File \"/a/b.py\", line 3, in f\n" +
			"  File \"/usr/lib/python3.11/heapq.py\", line 1, in g\nIndexError: empty\n": "IndexError: empty at b.py:3",
		"Exception in thread \"main\" java.lang.Error: x\n\tat java.base/java.util.List.get(List.java:1)\n\tat Main.main(Main.java:4)\n": "java.lang.Error: x at Main.java:4",
		"thread 'main' (7) panicked at /a/b.rs:2:5:\nindex out of bounds\n":                                                              "index out of bounds at b.rs:2",
		"/a/b.js:1\nx.y\n^\n\nTypeError: no y\n    at Object.<anonymous> (/a/b.js:1:3)\n":                                                "TypeError: no y at b.js:1",
		"panic: \x1b[2J\n":                        `panic: \x1b[2J`,
		"a: a.c:3: main: Assertion `n' failed.\n": "a: a.c:3: main: Assertion `n' failed.",
		// A stack trace wins over a line that only looks like a failed assertion.
		"Error: Assertion failed\n    at f (/a/b.js:7:3)\n": "Error: Assertion failed at b.js:7",
		// The program's own output may come first on the line, or hide the beginning of a trace, or look like a crash.
		"1 2 Exception in thread \"main\" java.lang.Error: x\n\tat A.f(A.java:4)\n":                      "java.lang.Error: x at A.java:4",
		"no panic: yet\n\n\n\n\n1 2 panic: boom\n\ngoroutine 1 [running]:\nmain.f()\n\t/a/b.go:8 +0x2\n": "panic: boom at b.go:8",
		"1 2 thread 'main' panicked at /a/b.rs:2:5:\noverflow\n":                                         "overflow at b.rs:2",
		"1 2 terminate called after throwing an instance of 'int'\n":                                     "terminate called after throwing an instance of 'int'",
		"1 2 program: a.c:3: main: Assertion `n' failed.\n":                                              "program: a.c:3: main: Assertion `n' failed.",
		"  File \"/a/b.py\", line 3, in f\n    g()\nValueError: bad grid\n..#\n#..\n":                    "ValueError: bad grid at b.py:3",
		"1\n[9 bytes left out]\nurn g(n)\n  File \"/a/b.py\", line 3, in f\nKeyError: 1\n":               "KeyError: 1 at b.py:3",
		"Error: caught\n    at f (/a/b.js:1:3)\nRangeError: last\n    at g (/a/b.js:2:3)\n":              "RangeError: last at b.js:2",
		"just debugging\n": "",
	} {
		if got := new(Program).CrashSummary(stderr); got != want {
			t.Errorf("%q:\ngot  %q\nwant %q", stderr, got, want)
		}
	}
}
