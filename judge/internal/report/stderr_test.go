package report

import (
	"strings"
	"testing"

	"cpjudge/judge/internal/rules/verdict"
)

func TestEveryReportShowsTheCrashAfterAFlood(t *testing.T) {
	crashes := []struct{ before, message, after string }{
		{"", "panic: boom", "\n\ngoroutine 1 [running]:\n" + strings.Repeat("main.f()\n\t/a/main.go:8 +0x1\n", 100)},
		{`Exception in thread "main" `, "java.lang.Error: boom", "\n" + strings.Repeat("\tat A.f(A.java:4)\n", 100)},
		{"Traceback (most recent call last):\n" + strings.Repeat("  File \"a.py\", line 3, in f\n    g()\n", 100), "KeyError: 7", "\n"},
		{"thread 'main' panicked at a.rs:2:5:\n", "attempt to divide by zero", "\nnote: run with a backtrace\n"},
		{"", "terminate called after throwing", " an instance of 'int'\n"},
		{"a.rb:2:in 'f': ", "boom (RuntimeError)", "\n" + strings.Repeat("\tfrom a.rb:3:in 'f'\n", 100)},
		{"Unhandled exception. ", "System.Exception: boom", "\n" + strings.Repeat("   at Errors.F()\n", 100)},
		{"", "PHP Fatal error:  Uncaught Error: boom", "\nStack trace:\n" + strings.Repeat("#0 a.php(3): f()\n", 100) + "  thrown in a.php\n"},
		{"==1==ERROR\n", "SUMMARY: AddressSanitizer: heap-buffer-overflow", "\n" + strings.Repeat("  0x0c04: fa fa\n", 30) + "==1==ABORTING\n"},
		{"error so far: 0.5\n" + strings.Repeat("step\n", 50), "free(): double free detected", "\n"},
		{"", "Illegal division by zero at a.pl line 2.", "\n"},
	}
	for _, flood := range []string{"", strings.Repeat("debug\n", 7), strings.Repeat("debug\n", 999), strings.Repeat("é ", 999)} {
		for _, crash := range crashes {
			evidence := verdict.Evidence{Stderr: flood + crash.before + crash.message + crash.after}
			tall := strings.Repeat("1\n", 20)
			example := verdict.Counterexample{Verdict: verdict.RE, Input: tall, Expected: tall, Got: tall, Evidence: evidence}
			whole := verdict.Case{Verdict: verdict.RE, Evidence: evidence}
			traced := verdict.Case{Verdict: verdict.RE, SubCase: &verdict.SubCase{Index: 1, Count: 2, Counterexample: &example}}
			shown := map[string]string{"stress": plainTerminal().counterexample(example, "")}
			for name, c := range map[string]verdict.Case{"case": whole, "sub-case": traced} {
				results := Results{Runs: []verdict.Run{{Verdict: verdict.RE, Cases: []verdict.Case{c}}}}
				shown["test of a "+name] = (&RunView{Terminal: plainTerminal(), SaveCommand: "save"}).failure(c)
				shown["JUnit of a "+name] = rendered(t, JUnit, results).String()
				shown["HTML of a "+name] = rendered(t, HTML, results).String()
			}
			for name, report := range shown {
				if !strings.Contains(report, crash.message) {
					t.Errorf("after %d bytes, %s lacks %q:\n%s", len(flood), name, crash.message, report)
				}
			}
		}
	}
}

func TestAWrongAnswerShowsTheStartOfStderr(t *testing.T) {
	shown := plainTerminal().stderrField(verdict.WA, "first\n"+strings.Repeat("error\n", 99), stderrLines)
	if !strings.HasPrefix(shown, "stderr    first\n") {
		t.Errorf("got:\n%s", shown)
	}
}
