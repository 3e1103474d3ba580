package build

import (
	"cmp"
	"testing"

	"cpjudge/judge/internal/build/language"
)

func TestStubs(t *testing.T) {
	t.Parallel()
	try := func(name string, l language.Language, tool, settings string) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			need(t, tool)
			program := mustBuild(t, newBuilder(t, settings), sourceOf(t, "solve"+l.Extensions[0], l.Base.Stub))
			wantOutput(t, program, "2\r\n1 2\n3\n", "")
		})
	}
	for _, l := range language.Builtin().Rows {
		switch {
		case l.Base.LoadPackage != nil: // its stub is a package, which scaffold writes
		case l.Base.Stub == "":
			t.Errorf("%s has no stub", l.Name)
		case l.Name == "csharp":
			try("dotnet", l, "dotnet", "")
			try("mono", l, "mcs", onMono)
		default:
			try(l.Name, l, cmp.Or(l.Compile.Tool(), l.Run.Tool()), "")
		}
	}
}
