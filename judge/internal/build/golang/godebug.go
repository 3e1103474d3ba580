package golang

import (
	"context"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"cpjudge/judge/internal/build/cache"
	"cpjudge/judge/internal/build/snapshot"
	"cpjudge/judge/internal/build/stage"
)

// directive is a GODEBUG setting like "panicnil=1", from a //go:debug comment or a godebug line.
type directive struct{ setting, at string }

// maxSettingBytes keeps the linker's command line short enough, even if a program has every setting that there is.
const maxSettingBytes = 200

// check refuses a setting at which the go command or the linker would fail without naming its line.
func (d directive) check() error {
	if len(d.setting) > maxSettingBytes || strings.ContainsFunc(d.setting, func(r rune) bool { return r < ' ' || r > '~' }) {
		return snapshot.Faultf("%s: a GODEBUG setting must be like panicnil=1, in at most %d printable ASCII characters", d.at, maxSettingBytes)
	}
	return nil
}

// debugComments returns the //go:debug comments of the main package.
func (p *Program) debugComments() []directive {
	var all []directive
	for _, s := range p.main().sources {
		for _, comment := range s.debugs {
			all = append(all, directive{comment.text, p.at(s.File, comment.line)})
		}
	}
	return all
}

// defaultGodebug returns the settings that the go command would link into the program, like "panicnil=1,randseednop=0".
// They keep the standard library behaving as it did in the version on the go line.
//
// Each release of Go has its own table of them. So the go command is asked, about an empty program that has the same
// go line and the same directives.
func (b *Build) defaultGodebug(ctx context.Context) (string, error) {
	s, comments := b.Program.settings, b.Program.debugComments()
	lang := b.lang(s.goVersion)
	if lang == b.lang("") && len(s.godebug) == 0 && len(comments) == 0 {
		return "", nil
	}
	for _, d := range slices.Concat(s.godebug, comments) {
		if err := d.check(); err != nil {
			return "", err
		}
	}
	module, main := goMod(".", "empty", lang), &snapshot.File{Name: "main.go"}
	places := map[string]string{} // from a line of the empty program to the user's own
	add := func(to *snapshot.File, keyword string, directives []directive) {
		line := strings.Count(string(to.Data), "\n")
		for i, d := range directives {
			to.Data = fmt.Appendf(to.Data, "%s %s\n", keyword, d.setting)
			places[fmt.Sprintf("%s:%d", to.Name, line+i+1)] = d.at
		}
	}
	add(module, "godebug", s.godebug)
	add(main, "//go:debug", comments)
	main.Data = append(main.Data, "package main\nfunc main() {}\n"...)

	key := cache.Key("go debug", b.Tool.ID, string(module.Data), string(main.Data))
	if known := cache.Recall[*string](b.tools.Cache, key); known != nil {
		return *known, nil
	}
	godebug, err := b.askGodebug(ctx, []*snapshot.File{module, main}, len(comments) > 0)
	if err != nil {
		return "", blameDirectives(err, places)
	}
	cache.Remember(b.tools.Cache, key, godebug)
	return godebug, nil
}

// askGodebug returns the default GODEBUG of the module that has these files. The go command checks //go:debug comments
// only if it is told to compile them.
func (b *Build) askGodebug(ctx context.Context, files []*snapshot.File, compile bool) (string, error) {
	dir, err := b.tools.Cache.NewStage()
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(dir)
	if err := stage.WriteFiles(dir, files); err != nil {
		return "", err
	}
	listed, err := b.list(ctx, dir, b.env(), fmt.Sprint("-export=", compile), ".")
	if err != nil {
		return "", err
	}
	return listed["empty"].DefaultGODEBUG, listed.firstError()
}

// blameDirectives turns the go command's complaints about lines of the empty program into a fault at the user's lines.
// It returns err if there are none.
func blameDirectives(err error, places map[string]string) error {
	var faults []string
	for _, match := range regexp.MustCompile(`((?:go\.mod|main\.go):\d+)(?::\d+)?(: .*)`).FindAllStringSubmatch(err.Error(), -1) {
		if at := places[match[1]]; at != "" {
			faults = append(faults, at+match[2])
		}
	}
	if len(faults) == 0 {
		return err
	}
	return &snapshot.Fault{Message: strings.Join(faults, "\n")}
}

// Setting is one GODEBUG setting of a program.
type Setting struct {
	Name, Value string
	// At is where the program asks for it, like "go.mod:5". It is empty if the setting follows from the go line.
	At string
}

// godebugSettings returns defaultGodebug as a list.
func (b *Build) godebugSettings(ctx context.Context) ([]Setting, error) {
	godebug, err := b.defaultGodebug(ctx)
	directives := slices.Concat(b.Program.debugComments(), b.Program.settings.godebug)
	var all []Setting
	for text := range strings.FieldsFuncSeq(godebug, func(r rune) bool { return r == ',' }) {
		var s Setting
		s.Name, s.Value, _ = strings.Cut(text, "=")
		if i := slices.IndexFunc(directives, func(d directive) bool { return d.setting == text }); i >= 0 {
			s.At = directives[i].at
		}
		all = append(all, s)
	}
	return all, err
}
