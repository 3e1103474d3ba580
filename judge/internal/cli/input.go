package cli

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"golang.org/x/term"

	"cpjudge/judge/internal/problem/casefile"
)

const maxStreamedInput = 1 << 30

// namedInput returns what an argument names, without reading it: a file, a pipe, or stdin for "-".
func namedInput(source string) (casefile.Data, error) {
	if source == "" {
		return casefile.Data{}, errors.New("the name of an input is empty; give a file, or - for stdin")
	}
	return casefile.File(source), nil
}

// readInput is namedInput, but it reads a stream into memory. If a file cannot be read, whoever reads it will say so.
func (a *app) readInput(ctx context.Context, source string) (casefile.Data, error) {
	input, err := namedInput(source)
	if err != nil || !input.IsStream() {
		return input, err
	}
	var content bytes.Buffer
	if _, err := a.copyStream(ctx, &content, source); err != nil {
		return casefile.Data{}, err
	}
	return casefile.Bytes(content.Bytes()), nil
}

// copyStream copies stdin, a pipe or a device to w, and reports whether a person typed the text.
func (a *app) copyStream(ctx context.Context, w io.Writer, path string) (typed bool, err error) {
	stream := os.Stdin
	if path != casefile.Stdin {
		stream, err = os.Open(path)
		if err != nil {
			return false, err
		}
		defer stream.Close()
	}
	typed = term.IsTerminal(int(stream.Fd()))
	if typed {
		a.terminal.Note("type the text, then Ctrl-D on a line of its own")
	}

	// The reading goes on in the background, so that Ctrl-C need not wait for the stream to end.
	done := make(chan error, 1)
	go func() {
		size, err := io.Copy(w, io.LimitReader(stream, maxStreamedInput+1))
		if size > maxStreamedInput {
			err = fmt.Errorf("more than %d GiB came from %s; put it in a file and name that", maxStreamedInput>>30, stream.Name())
		}
		done <- err
	}()
	select {
	case <-ctx.Done():
		return typed, ctx.Err()
	case err := <-done:
		return typed, err
	}
}
