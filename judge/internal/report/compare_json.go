package report

import (
	"io"

	"cpjudge/judge/internal/command/compare"
)

type jsonCompare struct {
	Schema         int             `json:"schema"`
	OK             bool            `json:"ok"`
	Counterexample *jsonDifference `json:"counterexample"`
	Speed          jsonSpeed       `json:"speed"`
	Memory         jsonMemory      `json:"memory"`
}

type jsonDifference struct {
	jsonCounterexample
	Wrong   compare.Blame `json:"wrong,omitempty"`
	Case    string        `json:"case,omitempty"`
	SubCase int           `json:"subcase,omitempty"`
}

type jsonSpeed struct {
	Verdict compare.Pace `json:"verdict"`
	Ratio   float64      `json:"ratio"`
	Low     float64      `json:"low"`
	High    float64      `json:"high"`
}

type jsonMemory struct {
	Old int64 `json:"old_kib"`
	New int64 `json:"new_kib"`
}

// CompareJSON writes the document of `judge compare`.
func CompareJSON(w io.Writer, result compare.Result) error {
	const digits = 4
	speed := result.Speed
	_, oldMemory := result.Old.Peak()
	_, newMemory := result.New.Peak()
	return writeJSON(w, jsonCompare{
		Schema: schema, OK: result.OK(), Counterexample: newJSONDifference(result.Difference),
		Speed:  jsonSpeed{speed.Verdict, significant(speed.Ratio, digits), significant(speed.Low, digits), significant(speed.High, digits)},
		Memory: jsonMemory{oldMemory >> 10, newMemory >> 10},
	})
}

func newJSONDifference(d *compare.Difference) *jsonDifference {
	if d == nil {
		return nil
	}
	converted := &jsonDifference{jsonCounterexample: jsonCounterexample{Verdict: d.Verdict}, Wrong: d.Wrong}
	if e := d.Example; e != nil {
		converted.jsonReplay = &jsonReplay{e.Input, e.Expected, e.Got}
	}
	if c := d.Case; c != nil {
		if converted.Case = c.Name; c.SubCase != nil {
			converted.SubCase = c.SubCase.Index
		}
	}
	return converted
}
