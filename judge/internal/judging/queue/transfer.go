package queue

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"cpjudge/judge/internal/judging/request"
)

// errDownload is in the error for a file that the server does not have, or did not send whole.
var errDownload = errors.New("cannot get a file from the server")

// A transfer is a file on its way to or from the object store. It may take long, but ends if it stalls or the server is lost.
type transfer struct {
	content  io.Reader
	cancel   func()
	patience time.Duration
	stalled  *time.Timer
}

func (s storage) newTransfer(ctx context.Context) (context.Context, *transfer) {
	ctx, unlink := s.whileLinked(ctx)
	ctx, cancel := context.WithTimeout(ctx, lifetime) // with no deadline, the client would set a short one
	t := &transfer{patience: stallBeats * s.beat, cancel: func() {
		cancel()
		unlink()
	}}
	t.stalled = time.AfterFunc(t.patience, t.cancel)
	return ctx, t
}

func (t *transfer) Read(p []byte) (int, error) {
	t.stalled.Reset(t.patience)
	return t.content.Read(p)
}

func (t *transfer) Close() error {
	t.stalled.Stop()
	t.cancel()
	return nil
}

// upload stores content as an object.
func (s storage) upload(ctx context.Context, digest request.Digest, content io.Reader) error {
	ctx, t := s.newTransfer(ctx)
	defer t.Close()
	t.content = content
	_, err := s.objects.Put(ctx, jetstream.ObjectMeta{Name: string(digest)}, t)
	return err
}

// download opens an object.
func (s storage) download(ctx context.Context, digest request.Digest) (io.ReadCloser, error) {
	failure := func(err error) error { return fmt.Errorf("%w: %w", errDownload, err) }
	ctx, t := s.newTransfer(ctx)
	object, err := s.objects.Get(ctx, string(digest))
	if err != nil {
		t.Close()
		return nil, failure(err)
	}
	// A read of the object itself would not end with ctx, so it is made through a pipe that does.
	var feed *io.PipeWriter
	t.content, feed = io.Pipe()
	context.AfterFunc(ctx, func() { feed.CloseWithError(failure(ctx.Err())) })
	go func() {
		defer object.Close()
		defer feed.Close()
		if _, err := io.Copy(feed, object); err != nil {
			feed.CloseWithError(failure(err))
		}
	}()
	return t, nil
}
