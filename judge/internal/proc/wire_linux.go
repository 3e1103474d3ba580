package proc

import (
	"encoding/binary"
	"errors"
	"time"
)

// A message goes between the judge and its supervisor. Both are the same
// binary, so one list of fields serves to write it and to read it.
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

// greeting answers setup.
type greeting struct {
	failure, scratch string
	support          Support
}

func (m *greeting) fields(c *codec) {
	text(c, &m.failure, &m.scratch)
	text(c, &m.support.Level)
	c.lists(&m.support.Missing, &m.support.Unenforced)
}

// request asks for a run. Stdout, stderr and perhaps stdin come with it.
type request struct {
	args, env []string
	dir       string
	limits    Limits
	// judgeReads says that stdout leads to the judge, not to another program.
	judgeReads bool
}

func (m *request) fields(c *codec) {
	c.lists(&m.args, &m.env)
	text(c, &m.dir)
	number(c, &m.limits.CPU, &m.limits.Wall)
	number(c, &m.limits.Memory, &m.limits.Output)
	c.flags(&m.judgeReads)
}

// stop ends the current run, if there still is one. It has no answer.
type stop struct{}

func (stop) fields(*codec) {}

// report answers request, once no process of the run is left.
type report struct {
	failure string
	outcome Outcome
}

func (m *report) fields(c *codec) {
	text(c, &m.failure, &m.outcome.Signal)
	text(c, &m.outcome.Exceeded)
	number(c, &m.outcome.ExitCode)
	number(c, &m.outcome.CPU, &m.outcome.Wall)
	number(c, &m.outcome.Memory)
}

func errorText(err error) string {
	if err == nil {
		return ""
	}
	return err.Error()
}

func textError(failure string) error {
	if failure == "" {
		return nil
	}
	return errors.New(failure)
}

// codec appends fields to data or, when reading, takes them from its front.
// Reading reuses what a field holds, so a repeated request makes no garbage.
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
		if number(c, &size); !c.reading {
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
		if number(c, &size); size != len(*field) {
			*field = make([]string, size)
		}
		for i := range *field {
			text(c, &(*field)[i])
		}
	}
}
