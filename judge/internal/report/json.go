package report

import (
	"encoding/json"
	"io"

	"cpjudge/judge/internal/command/compare"
	"cpjudge/judge/internal/command/stress"
	"cpjudge/judge/internal/judging/search"
	"cpjudge/judge/internal/rules/verdict"
)

// schema is the version of every JSON document. Fields may be added to it, never changed or removed.
const schema = 1

type jsonRuns struct {
	Schema int       `json:"schema"`
	OK     bool      `json:"ok"`
	Runs   []jsonRun `json:"runs"`
	// Only verify has these, and it has them even when they are empty.
	TimeLimits []jsonTimeLimit `json:"time_limits,omitzero"`
	Faults     []string        `json:"faults,omitzero"`
	Warnings   []string        `json:"warnings,omitzero"`
}

type jsonRun struct {
	Problem    string          `json:"problem"`
	Submission string          `json:"submission"`
	Verdict    verdict.Verdict `json:"verdict"`
	Score      float64         `json:"score"`
	Isolation  string          `json:"isolation"`
	Message    string          `json:"message"`
	Cases      []jsonCase      `json:"cases"`
}

type jsonCase struct {
	Name      string          `json:"name"`
	Hidden    bool            `json:"hidden"`
	Verdict   verdict.Verdict `json:"verdict"`
	CPU       float64         `json:"cpu_ms"`
	Wall      float64         `json:"wall_ms"`
	MemoryKiB int64           `json:"memory_kib"`
	Message   string          `json:"message"`
	Diagnosis string          `json:"diagnosis,omitempty"`
	SubCase   *jsonSubCase    `json:"subcase,omitempty"`
}

type jsonSubCase struct {
	Index      int   `json:"index"`
	Count      int   `json:"count,omitempty"`
	Inferred   bool  `json:"inferred"`
	FailsAlone bool  `json:"fails_alone"`
	After      []int `json:"after,omitempty"`
	*jsonTexts
}

// jsonTexts is embedded as a pointer, so that all three fields are left out where they may not be shown.
type jsonTexts struct {
	Input    string `json:"input"`
	Expected string `json:"expected"`
	Got      string `json:"got"`
}

func writeJSON[T any](w io.Writer, document T) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(document)
}

// JSON writes the document of `judge test`, `judge grade` or `judge verify`.
func JSON(w io.Writer, results Results) error {
	document := jsonRuns{Schema: schema, OK: results.OK, Runs: make([]jsonRun, len(results.Runs))}
	if results.Checks != nil {
		document.Faults, document.Warnings = allRemarks(results.Checks)
		document.TimeLimits = newJSONTimeLimits(results.Checks)
	}
	for i, run := range results.Runs {
		cases := make([]jsonCase, len(run.Cases))
		for j, c := range run.Cases {
			cases[j] = jsonCase{
				Name: c.Name, Hidden: c.Hidden, Verdict: c.Verdict,
				CPU: fractionalMilliseconds(c.CPU), Wall: fractionalMilliseconds(c.Wall), MemoryKiB: c.Memory >> 10,
				Message: fullMessage(c), Diagnosis: c.Evidence.Diagnosis,
			}
			if sub := c.SubCase; sub != nil {
				cases[j].SubCase = &jsonSubCase{
					Index: sub.Index, Count: sub.Count, Inferred: sub.Inferred, FailsAlone: sub.FailsAlone(), After: sub.After,
					jsonTexts: newJSONTexts(sub.Counterexample),
				}
			}
		}
		document.Runs[i] = jsonRun{
			Problem: run.Problem, Submission: run.Submission, Verdict: run.Verdict, Score: run.Score,
			Isolation: run.Isolation, Message: run.Message, Cases: cases,
		}
	}
	return writeJSON(w, document)
}

func newJSONTexts(c *verdict.Counterexample) *jsonTexts {
	if c == nil {
		return nil
	}
	return &jsonTexts{Input: c.Input, Expected: c.Expected, Got: c.Got}
}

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
