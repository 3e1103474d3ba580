package language

import (
	"strings"
	"testing"
	"testing/fstest"

	"cpjudge/judge/internal/build/snapshot"
)

// A Kotlin compile takes seconds, so the choice of the main class is tested on written classes, all from an A.kt.
func TestKotlinMainClass(t *testing.T) {
	for _, test := range []struct {
		sources     map[string]string
		mains, want string
	}{
		{map[string]string{"A.kt": ""}, "A x/Named", "A"},
		{map[string]string{"A.kt": ""}, "A AKt", "AKt"},
		{map[string]string{"A.kt": ""}, "", "nothing to run; declare fun main()"},
		{map[string]string{"A.kt": "", "x/A.kt": "// package no\npackage x.`y`;"}, "x/y/AKt", "x.y.AKt"},
		{map[string]string{"A.kt": "", "x/A.kt": "package x"}, "AKt x/AKt", "name one file, and only one, main"},
	} {
		s := &Submission{Snap: &snapshot.Snapshot{}, table: Builtin()}
		for name, code := range test.sources {
			s.own = append(s.own, &snapshot.File{Name: name, Origin: "/" + name, Data: []byte(code)})
		}
		classes := fstest.MapFS{"Other.class": {Data: classFile(nil, 0, 9, "other")}}
		for name := range strings.FieldsSeq(test.mains) {
			classes[name+".class"] = &fstest.MapFile{Data: classFile(nil, 0, 9, "main")}
		}
		got, err := s.kotlinMainClass(classes)
		if got != test.want && (err == nil || !strings.HasSuffix(err.Error(), test.want)) {
			t.Errorf("%+v: got %q, %v", test, got, err)
		}
	}
}
