package report

import (
	"io"

	"cpjudge/judge/internal/command/compare"
	"cpjudge/judge/internal/command/stress"
	"cpjudge/judge/internal/judging/search"
	"cpjudge/judge/internal/rules/verdict"
)

type jsonStress struct {
	Schema         int                 `json:"schema"`
	OK             bool                `json:"ok"`
	Seed           uint64              `json:"seed"`
	SubCases       int                 `json:"subcases"`
	Elapsed        int64               `json:"elapsed_ms"`
	Counterexample *jsonCounterexample `json:"counterexample"`
	Guessed        bool                `json:"guessed,omitempty"`
}

type jsonCompare struct {
	Schema         int                 `json:"schema"`
	OK             bool                `json:"ok"`
	Counterexample *jsonCounterexample `json:"counterexample"`
	Speed          jsonSpeed           `json:"speed"`
	Memory         jsonMemory          `json:"memory"`
	Guessed        bool                `json:"guessed,omitempty"`
	Suspect        *jsonCounterexample `json:"suspect,omitempty"`
}

// jsonCounterexample serves both commands. Only stress sets Diagnosis, and only compare the last three fields.
type jsonCounterexample struct {
	Verdict verdict.Verdict `json:"verdict"`
	*jsonTexts
	Diagnosis string               `json:"diagnosis,omitempty"`
	Wrong     compare.WrongProgram `json:"wrong,omitempty"`
	Case      string               `json:"case,omitempty"`
	SubCase   int                  `json:"subcase,omitempty"`
}

type jsonSpeed struct {
	Verdict compare.SpeedVerdict `json:"verdict"`
	Ratio   float64              `json:"ratio"`
	Low     float64              `json:"low"`
	High    float64              `json:"high"`
}

type jsonMemory struct {
	Old int64 `json:"old_kib"`
	New int64 `json:"new_kib"`
}

// StressJSON writes the document of `judge stress`. found may be nil.
func StressJSON(w io.Writer, test *stress.Test, tally search.Tally, found *verdict.Counterexample) error {
	document := jsonStress{
		Schema: schema, OK: found == nil, Guessed: test.Draft != nil,
		Seed: tally.Seed, SubCases: tally.SubCases, Elapsed: tally.Elapsed.Milliseconds(),
	}
	if found != nil {
		document.Counterexample = &jsonCounterexample{Verdict: found.Verdict, jsonTexts: newJSONTexts(found), Diagnosis: found.Evidence.Diagnosis}
	}
	return writeJSON(w, document)
}

// CompareJSON writes the document of `judge compare`.
func CompareJSON(w io.Writer, result compare.Result) error {
	const digits = 4
	speed := result.Speed
	_, oldMemory := result.Old.Peak()
	_, newMemory := result.New.Peak()
	document := jsonCompare{
		Schema: schema, OK: result.OK(), Guessed: result.Draft != nil,
		Counterexample: newJSONFinding(result.Finding), Suspect: newJSONFinding(result.Suspect),
		Speed:  jsonSpeed{speed.Verdict, significant(speed.Ratio, digits), significant(speed.Low, digits), significant(speed.High, digits)},
		Memory: jsonMemory{oldMemory >> 10, newMemory >> 10},
	}
	return writeJSON(w, document)
}

func newJSONFinding(f *compare.Finding) *jsonCounterexample {
	if f == nil {
		return nil
	}
	found := &jsonCounterexample{Verdict: f.Verdict, jsonTexts: newJSONTexts(f.Example), Wrong: f.Wrong}
	if f.Case != nil {
		found.Case = f.Case.Name
		if f.Case.SubCase != nil {
			found.SubCase = f.Case.SubCase.Index
		}
	}
	return found
}
