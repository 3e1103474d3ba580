package queue

import (
	"bytes"
	"encoding/gob"
	"encoding/json"
	"maps"
	"slices"
	"time"

	"cpjudge/judge/internal/judging/harness"
	"cpjudge/judge/internal/judging/request"
	"cpjudge/judge/internal/rules/verdict"
)

// rollSubject has the version of these messages. Judges with different versions do not hear each other.
const rollSubject = "cpjudge.v1.roll"

// A call is what a grader tells all workers. If it has a reply subject, each answers with its presence.
type call struct {
	Batch     string
	Languages []string    // all that the grader wants to hear about
	Queues    []languages // those that may have a request
	Ended     bool        // no result is wanted any more
}

// languages are the sorted names of those that a request needs. Each such set has a queue.
type languages []string

// queue returns a name that can be a part of a subject, whatever the languages are called.
func (l languages) queue() string {
	encoded, _ := json.Marshal(append(languages{}, l...)) // strings always encode
	return string(request.DigestOfBytes(encoded))[:16]
}

// presence is a worker's answer to a call.
type presence struct {
	ID      string // its own, since two workers may have one name
	Machine Machine
	Jobs    int
	Busy    int  // how many of the caller's requests it is judging
	Stuck   bool // it may take no more of them
}

// Machine is all about a worker that could change a mark.
type Machine struct {
	Name      string
	Judge     string // the version of its binary
	Isolation string
	// Probe is how long it takes for a fixed piece of work.
	Probe time.Duration
	// Toolchains and Lacks have only the languages that it was asked about, and has had the time to try.
	Toolchains map[string]harness.Toolchain
	Lacks      map[string]string // the reason for each
}

// Has reports whether m can judge a request that needs the languages.
func (m Machine) Has(needed []string) bool {
	for _, name := range needed {
		if _, ok := m.Toolchains[name]; !ok {
			return false
		}
	}
	return true
}

// For returns m with only the toolchains of the languages.
func (m Machine) For(languages []string) Machine {
	m.Toolchains, m.Lacks = maps.Clone(m.Toolchains), nil
	maps.DeleteFunc(m.Toolchains, func(name string, _ harness.Toolchain) bool { return !slices.Contains(languages, name) })
	return m
}

// hasTried reports whether m can say of each language whether it has it.
func (m Machine) hasTried(names []string) bool {
	for _, name := range names {
		if _, ok := m.Toolchains[name]; !ok && m.Lacks[name] == "" {
			return false
		}
	}
	return true
}

// Known has the results that need not be judged again, by the index of their case in the request.
type Known map[int]verdict.Case

// A parcel is a request as it lies in a queue, in JSON.
type parcel struct {
	Request json.RawMessage
	Known   Known
}

// Result is what came of a request.
type Result struct {
	Run verdict.Run
	By  Machine // zero if no worker got as far as a verdict
}

// An answer is what a worker says of a request that it took. If it has neither a Result nor a Failure, the
// request is handed back. It is in gob, since what programs print may be any bytes, and JSON holds only UTF-8.
type answer struct {
	Result *Result
	// Failure is the cause of a JE.
	Failure string
	// Trouble is why the request is handed back. It is "" if the worker is only stopping.
	Trouble string
	// WorkerID says who had the trouble.
	WorkerID string
	// MissingFile means that the trouble is with a file on the server.
	MissingFile bool
}

func (a answer) encode() []byte {
	var encoded bytes.Buffer
	_ = gob.NewEncoder(&encoded).Encode(a) // plain data, which always encodes
	return encoded.Bytes()
}

func decodeAnswer(encoded []byte) (a answer, err error) {
	err = gob.NewDecoder(bytes.NewReader(encoded)).Decode(&a)
	return a, err
}
