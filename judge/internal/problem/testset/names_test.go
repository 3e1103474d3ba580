package testset

import (
	"testing"

	"cpjudge/judge/internal/rules/protocol"
)

// The cases are named as the first release that imported Polygon packages named them.
func TestPlace(t *testing.T) {
	names, err := ReadNames([]byte(`<problem><judging><testset name="pretests"/><testset name="tests"><tests>
		<test sample="true" group="a.b"/>
		<test group="a b"/>
		<test group="A-B"/>
		<test group="первая"/>
		<test group="вторая"/>
		<test points="5"/>
		<test sample="true" group="1" points="1"/>
		<test/>
	</tests></testset></judging></problem>`))
	if err != nil {
		t.Fatal(err)
	}
	for name, group := range map[string]string{
		"sample/01":         "a.b",
		"hidden/a-b/02":     "a b",
		"hidden/A-B-2/03":   "A-B",
		"hidden/group/04":   "первая",
		"hidden/group-2/05": "вторая",
		"hidden/worth-5/06": "",
		"sample/07":         "1",
		"hidden/1/07":       "1",
		"hidden/08":         "",
		"hidden/a-b/added":  "a b",
		"hidden/added/02":   "added",
		"sample/02":         "",
		"":                  "",
	} {
		if got, want := names.Place(name), (protocol.Place{Testset: "tests", Group: group}); got != want {
			t.Errorf("%q: got %+v, want %+v", name, got, want)
		}
	}
}

func FuzzReadNames(f *testing.F) {
	f.Add([]byte(`<problem><judging><testset><tests><test group="a b"/><test group="A.B" points="1"/></tests></testset></judging></problem>`))
	f.Fuzz(func(t *testing.T, content []byte) {
		names, _ := ReadNames(content)
		for folder, group := range names.Folders {
			if got := names.Place("hidden/" + folder + "/01").Group; got != group {
				t.Errorf("the folder %q gives the group %q, want %q", folder, got, group)
			}
		}
	})
}
