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

// readInput returns the data that an argument names: a file, a pipe, or stdin for "-".
func (a *app) readInput(ctx context.Context, source string) (casefile.Data, error) {
	stream := os.Stdin
	switch {
	case source == "":
		return casefile.Data{}, errors.New("the name of an input is empty; give a file, or - for stdin")
	case source == "-" && a.stdinRead:
		return casefile.Data{}, errors.New("stdin can be read only once; put the other text in a file")
	case source == "-":
		a.stdinRead = true
	default:
		info, err := os.Stat(source)
		if err != nil || info.Mode().IsRegular() || info.IsDir() {
			return casefile.File(source), nil // if it cannot be read, whoever reads it will say so
		}
		stream, err = os.Open(source)
		if err != nil {
			return casefile.Data{}, err
		}
		defer stream.Close()
	}
	if term.IsTerminal(int(stream.Fd())) {
		a.terminal.Note("type the text, then Ctrl-D on a line of its own")
	}

	// The reading goes on in the background, so that Ctrl-C need not wait for the stream to end.
	var content bytes.Buffer
	done := make(chan error, 1)
	go func() {
		_, err := io.Copy(&content, io.LimitReader(stream, maxStreamedInput+1))
		done <- err
	}()
	select {
	case <-ctx.Done():
		return casefile.Data{}, ctx.Err()
	case err := <-done:
		if err == nil && content.Len() > maxStreamedInput {
			err = fmt.Errorf("more than %d GiB came from %s; put it in a file and name that", maxStreamedInput>>30, stream.Name())
		}
		return casefile.Bytes(content.Bytes()), err
	}
}
