package build

import (
	"context"

	"cpjudge/judge/internal/build/language"
)

// Code returns the language of src and, unless that is Go, the absolute paths of its code. It needs no compiler.
func (b *Builder) Code(ctx context.Context, src Source) (*language.Language, []string, error) {
	submission, err := b.submission(src)
	if err == nil {
		_, err = submission.Plan(ctx)
	}
	if err != nil {
		return nil, nil, faultToCompileError(err)
	}
	return submission.Language, submission.CodePaths(), nil
}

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
