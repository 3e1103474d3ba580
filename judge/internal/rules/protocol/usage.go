package protocol

import (
	"regexp"
	"slices"
	"strings"
)

// LibraryFile is the name of testlib's header.
const LibraryFile = "testlib.h"

// Usage is what the source of a tool shows about its use of testlib.h. It is zero for a tool that does not use it.
type Usage struct {
	Library      bool // it lets testlib.h read its arguments
	HidesArgs    bool // it passes testlib.h a fixed number of them, so no flag gets there
	AsksGroup    bool
	AsksTestset  bool
	GivesPartial bool // it may give a partial score: it names one, or casts a number to a result
}

// AsksPlace reports whether the tool asks for either name of a Place.
func (u Usage) AsksPlace() bool { return u.AsksGroup || u.AsksTestset }

// commentOrLiteral is the pattern of the parts of C++ that are not code.
const commentOrLiteral = `//.*|(?s:/\*.*?\*/)|"(?:[^"\\\n]|\\(?s:.))*"|'(?:[^'\\\n]|\\.)'`

// ScanUsage reads the C++ files of a tool, which need not include LibraryFile itself. role is a word such as "checker".
func ScanUsage(role string, sources []string) Usage {
	c := code(regexp.MustCompile(commentOrLiteral).ReplaceAllString(strings.Join(sources, "\n"), " "))
	if !c.has(`register(Testlib|TestlibCmd|Interaction|Validation)\s*\(`) {
		return Usage{}
	}
	return Usage{
		Library:      true,
		HidesArgs:    c.has(`registerTestlib(Cmd)?\s*\(\s*\d`),
		AsksGroup:    c.callsMethod(role, "group") || c.callsFunction("getGroup"),
		AsksTestset:  c.callsMethod(role, "testset") || c.callsFunction("getTestset"),
		GivesPartial: c.has(`(_pc\b|_partially\b|TResult\s*[()>])`),
	}
}

// code is C++ without its comments and literals.
type code string

// has reports whether pattern matches at the start of a word.
func (c code) has(pattern string) bool {
	return regexp.MustCompile(`\b` + pattern).MatchString(string(c))
}

// callsMethod reports whether c calls a method of the object that testlib.h has for a role.
// A call on another role's object can only be unused code, as in a header that the tools share.
func (c code) callsMethod(role, name string) bool {
	return c.has(role + `\s*\.\s*` + name + `\s*\(`)
}

// callsFunction reports whether c calls a function of testlib.h that has no parameters.
// Old releases lack some, so a tool may have its own function of that name.
func (c code) callsFunction(name string) bool {
	head := name + `\s*\(\s*\)\s*`
	definition := head + `(const\s*)?\{`
	isOwn := c.has(definition) && !c.has(definition+`\s*return __testlib_`) // testlib.h may have been pasted in
	return c.has(head+`[^\s{]`) && !isOwn
}

// The flags by which testlib.h learns the Place of a test.
const (
	groupFlag   = "--group"
	testsetFlag = "--testset"
)

// Place is where a test belongs, by the names that the problem's tools know. Either name may be "".
type Place struct{ Testset, Group string }

// CheckerFlags returns the arguments that a checker gets after those of Args. It gets only what
// it asks for, since other checkers refuse more arguments; and no flag that is in extra already.
func (p Protocol) CheckerFlags(place Place, usage Usage, extra []string) []string {
	if p != Testlib || usage.HidesArgs {
		return nil
	}
	return slices.Concat(
		flagIf(usage.AsksTestset && !slices.Contains(extra, testsetFlag), testsetFlag, place.Testset),
		flagIf(usage.AsksGroup && !slices.Contains(extra, groupFlag), groupFlag, place.Group),
	)
}

// ValidatorArgs returns the arguments of a validator.
func (p Protocol) ValidatorArgs(place Place, usage Usage) []string {
	if p != Testlib {
		return nil
	}
	return slices.Concat(flagIf(usage.AsksTestset, testsetFlag, place.Testset), flagIf(true, groupFlag, place.Group))
}

func flagIf(wanted bool, flag, value string) []string {
	if !wanted || value == "" {
		return nil
	}
	return []string{flag, value}
}
