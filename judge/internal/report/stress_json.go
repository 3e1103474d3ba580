package report

import (
	"io"

	"cpjudge/judge/internal/command/stress"
	"cpjudge/judge/internal/rules/verdict"
)

type jsonStress struct {
	Schema         int                 `json:"schema"`
	OK             bool                `json:"ok"`
	Seed           uint64              `json:"seed"`
	SubCases       int                 `json:"subcases"`
	Elapsed        int64               `json:"elapsed_ms"`
	Counterexample *jsonCounterexample `json:"counterexample"`
}

type jsonCounterexample struct {
	Verdict verdict.Verdict `json:"verdict"`
	*jsonReplay
}

// StressJSON writes the document of `judge stress`.
func StressJSON(w io.Writer, tally stress.Tally, found *stress.Counterexample) error {
	document := jsonStress{Schema: schema, OK: found == nil, Seed: tally.Seed, SubCases: tally.SubCases, Elapsed: tally.Elapsed.Milliseconds()}
	if found != nil {
		document.Counterexample = &jsonCounterexample{found.Verdict, &jsonReplay{string(found.Input), string(found.Expected), string(found.Output)}}
	}
	return writeJSON(w, document)
}
