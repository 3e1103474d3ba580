package workspace

import (
	"fmt"
	"path/filepath"
	"strings"
	"time"
	"unicode"

	"cpjudge/judge/internal/base/tomlfile"
	"cpjudge/judge/internal/rules/check"
	"cpjudge/judge/internal/rules/protocol"
	"cpjudge/judge/internal/rules/verdict"
)

const (
	maxSeconds = 24 * 60 * 60
	maxMiB     = 1 << 20
)

// Settings is problem.toml, checked and with its defaults filled in.
type Settings struct {
	Title       string
	TimeLimit   time.Duration
	MemoryLimit int64 // bytes
	OutputLimit int64 // bytes
	Check       check.Rules
	// InputFile and OutputFile name the files that the program uses in place of stdin and stdout. Either may be "".
	InputFile, OutputFile string

	// Entries of solutions/.
	Oracle    string
	Reference string
	Expect    map[string]Expectation

	// Paths from the problem's folder.
	Checker     string
	Interactor  string
	Validator   string
	Generator   string
	CheckerArgs []string
	Protocol    protocol.Protocol
	// CheckerTimeLimit is for one call of the checker, the interactor or the validator. 0 means the protocol's default.
	CheckerTimeLimit time.Duration

	Groups []verdict.Group // in the file's order
	Plan   []PlanEntry
}

// DefaultSettings are those of a problem with no problem.toml.
func DefaultSettings() Settings {
	return Settings{TimeLimit: 2 * time.Second, MemoryLimit: 256 << 20, OutputLimit: 256 << 20, Check: check.Rules{Mode: check.Tokens}}
}

// settingsFile is problem.toml as written. A value in [expect] or [groups] can have one of several types, hence any.
type settingsFile struct {
	Title            string          `toml:"title"`
	TimeLimit        *float64        `toml:"time_limit"`
	MemoryLimit      *float64        `toml:"memory_limit"`
	OutputLimit      *float64        `toml:"output_limit"`
	Check            *string         `toml:"check"`
	IgnoreCase       bool            `toml:"ignore_case"`
	AbsTolerance     *float64        `toml:"abs_tolerance"`
	RelTolerance     *float64        `toml:"rel_tolerance"`
	InputFile        string          `toml:"input_file"`
	OutputFile       string          `toml:"output_file"`
	Oracle           string          `toml:"oracle"`
	Reference        string          `toml:"reference"`
	Checker          string          `toml:"checker"`
	CheckerArgs      []string        `toml:"checker_args"`
	CheckerTimeLimit *float64        `toml:"checker_time_limit"`
	Interactor       string          `toml:"interactor"`
	Protocol         string          `toml:"protocol"`
	Validator        string          `toml:"validator"`
	Generator        string          `toml:"generator"`
	Expect           map[string]any  `toml:"expect"`
	Groups           map[string]any  `toml:"groups"`
	Plan             []planEntryFile `toml:"plan"`
}

// settingsReader remembers the first mistake that it meets, so that its callers need not check an error for each key.
type settingsReader struct {
	path  string
	lines tomlfile.Lines
	err   error
}

func (r *settingsReader) fail(key []string, format string, args ...any) {
	if r.err == nil {
		r.err = fmt.Errorf("%s:%d: %s", r.path, r.lines.Of(key...), fmt.Sprintf(format, args...))
	}
}

// ParseSettings reads data, the content of the problem.toml at path.
func ParseSettings(path string, data []byte) (Settings, error) {
	s := DefaultSettings()
	if len(data) == 0 {
		return s, nil
	}
	var file settingsFile
	if err := tomlfile.Decode(path, data, &file); err != nil {
		return s, err
	}
	r := &settingsReader{path: path, lines: tomlfile.LinesOf(data)}

	s.Title, s.Oracle, s.Reference = file.Title, file.Oracle, file.Reference
	convert(r, "time_limit", file.TimeLimit, Seconds, &s.TimeLimit)
	convert(r, "checker_time_limit", file.CheckerTimeLimit, Seconds, &s.CheckerTimeLimit)
	convert(r, "memory_limit", file.MemoryLimit, MiB, &s.MemoryLimit)
	convert(r, "output_limit", file.OutputLimit, MiB, &s.OutputLimit)
	convert(r, "abs_tolerance", file.AbsTolerance, Tolerance, &s.Check.AbsTolerance)
	convert(r, "rel_tolerance", file.RelTolerance, Tolerance, &s.Check.RelTolerance)
	s.Check.IgnoreCase = file.IgnoreCase
	if file.Check != nil {
		if err := s.Check.Mode.UnmarshalText([]byte(*file.Check)); err != nil {
			r.fail([]string{"check"}, "%v", err)
		}
	}
	r.readTools(&file, &s)
	r.readFileNames(&file, &s)
	s.Expect = r.expectations(file.Expect)
	s.Groups = r.groups(file.Groups)
	s.Plan = r.plan(file.Plan)
	return s, r.err
}

