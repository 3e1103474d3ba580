package protocol

import (
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"cpjudge/judge/internal/rules/verdict"
)

const (
	pythonTrace = "Traceback (most recent call last):\n  File \"check.py\", line 3, in <module>\n"
	goTrace     = "\n\ngoroutine 1 [running]:\nmain.main()\n"
)

func TestDecideWithoutTheLibrary(t *testing.T) {
	for _, test := range []struct {
		protocol Protocol
		status   int
		stderr   string
		want     verdict.Verdict
	}{
		{Testlib, 0, "ok 3 numbers\n", verdict.AC},
		{Testlib, 0, "", verdict.AC},
		{Testlib, 1, "wrong answer 1st numbers differ\n", verdict.WA},
		{Testlib, 1, "reading\nwrong answer\n", verdict.WA},
		{Testlib, 1, "ok so far\npoints read\nwrong answer\n", verdict.WA},
		{Testlib, 1, "ok\n", verdict.JE},
		{Testlib, 2, "wrong output format Expected integer\n", verdict.WA},
		{Testlib, 8, "unexpected eof\n", verdict.WA},
		{Testlib, 0, "partially correct (0) half\n", verdict.WA},
		{Testlib, 3, "partially correct (3)\n", verdict.WA},
		{Testlib, 0, "wrong answer\n", verdict.JE},
		{Testlib, 1, "", verdict.JE},
		{Testlib, 1, pythonTrace + "ValueError: \nwrong answer\n", verdict.JE},
		{Testlib, 2, "panic: index out of range\n", verdict.JE},
		{Testlib, 3, "FAIL the jury's answer is worse\n", verdict.JE},
		{Testlib, 7, "points 0.5\n", verdict.JE},
		{Testlib, 139, "wrong answer\n", verdict.JE},
		{Kattis, 42, "", verdict.AC},
		{Kattis, 43, "", verdict.WA},
		{Kattis, 0, "", verdict.JE},
		{Kattis, 1, "wrong answer", verdict.JE},

		// A log comes before the result.
		{Testlib, 1, "5 wrong answer 5 is not 6\n", verdict.WA},
		{Testlib, 1, "5wrong answer expected\n6\n", verdict.WA},
		{Testlib, 1, "reading n=5 wrong answer\n", verdict.WA},
		{Testlib, 1, "FAIL\nwrong answer\n", verdict.WA},
		{Testlib, 0, "n=5 partially correct (0) half\n", verdict.WA},
		{Testlib, 0, "ok so far\npartially correct\n", verdict.WA},
		{Testlib, 0, "ok so far\nwrong answer\n", verdict.JE},
		{Testlib, 0, "5 wrong answer\n", verdict.JE},
		{Testlib, 0, "wrong answer\nok\n", verdict.JE},
		{Testlib, 0, "no wrong answer so far\n", verdict.AC},
		{Testlib, 0, "1 FAIL\n5 ok FAIL\n", verdict.AC},
		{Testlib, 1, "FAIL the jury has a wrong answer\n", verdict.JE},

		// A crash quotes the words.
		{Testlib, 1, "5 " + pythonTrace + "ValueError: wrong answer\n", verdict.JE},
		{Testlib, 1, "5 wrong answer so far\n" + pythonTrace + "ValueError\n", verdict.JE},
		{Testlib, 2, "5 panic: wrong answer" + goTrace, verdict.JE},
		{Testlib, 2, "5 panic: bad\n\twrong answer" + goTrace, verdict.JE},
		{Testlib, 1, "5 Exception in thread \"main\" Error: wrong answer\n\tat Main.main(Main.java:3)\n", verdict.JE},
		{Testlib, 1, "check.js:1\nthrow new Error(`a wrong answer ${x}`)\n^\n\nReferenceError\n\nNode.js v20\n", verdict.JE},
		// A rejection quotes a crash.
		{Testlib, 1, "wrong answer found\n" + pythonTrace, verdict.WA},
		{Testlib, 1, "5 wrong answer found Traceback (most recent call last):\n", verdict.WA},
	} {
		got := test.protocol.Decide(test.status, test.stderr, Usage{})
		if got.Verdict != test.want || (got.Fault != "") != (got.Verdict == verdict.JE) {
			t.Errorf("%s exit %d %q: got %+v, want %s", test.protocol, test.status, test.stderr, got, test.want)
		}
	}
}

// Whatever a tool logs, and whatever its message quotes, the result that it gives through testlib.h stands.
func TestDecideWithTheLibrary(t *testing.T) {
	type result struct {
		status int
		words  string
		want   verdict.Verdict
	}
	results := []result{
		{0, "ok ", verdict.AC},
		{1, "wrong answer ", verdict.WA},
		{2, "wrong output format ", verdict.WA},
		{8, "unexpected eof ", verdict.WA},
		{3, "FAIL ", verdict.JE},
		{7, "points 0.5 ", verdict.JE},
		{0, "partially correct (0) ", verdict.WA},
		{3, "partially correct (3) ", verdict.WA},
		{7, "partially correct (7) ", verdict.WA},
		{75, "partially correct (25) ", verdict.WA},
	}
	pieces := rapid.SliceOf(rapid.SampledFrom([]string{
		"5", " ", "\n", "n=", "ok", "FAIL", "wrong answer", "points", "partially correct", "panic:", pythonTrace, "\xff",
	}))
	rapid.Check(t, func(t *rapid.T) {
		r := rapid.SampledFrom(results).Draw(t, "result")
		stderr := strings.Join(pieces.Draw(t, "log"), "") + r.words + strings.Join(pieces.Draw(t, "message"), "") + "\n"
		if got := Testlib.Decide(r.status, stderr, Usage{Library: true}); got.Verdict != r.want {
			t.Fatalf("exit %d %q: got %+v, want %s", r.status, stderr, got, r.want)
		}
	})

	for _, r := range []result{
		{1, "5 ", verdict.JE},
		{1, "no wrong answer yet\n5 ", verdict.JE},
		{0, "points 0.5\n", verdict.JE},
		{0, "\n" + reportNotice + "\n", verdict.AC},
		{1, "5 \n" + reportNotice + "\n", verdict.WA},
		{3, "\n" + reportNotice + "\n", verdict.JE},
		{7, "\n" + reportNotice + "\n", verdict.JE},
	} {
		if got := Testlib.Decide(r.status, r.words, Usage{Library: true}); got.Verdict != r.want {
			t.Errorf("exit %d %q: got %+v, want %s", r.status, r.words, got, r.want)
		}
	}
	if got := Testlib.Decide(0, reportNotice+"\n", Usage{Library: true, GivesPartial: true}); got.Verdict != verdict.JE {
		t.Errorf("a result that may be a partial score of 0 gives %s", got.Verdict)
	}
}

