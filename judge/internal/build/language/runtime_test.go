package language

import "testing"

func TestCrashIsPlacedInTheUsersFile(t *testing.T) {
	for stderr, want := range map[string]Crash{
		"Exception in thread \"main\" E: m\n\tat kotlin.text.S.first(_Strings.kt:7)\n\tat AKt.main(a b.kt:3)": {"E: m", "a b.kt:3"},
		"1 2Unhandled exception. E: m\n   at System.L.Get(Int32 i)\n   at P.Main() in d/a (1).cs:line 4":      {"E: m", "a (1).cs:4"},
		"\nUnhandled Exception:\nE: m\n  at Interop.F () [0x0000c] in <12b4>:0 \n  at System.L.Get () [0x0] in /mono/list.cs:9 \n" +
			"  at P.Main () [0x000ee] in d/a.cs:6 ": {"E: m", "a.cs:6"},
	} {
		if got := FindCrash(stderr); got == nil || *got != want {
			t.Errorf("%q: got %+v, want %+v", stderr, got, want)
		}
	}
}
