package build

import (
	"context"
	"slices"

	"cpjudge/judge/internal/build/language"
)

// Languages is the table of languages.
type Languages struct{ table *language.Table }

// LoadLanguages returns the built-in table, extended or overridden key by key
// by the languages.toml at path. The path may be empty, and the file missing.
func LoadLanguages(path string) (*Languages, error) {
	table, err := language.Load(path)
	if err != nil {
		return nil, err
	}
	return &Languages{table}, nil
}

// Knows reports whether filename has a source extension.
func (l *Languages) Knows(filename string) bool { return l.table.Of(filename) != nil }

// IsNative reports whether filename is a source in a language that compiles to machine code.
func (l *Languages) IsNative(filename string) bool {
	lang := l.table.Of(filename)
	return lang != nil && slices.Contains([]language.Family{language.Go, language.C, language.CPP, language.Rust}, lang.Family)
}

// Toolchain is the state of one language's tools on this machine.
type Toolchain struct {
	Language, Version string
	// Err says why the language cannot be used, and what to install.
	Err error
}

// Toolchains reports on every language, in the table's order.
func (b *Builder) Toolchains(ctx context.Context) []Toolchain {
	var all []Toolchain
	for i, lang := range b.table.Rows {
		j := &job{lang: &b.table.Rows[i]}
		state := Toolchain{Language: lang.Name, Err: b.equip(ctx, j)}
		if j.compiler.Path == "" {
			j.compiler = j.runner
		}
		if state.Err == nil && j.compiler.Path != "" {
			state.Version = j.compiler.Describe(ctx)
		}
		all = append(all, state)
	}
	return all
}
