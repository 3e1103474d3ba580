package report

import (
	"io"

	"cpjudge/judge/internal/command/harden"
)

type jsonHarden struct {
	Schema    int            `json:"schema"`
	OK        bool           `json:"ok"`
	Seed      uint64         `json:"seed"`
	Mutants   int            `json:"mutants"`
	Rejected  int            `json:"rejected"`
	Survivors []jsonSurvivor `json:"survivors"`
}

type jsonSurvivor struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Change string `json:"change"`
	Caught bool   `json:"caught"`
}

// HardenJSON writes the document of `judge harden`.
func HardenJSON(w io.Writer, result harden.Result) error {
	survivors := make([]jsonSurvivor, len(result.Survivors))
	for i, s := range result.Survivors {
		survivors[i] = jsonSurvivor{File: s.File, Line: s.Line, Change: s.Change, Caught: s.Caught()}
	}
	return writeJSON(w, jsonHarden{Schema: schema, OK: result.OK(), Seed: result.Seed, Mutants: result.Mutants, Rejected: result.Rejected, Survivors: survivors})
}
