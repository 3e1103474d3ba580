package build

import (
	"context"
	"errors"

	"cpjudge/judge/internal/build/golang"
	"cpjudge/judge/internal/build/language"
)

// ErrNotGo is GoSource's error for a source in any other language, or in none.
var ErrNotGo = errors.New("not a Go program")

// GoSource returns all that a Go program is built from, and does not compile it.
func (b *Builder) GoSource(ctx context.Context, src Source) (*golang.Source, error) {
	snap, err := b.open(src)
	if err != nil {
		return nil, err
	}
	if j, err := b.choose(snap); err != nil || j.lang.Family != language.Go {
		return nil, ErrNotGo
	}
	j, err := b.plan(ctx, src)
	if err != nil {
		return nil, blameSource(err)
	}
	if j.goBuild == nil {
		return nil, errors.New("problems/languages.toml compiles Go without the go command; remove that compile line")
	}
	return j.goBuild.Source(ctx)
}
