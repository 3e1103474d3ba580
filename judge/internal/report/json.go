package report

import (
	"encoding/json"
	"io"

	"cpjudge/judge/internal/rules/verdict"
)

// schema is the version of every JSON document. Fields may be added to it, never changed or removed.
const schema = 1

type jsonRuns struct {
	Schema int       `json:"schema"`
	OK     bool      `json:"ok"`
	Runs   []jsonRun `json:"runs"`
	// Only verify has these, and it has them even when they are empty.
	Faults   []string `json:"faults,omitzero"`
	Warnings []string `json:"warnings,omitzero"`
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
	}
	for i, run := range results.Runs {
		cases := make([]jsonCase, len(run.Cases))
		for j, c := range run.Cases {
			cases[j] = jsonCase{
				Name: c.Name, Hidden: c.Hidden, Verdict: c.Verdict,
				CPU: fractionalMilliseconds(c.CPU), Wall: fractionalMilliseconds(c.Wall), MemoryKiB: c.Memory >> 10,
				Message: fullMessage(c), SubCase: newJSONSubCase(c.SubCase),
			}
		}
		document.Runs[i] = jsonRun{
			Problem: run.Problem, Submission: run.Submission, Verdict: run.Verdict, Score: run.Score,
			Isolation: run.Isolation, Message: run.Message, Cases: cases,
		}
	}
	return writeJSON(w, document)
}

func newJSONSubCase(sub *verdict.SubCase) *jsonSubCase {
	if sub == nil {
		return nil
	}
	return &jsonSubCase{
		Index: sub.Index, Count: sub.Count, Inferred: sub.Inferred, FailsAlone: sub.FailsAlone(), After: sub.After,
		jsonTexts: newJSONTexts(sub.Counterexample),
	}
}

func newJSONTexts(c *verdict.Counterexample) *jsonTexts {
	if c == nil {
		return nil
	}
	return &jsonTexts{Input: c.Input, Expected: c.Expected, Got: c.Got}
}
