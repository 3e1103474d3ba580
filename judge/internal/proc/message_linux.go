package proc

import (
	"encoding/binary"
	"errors"
	"time"
)

// A message goes between the judge and its supervisor. Its fields method lists its fields for a codec, and serves both
// to encode and to decode it. Both sides are the same binary, so the encoding needs no version or checks.
type message interface{ fields(*codec) }

// setup is the judge's first message.
type setup struct {
	tempDir              string
	isolated, namespaces bool
	sandbox              Sandbox
}

func (m *setup) fields(c *codec) {
	text(c, &m.tempDir)
	c.flags(&m.isolated, &m.namespaces)
	c.lists(&m.sandbox.Read, &m.sandbox.Write, &m.sandbox.Hide)
}

// setupReply answers setup.
type setupReply struct {
	err     error
	scratch string
	support Support
}

func (m *setupReply) fields(c *codec) {
	c.failure(&m.err)
	text(c, &m.scratch)
	text(c, &m.support.Level)
	c.lists(&m.support.Missing, &m.support.Unenforced)
}

// runRequest asks for a run. It is sent with the descriptors of stdout, stderr and, if there is one, stdin.
type runRequest struct {
	args, env []string
	dir       string
	limits    Limits
	// judgeReads says that stdout leads to the judge, not to another program.
	judgeReads bool
}

func (m *runRequest) fields(c *codec) {
	c.lists(&m.args, &m.env)
	text(c, &m.dir)
	number(c, &m.limits.CPU, &m.limits.Wall)
	number(c, &m.limits.Memory, &m.limits.Output)
	c.flags(&m.judgeReads)
}

// stopRequest ends the current run, if there still is one. It is the only empty message, and has no reply.
type stopRequest struct{}

func (stopRequest) fields(*codec) {}

// runReply answers runRequest, once no process of the run is left.
type runReply struct {
	err     error
	outcome Outcome
}

func (m *runReply) fields(c *codec) {
	c.failure(&m.err)
	text(c, &m.outcome.Signal)
	text(c, &m.outcome.Exceeded)
	number(c, &m.outcome.ExitCode)
	number(c, &m.outcome.CPU, &m.outcome.Wall)
	number(c, &m.outcome.Memory)
}

// codec appends fields to data or, when reading, takes them from the front of data. Reading keeps a string or a list
// that a field already holds where it can, so that a repeated request makes the supervisor allocate nothing.
type codec struct {
	data    []byte
	reading bool
}

func number[T int | int64 | time.Duration](c *codec, fields ...*T) {
	for _, field := range fields {
		if !c.reading {
			c.data = binary.AppendVarint(c.data, int64(*field))
			continue
		}
		value, size := binary.Varint(c.data)
		*field, c.data = T(value), c.data[size:]
	}
}

func text[T ~string](c *codec, fields ...*T) {
	for _, field := range fields {
		size := len(*field)
		number(c, &size)
		if !c.reading {
			c.data = append(c.data, *field...)
			continue
		}
		if string(*field) != string(c.data[:size]) {
			*field = T(c.data[:size])
		}
		c.data = c.data[size:]
	}
}

func (c *codec) flags(fields ...*bool) {
	for _, field := range fields {
		bit := 0
		if *field {
			bit = 1
		}
		number(c, &bit)
		*field = bit == 1
	}
}

func (c *codec) lists(fields ...*[]string) {
	for _, field := range fields {
		size := len(*field)
		number(c, &size)
		if size != len(*field) {
			*field = make([]string, size)
		}
		for i := range *field {
			text(c, &(*field)[i])
		}
	}
}

// failure carries an error as its text.
func (c *codec) failure(field *error) {
	var reason string
	if *field != nil {
		reason = (*field).Error()
	}
	text(c, &reason)
	if c.reading && reason != "" {
		*field = errors.New(reason)
	}
}
