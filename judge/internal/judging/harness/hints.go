package harness

import (
	"sync"

	"cpjudge/judge/internal/format/statement"
	"cpjudge/judge/internal/rules/check"
)

// maxHintedStatement bounds the statement that is read for a hint. The program whose output was rejected may still be
// running then, and must not wait for long.
const maxHintedStatement = 256 << 10

// A lazyStatement is read when an output is first rejected.
type lazyStatement struct{ read func() check.Leeway }

func (s *lazyStatement) Leeway() check.Leeway { return s.read() }

// statementForHints returns nil for a problem that came in a request, since its setter has decided what is right.
func (p *Problem) statementForHints() check.Statement {
	if p.Stored == nil {
		return nil
	}
	return &lazyStatement{sync.OnceValue(func() check.Leeway {
		own, err := p.Stored.Statement()
		if err != nil || len(own.Text) > maxHintedStatement {
			return check.Leeway{} // a hint is not worth a warning
		}
		return check.Leeway(statement.ReadLeeway([]byte(own.Text)))
	})}
}
