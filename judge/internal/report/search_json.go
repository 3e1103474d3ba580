package report

import (
	"io"

	"cpjudge/judge/internal/command/compare"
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
}

type jsonCompare struct {
	Schema         int                 `json:"schema"`
	OK             bool                `json:"ok"`
	Counterexample *jsonCounterexample `json:"counterexample"`
	Speed          jsonSpeed           `json:"speed"`
	Memory         jsonMemory          `json:"memory"`
}

// jsonCounterexample serves both commands. Only compare sets the last three fields.
type jsonCounterexample struct {
	Verdict verdict.Verdict `json:"verdict"`
	*jsonTexts
	Wrong   compare.Blame `json:"wrong,omitempty"`
	Case    string        `json:"case,omitempty"`
	SubCase int           `json:"subcase,omitempty"`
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
func StressJSON(w io.Writer, tally search.Tally, found *verdict.Counterexample) error {
	document := jsonStress{Schema: schema, OK: found == nil, Seed: tally.Seed, SubCases: tally.SubCases, Elapsed: tally.Elapsed.Milliseconds()}
	if found != nil {
		document.Counterexample = &jsonCounterexample{Verdict: found.Verdict, jsonTexts: newJSONTexts(found)}
	}
	return writeJSON(w, document)
}

// CompareJSON writes the document of `judge compare`.
func CompareJSON(w io.Writer, result compare.Result) error {
	const digits = 4
	speed := result.Speed
	_, oldMemory := result.Old.Peak()
	_, newMemory := result.New.Peak()
	return writeJSON(w, jsonCompare{
		Schema: schema, OK: result.OK(), Counterexample: newJSONFinding(result.Finding),
		Speed:  jsonSpeed{speed.Verdict, significant(speed.Ratio, digits), significant(speed.Low, digits), significant(speed.High, digits)},
		Memory: jsonMemory{oldMemory >> 10, newMemory >> 10},
	})
}

func newJSONFinding(f *compare.Finding) *jsonCounterexample {
	if f == nil {
		return nil
	}
	converted := &jsonCounterexample{Verdict: f.Verdict, jsonTexts: newJSONTexts(f.Example), Wrong: f.Wrong}
	if f.Case != nil {
		converted.Case = f.Case.Name
		if f.Case.SubCase != nil {
			converted.SubCase = f.Case.SubCase.Index
		}
	}
	return converted
}
