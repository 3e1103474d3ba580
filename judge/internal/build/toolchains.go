package build

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge/internal/build/language"
	"cpjudge/judge/internal/build/toolchain"
)

// Toolchain is the state of one language's tools on this machine.
type Toolchain struct {
	Language, Version string
	// Portable describes both the compiler and the runtime, in words that do not depend on where they are installed.
	Portable string
	// Missing says which tool cannot be found, and what to install.
	Missing error
	// Broken says why the tools cannot build the trial program.
	Broken error
	// Trial is what is left to run. It is nil after an error, and for a language that has lost all its extensions.
	Trial *Trial
}

// Toolchain reports on a language of the table. It compiles the trial program.
func (b *Builder) Toolchain(ctx context.Context, lang *language.Language) Toolchain {
	j := &job{Submission: &language.Submission{Language: lang}, builder: b}
	state := Toolchain{Language: lang.Name, Missing: j.findTools(ctx)}
	if state.Missing != nil {
		return state
	}
	state.Version, state.Portable = describeTools(ctx, j.Compiler, j.runner)
	if len(lang.Extensions) == 0 {
		return state
	}
	state.Broken = j.choice().tryCompiler(ctx, false).err
	if state.Broken != nil && lang.Base.DefaultCompiler != "" && len(lang.Compile) == 0 {
		j.useFallback = true // only the judge's own way of compiling has a fallback
		state.Broken = j.choice().tryCompiler(ctx, false).err
	}
	if state.Broken == nil {
		state.Trial, state.Broken = j.choice().trial(ctx)
	}
	return state
}

// describeTools returns the version of the first tool that is not zero, and those of all such without their folders.
func describeTools(ctx context.Context, tools ...toolchain.Tool) (first, portable string) {
	var versions []string
	for _, tool := range tools {
		if tool.Path == "" {
			continue
		}
		version := tool.Describe(ctx)
		if len(versions) == 0 {
			first = version
		}
		versions = append(versions, strings.ReplaceAll(version, tool.Path, filepath.Base(tool.Path)))
	}
	return first, strings.Join(slices.Compact(versions), ", ")
}