// convert stores an optional number in target, after unit has checked and converted it.
func convert[T any](r *settingsReader, key string, number *float64, unit func(float64) (T, error), target *T) {
	if number == nil {
		return
	}
	var err error
	*target, err = unit(*number)
	if err != nil {
		r.fail([]string{key}, "%s %v", key, err)
	}
}

func (r *settingsReader) readTools(file *settingsFile, s *Settings) {
	s.Protocol, s.CheckerArgs = protocol.Protocol(file.Protocol), file.CheckerArgs
	if s.Protocol != "" && s.Protocol != protocol.Testlib && s.Protocol != protocol.Kattis {
		r.fail([]string{"protocol"}, `unknown protocol %q; write "testlib" or "kattis"`, s.Protocol)
	}
	tool := func(key, path string) string {
		if path != "" && s.Protocol == "" {
			r.fail([]string{key}, `%s needs a protocol; add protocol = "testlib" or protocol = "kattis"`, key)
		}
		return filepath.FromSlash(path)
	}
	s.Checker = tool("checker", file.Checker)
	s.Interactor = tool("interactor", file.Interactor)
	s.Validator = tool("validator", file.Validator)
	s.Generator = filepath.FromSlash(file.Generator) // the only tool that needs no protocol
	if s.Protocol == protocol.Kattis && s.Checker != "" && s.Interactor != "" {
		r.fail([]string{"checker"}, "under the kattis protocol the interactor gives the verdict; remove checker")
	}
}

func (r *settingsReader) readFileNames(file *settingsFile, s *Settings) {
	checked := func(key, name string) string {
		if err := CheckFileName(name); name != "" && err != nil {
			r.fail([]string{key}, "%s %v", key, err)
		}
		if name != "" && s.Interactor != "" {
			r.fail([]string{key}, "an interactor talks to the program through stdin and stdout; remove %s or interactor", key)
		}
		return name
	}
	s.InputFile, s.OutputFile = checked("input_file", file.InputFile), checked("output_file", file.OutputFile)
	if s.InputFile != "" && strings.EqualFold(s.InputFile, s.OutputFile) { // some file systems ignore case
		r.fail([]string{"output_file"}, "input_file and output_file are both %q; give them different names", s.InputFile)
	}
}

// CheckFileName checks the name of the file that a program reads its input from, or writes its output to.
func CheckFileName(name string) error {
	const maxBytes = 255
	if !filepath.IsLocal(name) || name == "." || len(name) > maxBytes || strings.ContainsAny(name, `/\`) || strings.ContainsFunc(name, unicode.IsControl) {
		return fmt.Errorf(`must be a file's name with no folder, like "milk.in", not %q`, name)
	}
	return nil
}

// Seconds checks a time limit, and converts it to a Duration.
func Seconds(seconds float64) (time.Duration, error) {
	if !(seconds >= 0.001 && seconds <= maxSeconds) {
		return 0, fmt.Errorf("must be from 0.001 to %d seconds, not %v", maxSeconds, seconds)
	}
	return time.Duration(seconds * float64(time.Second)).Round(time.Microsecond), nil
}

// MiB checks a memory or output limit, and converts it to bytes.
func MiB(mib float64) (int64, error) {
	if !(mib >= 0.001 && mib <= maxMiB) {
		return 0, fmt.Errorf("must be from 0.001 to %d MiB, not %v", maxMiB, mib)
	}
	return int64(mib * (1 << 20)), nil
}

// Tolerance checks a tolerance.
func Tolerance(tolerance float64) (*float64, error) {
	if !(tolerance >= 0 && tolerance <= 1e300) {
		return nil, fmt.Errorf("must be 0 or a positive number such as 1e-6, not %v", tolerance)
	}
	return &tolerance, nil
}
