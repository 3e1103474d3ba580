// Package format is `judge format`: it drafts a problem's format.txt, and may store it.
package format

import (
	"errors"
	"fmt"
	"strings"

	"cpjudge/judge/internal/base/atomicfile"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/problem/casefile"
	"cpjudge/judge/internal/problem/workspace"
)

// Request is what `judge format` was asked to do.
type Request struct {
	Statement casefile.Data // if missing, the problem's own is used
	Write     bool
	Force     bool // replace a format.txt that says something
}

// Check returns the refusal that Draft would give whatever the statement is, so that it can come before one is pasted.
func Check(p *harness.Problem, request Request) error {
	if !request.Write || request.Force {
		return nil
	}
	existing, err := p.Stored.ReadFile(workspace.FormatFile)
	if err == nil && !onlyComments(existing) {
		return errors.New(p.Stored.Path(workspace.FormatFile) + " is written already; replace it with --force, or leave --write out to see the draft")
	}
	return err
}

// Draft carries out the request.
func Draft(p *harness.Problem, request Request) (*harness.Draft, error) {
	if err := Check(p, request); err != nil {
		return nil, err
	}
	draft, err := p.Draft(request.Statement)
	if err != nil {
		return nil, fmt.Errorf("cannot draft a format: %w", err)
	}
	if request.Write {
		err = atomicfile.Write(p.Stored.Path(workspace.FormatFile), []byte(draft.Text), 0o644)
	}
	return draft, err
}

// onlyComments goes by the lines, and not by the parser, so that a format that is still half written counts as saying something.
func onlyComments(source []byte) bool {
	for line := range strings.Lines(string(text.CleanBytes(source))) {
		if statement, _, _ := strings.Cut(line, "#"); strings.TrimSpace(statement) != "" {
			return false
		}
	}
	return true
}
