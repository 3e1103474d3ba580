package importer

import (
	"strings"
	"testing"
)

func problemXML(tests, assets string) string {
	return `<problem><judging><testset name="tests"><time-limit>1000</time-limit><memory-limit>1048576</memory-limit>
		<test-count>1</test-count><input-path-pattern>tests/%02d</input-path-pattern>` + tests + `</testset></judging><assets>` + assets + `</assets></problem>`
}

func polygonPackage(tests, assets string) files {
	f := files{"problem.xml": problemXML(tests, assets), "files/c.c": "", "files/i.go": ""}
	for _, name := range []string{"01", "02", "03"} {
		f["tests/"+name], f["tests/"+name+".a"] = "", ""
	}
	return f
}

func TestPolygon(t *testing.T) {
	standard := func(name string) string {
		return `<checker name="std::` + name + `.cpp"><source path="files/c.c"/></checker>`
	}
	checkPlans(t, map[string]planTest{
		"rcmp6":  {polygonPackage("", standard("rcmp6")), []string{"abs_tolerance = 1e-6\nrel_tolerance = 1e-6", "!checker"}},
		"lcmp":   {polygonPackage("", standard("lcmp")), []string{`check = "lines"`}},
		"nyesno": {polygonPackage("", standard("nyesno")), []string{"ignore_case = true"}},
		"fcmp":   {polygonPackage("", standard("fcmp")), []string{`checker = "tools/c.c"`}},
		"an interactor keeps the standard checker": {
			polygonPackage("", standard("wcmp")+`<interactor><source path="files\i.go"/></interactor>`),
			[]string{`checker = "tools/c.c"`, `interactor = "tools/i"`, "file tools/i/main.go"},
		},
		"tools of one name": {
			polygonPackage("", standard("fcmp")+`<validators><validator><source path="c.c"/></validator></validators>`).with(files{"c.c": ""}),
			[]string{`checker = "tools/c.c"`, `validator = "tools/c-2.c"`},
		},
		"points without groups": {
			polygonPackage(`<tests><test points="0.1"/><test points="5"/><test points="0.1"/></tests>`, ""),
			[]string{`worth-0-1 = { points = 0.2, scoring = "each" }`, "case hidden/worth-5/02"},
		},
		"samples that are required": {
			polygonPackage(`<tests><test sample="true" group="0"/><test group="../a" points="1"/><test group="../a" points="2"/></tests>
				<groups><group name="../a"><dependencies><dependency group="0"/><dependency group="9"/></dependencies></group></groups>`, ""),
			[]string{"case sample/01", "case hidden/0/01", `a = { points = 3, scoring = "each", requires = ["0"] }`, "unequal points", "depends on 9"},
		},
		"groups without points": {
			polygonPackage(`<tests><test group="g"/></tests>`, ""),
			[]string{"case hidden/g/01", "![groups]"},
		},
		"tags": {
			polygonPackage("", `<solutions><solution tag="time-limit-exceeded-or-accepted"><source path="files/c.c"/></solution>
				<solution tag="new"><source path="files/i.go"/></solution><solution tag="main"><source path="old.py" type="python.2"/></solution></solutions>`).with(files{"old.py": ""}),
			[]string{`c = ["AC", "TLE"]`, `unknown tag "new"`, "file original/old.py", "!reference"},
		},
		"an interactor takes the place of a file": {
			polygonPackage("", "").with(files{"problem.xml": strings.Replace(problemXML("", `<interactor><source path="files/c.c"/></interactor>`), "<judging>", `<judging output-file="out.txt">`, 1)}),
			[]string{`output-file "out.txt" is left out`, "!output_file"},
		},
		"file input": {
			polygonPackage("", "").with(files{"problem.xml": strings.Replace(problemXML("", ""), "<judging>", `<judging input-file="in.txt" output-file="stdout">`, 1)}),
			[]string{`input_file = "in.txt"`, "!output_file"},
		},
	})
}