func TestDecisionLeavesTheLogOut(t *testing.T) {
	for _, usage := range []Usage{{}, {Library: true}} {
		if got := Testlib.Decide(1, "reading\n5 wrong answer 5 is not 6\n", usage).Words; got != "wrong answer 5 is not 6" {
			t.Errorf("%+v: got %q", usage, got)
		}
	}
}

func FuzzDecide(f *testing.F) {
	f.Add(1, "5 wrong answer\n", false)
	f.Add(0, "5 partially correct (0) \n", true)
	f.Fuzz(func(t *testing.T, status int, stderr string, library bool) {
		got := Testlib.Decide(status, stderr, Usage{Library: library})
		if got.Verdict == verdict.AC && status != 0 || (got.Fault != "") != (got.Verdict == verdict.JE) || !strings.Contains(stderr, got.Words) {
			t.Errorf("got %+v", got)
		}
	})
}

func TestScanUsage(t *testing.T) {
	const start = "registerTestlibCmd(argc, argv);\n"
	for source, want := range map[string]Usage{
		"checker.group()":              {},
		"registerTestlibCmd(4, argv);": {Library: true, HidesArgs: true},
		"// " + start:                  {},
		start:                          {Library: true},
		start + "checker . group ( )":  {Library: true, AsksGroup: true},
		start + `f('"', 1'000, "//", getGroup());`:    {Library: true, AsksGroup: true},
		start + "checker.testset()":                   {Library: true, AsksTestset: true},
		start + "validator.group()":                   {Library: true},
		start + "getTestset() == x":                   {Library: true, AsksTestset: true},
		start + "quitf(_pc(5), m);":                   {Library: true, GivesPartial: true},
		start + "quit(TResult(16), m);":               {Library: true, GivesPartial: true},
		start + "void read(TResult r);":               {Library: true},
		start + "// checker.group()":                  {Library: true},
		start + "/* a\nchecker.group() */":            {Library: true},
		start + `f("\"checker.group()");`:             {Library: true},
		start + "my_checker.group(); getGroup(v);":    {Library: true},
		start + "int getGroup() {} x = getGroup();":   {Library: true},
		start + "getGroup() { return __testlib_group": {Library: true},

		start + "getGroup() { return __testlib_group; } x = getGroup();": {Library: true, AsksGroup: true},
	} {
		if got := ScanUsage("checker", []string{source}); got != want {
			t.Errorf("%q: got %+v, want %+v", source, got, want)
		}
	}
}

func TestFlags(t *testing.T) {
	place, both := Place{Testset: "pretests", Group: "a b"}, Usage{AsksGroup: true, AsksTestset: true}
	for name, test := range map[string]struct{ got, want []string }{
		"a checker that does not ask": {Testlib.CheckerFlags(place, Usage{Library: true}, nil), nil},
		"a checker that asks":         {Testlib.CheckerFlags(place, both, nil), []string{"--testset", "pretests", "--group", "a b"}},
		"a checker that hides them":   {Testlib.CheckerFlags(place, Usage{AsksGroup: true, HidesArgs: true}, nil), nil},
		"no names":                    {Testlib.CheckerFlags(Place{}, both, nil), nil},
		"the user's own group":        {Testlib.CheckerFlags(place, both, []string{"--group", "x"}), []string{"--testset", "pretests"}},
		"any validator":               {Testlib.ValidatorArgs(place, Usage{}), []string{"--group", "a b"}},
		"a validator that asks":       {Testlib.ValidatorArgs(place, both), []string{"--testset", "pretests", "--group", "a b"}},
		"a kattis validator":          {Kattis.ValidatorArgs(place, both), nil},
	} {
		if !slices.Equal(test.got, test.want) {
			t.Errorf("%s: got %q, want %q", name, test.got, test.want)
		}
	}
}

func TestMessageFileStaysInItsFolder(t *testing.T) {
	for args, want := range map[string]string{"": "", "strict": "strict", "--group 1": "", "--group 1 strict": "strict", "../answer": ""} {
		if got := Testlib.MessageFile(strings.Fields(args), Usage{Library: true}); got != want {
			t.Errorf("%q: got %q, want %q", args, got, want)
		}
	}
}

func TestTimeLimit(t *testing.T) {
	if Kattis.TimeLimit() != time.Minute || Testlib.TimeLimit() != 10*time.Second {
		t.Errorf("got %s and %s", Kattis.TimeLimit(), Testlib.TimeLimit())
	}
}
