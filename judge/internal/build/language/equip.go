package language

import (
	"cmp"
	"context"

	"cpjudge/judge/internal/build/toolchain"
)

// Equipped is a language with the commands and the tools that suit this machine.
type Equipped struct {
	Language         *Language
	Compiler, Runner toolchain.Tool
}

// Equip finds l's tools.
func (l *Language) Equip(ctx context.Context, tools *toolchain.Finder) (Equipped, error) {
	if l.Base.Equip != nil {
		return l.Base.Equip(ctx, *l, tools)
	}
	return equipAsNamed(ctx, l, tools)
}

// equipAsNamed finds the tools that l's commands name.
func equipAsNamed(ctx context.Context, l *Language, tools *toolchain.Finder) (found Equipped, err error) {
	found.Language = l
	found.Compiler, err = findTool(ctx, tools, cmp.Or(l.Compile.Tool(), l.Base.DefaultCompiler))
	if err == nil {
		found.Runner, err = findTool(ctx, tools, l.Run.Tool())
	}
	return found, err
}

// findTool returns the tool called name, or the zero Tool for "".
func findTool(ctx context.Context, tools *toolchain.Finder, name string) (toolchain.Tool, error) {
	if name == "" {
		return toolchain.Tool{}, nil
	}
	return tools.Find(ctx, name)
}
