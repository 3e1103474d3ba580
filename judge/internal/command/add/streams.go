package add

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"cpjudge/judge/internal/base/tempdir"
	"cpjudge/judge/internal/problem/casefile"
)

// StreamCopier copies the stream at path to w, and reports whether a person typed the text.
type StreamCopier func(ctx context.Context, w io.Writer, path string) (typed bool, err error)

// checkStdinUsedOnce fails if a request names stdin twice.
func checkStdinUsedOnce(request Request) error {
	uses := 0
	for _, data := range append([]casefile.Data{request.Answer}, request.Sources...) {
		if data.Path == casefile.Stdin {
			uses++
		}
	}
	if uses > 1 {
		return errors.New("stdin can be read only once; put the other text in a file")
	}
	return nil
}

// A spool copies streams to temporary files, so that they can be read more than once and need not fit in memory.
type spool struct {
	copyStream StreamCopier
	copies     []streamCopy
}

type streamCopy struct {
	stream string
	file   string // alone in its folder
	typed  bool
}

// receive replaces c's input and answer with copies, if they are streams.
func (s *spool) receive(ctx context.Context, c *candidate) (err error) {
	name := path.Base(c.Name)
	if c.Input.IsStream() {
		c.Input, err = s.copy(ctx, c.Input.Path, name+".in")
		if err != nil {
			return err
		}
		if c.Input.Size() == 0 {
			return errors.New("the input is empty: nothing came from stdin")
		}
	}
	if c.Answer.IsStream() {
		c.Answer, err = s.copy(ctx, c.Answer.Path, name+".out")
	}
	return err
}

func (s *spool) copy(ctx context.Context, stream, name string) (casefile.Data, error) {
	dir, err := tempdir.Make("", "judge-input-")
	if err != nil {
		return casefile.Data{}, err
	}
	made := streamCopy{stream: stream, file: filepath.Join(dir, name)}
	file, err := os.Create(made.file)
	if err == nil {
		made.typed, err = s.copyStream(ctx, file, stream)
		err = cmp.Or(err, file.Close())
	}
	s.copies = append(s.copies, made)
	if failure, ok := errors.AsType[*fs.PathError](err); ok && failure.Path == made.file {
		err = fmt.Errorf("cannot keep a copy of the text in %s: %w; set TMPDIR to a folder with free space", os.TempDir(), failure.Err)
	}
	return casefile.File(made.file), err
}

// close removes the copies. With keepTyped, it leaves those that a person typed, and returns a sentence for each.
func (s *spool) close(keepTyped bool) (notes []string) {
	for _, made := range s.copies {
		if keepTyped && made.typed && casefile.File(made.file).Size() > 0 {
			notes = append(notes, fmt.Sprintf("what you typed is kept in %s; to try again, give that file in place of %s", made.file, made.stream))
		} else {
			os.RemoveAll(filepath.Dir(made.file))
		}
	}
	return notes
}
