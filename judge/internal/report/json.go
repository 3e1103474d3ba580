package report

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"

	"cpjudge/judge/internal/rules/verdict"
)

// schema is the version of every JSON document. Fields may be added to it, never changed or removed.
const schema = 1

const jsonOpening = `{"schema":1,"ok":`

// jsonRemarks are the fields that follow the runs. A command that has one has it even when it is empty.
type jsonRemarks struct {
	TimeLimits []jsonTimeLimit `json:"time_limits,omitzero"` // only from verify
	// Only verify has these, and grade by student.
	Faults   []string `json:"faults,omitzero"`
	Warnings []string `json:"warnings,omitzero"`
}

type jsonRun struct {
	Problem    string `json:"problem"`
	Submission string `json:"submission"`
	*jsonStudent
	Verdict   verdict.Verdict `json:"verdict"`
	Score     float64         `json:"score"`
	Isolation string          `json:"isolation"`
	Worker    string          `json:"worker,omitempty"`
	Message   string          `json:"message"`
	Cases     []jsonCase      `json:"cases"`
}

// jsonStudent is embedded as a pointer, so that all three fields are left out unless the grading is by student.
type jsonStudent struct {
	Student string `json:"student"`
	ID      string `json:"id"`
	File    string `json:"file"`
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
// It encodes one run at a time, since for a large class the document would take more memory than the results do.
func JSON(w io.Writer, results Results) error {
	return buffered(w, func(w io.Writer) error {
		var part bytes.Buffer
		fmt.Fprintf(w, `%s%t,"runs":[`, jsonOpening, results.OK)
		separator := ""
		for e := range results.entries() {
			if e.Run == nil {
				continue
			}
			part.Reset()
			if err := writeJSON(&part, newJSONRun(e)); err != nil {
				return err
			}
			fmt.Fprintf(w, "%s%s", separator, bytes.TrimSpace(part.Bytes()))
			separator = ","
		}
		part.Reset()
		err := writeJSON(&part, newJSONRemarks(results))
		// The remarks' fields join those of the document, and their closing brace ends it.
		if rest := bytes.TrimPrefix(part.Bytes(), []byte("{")); bytes.HasPrefix(rest, []byte("}")) {
			fmt.Fprintf(w, "]%s", rest)
		} else {
			fmt.Fprintf(w, "],%s", rest)
		}
		return err
	})
}

func newJSONRemarks(results Results) jsonRemarks {
	var remarks jsonRemarks
	switch {
	case results.Checks != nil:
		remarks.Faults, remarks.Warnings = allRemarks(results.Checks)
		remarks.TimeLimits = newJSONTimeLimits(results.Checks)
	case results.isByStudent():
		remarks.Faults, remarks.Warnings = doubtsAndNotes(results.Students)
	}
	return remarks
}

func newJSONRun(e entry) jsonRun {
	run := jsonRun{
		Problem: e.Run.Problem, Submission: e.Run.Submission, Verdict: e.Run.Verdict, Score: e.Run.Score,
		Isolation: e.Run.Isolation, Worker: e.Run.Worker, Message: e.Run.Message, Cases: make([]jsonCase, len(e.Run.Cases)),
	}
	if e.student != nil {
		run.jsonStudent = &jsonStudent{Student: e.student.Name, ID: e.student.ID, File: e.File}
	}
	for i, c := range e.Run.Cases {
		run.Cases[i] = jsonCase{
			Name: c.Name, Hidden: c.Hidden, Verdict: c.Verdict,
			CPU: fractionalMilliseconds(c.CPU), Wall: fractionalMilliseconds(c.Wall), MemoryKiB: c.Memory >> 10,
			Message: fullMessage(c), Diagnosis: c.Evidence.Diagnosis,
		}
		if sub := c.SubCase; sub != nil {
			run.Cases[i].SubCase = &jsonSubCase{
				Index: sub.Index, Count: sub.Count, Inferred: sub.Inferred, FailsAlone: sub.FailsAlone(), After: sub.After,
				jsonTexts: newJSONTexts(sub.Counterexample),
			}
		}
	}
	return run
}

func newJSONTexts(c *verdict.Counterexample) *jsonTexts {
	if c == nil {
		return nil
	}
	return &jsonTexts{Input: c.Input, Expected: c.Expected, Got: c.Got}
}
