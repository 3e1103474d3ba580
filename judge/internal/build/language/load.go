package language

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"cpjudge/judge/internal/base/fspath"
	"cpjudge/judge/internal/base/suggest"
	"cpjudge/judge/internal/base/tomlfile"
)

const maxTimeFactor = 100

// settings is one language's table in languages.toml. A nil field keeps the built-in value.
type settings struct {
	Extensions   *[]string `toml:"extensions"`
	Compile      *Command  `toml:"compile"`
	Debug        *Command  `toml:"debug"`
	Run          *Command  `toml:"run"`
	TimeFactor   *float64  `toml:"time_factor"`
	Include      *[]string `toml:"include"`
	TrialProgram *string   `toml:"trial_program"`
}

// mistake is something wrong in a language's settings. The key is empty if the mistake is not in any one key.
type mistake struct{ key, message string }

// Load returns the built-in table as changed by the languages.toml at path.
// The path may be empty, and the file missing.
func Load(path string) (*Table, error) {
	table := Builtin()
	if path == "" {
		return table, nil
	}
	if dir, err := filepath.Abs(filepath.Dir(path)); err == nil && fspath.IsDir(dir) {
		table.Dir = dir
	}
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return table, nil
	} else if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", path, fspath.Cause(err))
	}
	return table, table.merge(path, data)
}

// merge applies the content of a languages.toml to the table. The path is only for messages.
func (t *Table) merge(path string, data []byte) error {
	var file map[string]settings
	if err := tomlfile.Decode(path, data, &file); err != nil {
		return err
	}
	owners := map[string]string{} // for each extension that the file lists, the language that lists it
	for _, name := range slices.Sorted(maps.Keys(file)) {
		row, wrong := t.change(name, file[name])
		if wrong == nil && file[name].Extensions != nil {
			wrong = t.assignExtensions(row, owners)
		}
		if wrong != nil {
			return fmt.Errorf("%s:%d: language %q: %s", path, tomlfile.LinesOf(data).Of(name, wrong.key), name, wrong.message)
		}
	}
	return nil
}

// change applies s to the language called name, which it adds if it is new.
func (t *Table) change(name string, s settings) (*Language, *mistake) {
	isWhole := s.Extensions != nil && s.Run != nil
	t.Rows = slices.DeleteFunc(t.Rows, func(row Language) bool { return row.Name == name && row.Base.Replaceable && isWhole })
	index := slices.IndexFunc(t.Rows, func(row Language) bool { return row.Name == name })
	if index < 0 {
		if !isWhole {
			return nil, &mistake{"", "a new language needs extensions and run; to change a built-in one, " + suggest.Remedy(name, t.builtinNames)}
		}
		index, t.Rows = len(t.Rows), append(t.Rows, Language{Name: name, TimeFactor: 1})
	}
	row := &t.Rows[index]
	override(&row.Extensions, s.Extensions)
	override(&row.Compile, s.Compile)
	override(&row.Run, s.Run)
	override(&row.TimeFactor, s.TimeFactor)
	override(&row.Include, s.Include)
	override(&row.trialSource, s.TrialProgram)
	row.debug = s.Debug
	row.setsCommand = s.Compile != nil || s.Run != nil
	for i, dir := range row.Include {
		if dir == "" {
			return nil, &mistake{"include", `include must list folders, as in ["../lib"]`}
		}
		row.Include[i] = pathIn(t.Dir, dir)
	}
	return row, row.check()
}

// assignExtensions checks row's extensions and takes them away from the built-in languages that had them.
// A new language that takes over an extension takes over that language's syntax too, unless it is Replaceable.
func (t *Table) assignExtensions(row *Language, owners map[string]string) *mistake {
	extensions := slices.Clone(row.Extensions)
	for i, extension := range extensions {
		extension = "." + strings.TrimPrefix(extension, ".")
		if extension == "." || strings.ContainsAny(extension[1:], `./\* `) {
			return &mistake{"extensions", fmt.Sprintf(`%q is no extension; write it like ".rb"`, extensions[i])}
		}
		if other, taken := owners[extension]; taken && other != row.Name {
			return &mistake{"extensions", fmt.Sprintf("%q is also given to %q; keep it in one of them", extension, other)}
		}
		owners[extension], extensions[i] = row.Name, extension
		if former := Builtin().Of(extension); former != nil && !former.Base.Replaceable && row.Base.Name == "" {
			row.Base = former.Base
		}
		for j := range t.Rows {
			t.Rows[j].Extensions = slices.DeleteFunc(t.Rows[j].Extensions, func(e string) bool { return e == extension })
		}
	}
	row.Extensions = extensions
	return nil
}

// check returns the first mistake in l, or nil.
func (l *Language) check() *mistake {
	usesDefaultCompiler := len(l.Compile) == 0 && l.Base.DefaultCompiler != ""
	switch {
	case !(l.TimeFactor > 0 && l.TimeFactor <= maxTimeFactor):
		return &mistake{"time_factor", fmt.Sprintf("time_factor must be above 0 and at most %d", maxTimeFactor)}
	case !l.Run.Mentions(Source) && !l.Run.Mentions(Binary):
		return &mistake{"run", `run must use {source} or {binary}, as in ["perl", "{source}"]`}
	case len(l.Compile) > 0 && (l.Compile.Tool() == "" || !l.Compile.Mentions(Source)):
		return &mistake{"compile", `compile must start with a program and use {source}, as in ["cc", "-o", "{binary}", "{source}"]`}
	case l.Run.Mentions(Binary) && !l.Compile.Mentions(Binary) && !usesDefaultCompiler:
		return &mistake{"compile", "run uses {binary}, so compile must write {binary}"}
	}
	return cmp.Or(checkCommand("compile", l.Compile), checkCommand("run", l.Run), l.checkDebug())
}

func checkCommand(key string, command Command) *mistake {
	isOneString := len(command) == 1 && strings.Contains(command[0], " ")
	if isOneString || len(command) > 0 && command[0] == "" {
		return &mistake{key, key + ` must list the program and each argument apart, as in ["perl", "-w", "{source}"]`}
	}
	// ${name} is a variable of a shell, not a placeholder.
	for _, found := range regexp.MustCompile(`\$?\{[a-z_]+\}`).FindAllString(strings.Join(command, " "), -1) {
		if found[0] != '$' && found != Source && found != Binary {
			return &mistake{key, fmt.Sprintf("unknown placeholder %s; use {source} or {binary}", found)}
		}
	}
	return nil
}

func override[T any](value, with *T) {
	if with != nil {
		*value = *with
	}
}
