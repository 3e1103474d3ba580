package proc

import (
	"encoding/binary"
	"errors"
	"time"

	"golang.org/x/sys/unix"
)

// codec appends fields to data or, when reading, takes them from the front of data. Reading keeps a string or a list
// that a field already holds where it can, so that a repeated request makes the supervisor allocate nothing.
type codec struct {
	data    []byte
	reading bool
}

func number[T int | int64 | time.Duration | unix.Errno](c *codec, fields ...*T) {
	for _, field := range fields {
		if !c.reading {
			c.data = binary.AppendVarint(c.data, int64(*field))
			continue
		}
		value, size := binary.Varint(c.data)
		*field, c.data = T(value), c.data[size:]
	}
}

func text[T ~string](c *codec, field *T) {
	size := len(*field)
	number(c, &size)
	if !c.reading {
		c.data = append(c.data, *field...)
		return
	}
	if string(*field) != string(c.data[:size]) {
		*field = T(c.data[:size])
	}
	c.data = c.data[size:]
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

// failure carries an error as its text and its errno.
func (c *codec) failure(field *error) {
	var carried remoteError
	if *field != nil {
		carried.text = (*field).Error()
		carried.errno, _ = errors.AsType[unix.Errno](*field)
	}
	text(c, &carried.text)
	number(c, &carried.errno)
	if c.reading && carried.text != "" {
		*field = carried
	}
}

// remoteError is an error of the supervisor's, as the judge receives it.
type remoteError struct {
	text  string
	errno unix.Errno // 0 if it had none
}

func (e remoteError) Error() string { return e.text }

func (e remoteError) Is(target error) bool { return e.errno != 0 && target == error(e.errno) }
