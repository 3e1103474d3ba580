package build

import (
	"context"

	"cpjudge/judge/internal/build/language"
)

// Text returns the files that a program is built from, without compiling it. For a Go program, call GoSource.
func (b *Builder) Text(ctx context.Context, src Source) (*language.Text, error) {
	j, err := b.choose(ctx, src)
	if err != nil {
		return nil, faultToCompileError(err)
	}
	text, err := j.Text(ctx)
	if err != nil {
		return nil, faultToCompileError(err)
	}
	return text, nil
}
