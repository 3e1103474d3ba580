package inputs

import "cpjudge/judge/internal/format/gen"

// WarnIfShort warns if an input that was drawn with gen.Request.Max leaves a total or a size well below its limit.
func (s *Source) WarnIfShort(input gen.Input) {
	if shortfall := s.generator.Shortfall(input); shortfall != "" {
		s.problem.Harness.Warn(shortfall)
	}
}
