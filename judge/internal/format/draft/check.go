package draft

import (
	"cpjudge/judge/internal/format"
	"cpjudge/judge/internal/format/gen"
)

func check(spec *format.Spec) error {
	g, err := gen.New(spec)
	if err == nil {
		_, err = g.Generate(gen.Request{Seed: 1})
	}
	return err
}
