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

const maxChunkSize = 128 << 10

// errDownload is in the error for a file that the server does not have, or did not send whole.
var errDownload = errors.New("cannot get a file from the server")

// upload stores content as an object. That may take long, but it ends if it stalls or the server is lost.
func (s storage) upload(ctx context.Context, digest request.Digest, content io.Reader) error {
	ctx, unlink := s.whileLinked(ctx)
	defer unlink()
	ctx, cancel := context.WithTimeout(ctx, lifetime) // with no deadline, the client would set a short one
	defer cancel()
	patience := stallBeats * s.beat
	stalled := time.AfterFunc(patience, cancel)
	defer stalled.Stop()

	options := &jetstream.ObjectMetaOptions{ChunkSize: uint32(min(maxChunkSize, s.maxDataSize()))}
	watched := readerFunc(func(p []byte) (int, error) {
		stalled.Reset(patience)
		return content.Read(p)
	})
	_, err := s.objects.Put(ctx, jetstream.ObjectMeta{Name: string(digest), Opts: options}, watched)
	return err
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }

// download opens an object. It asks for each chunk only when that is read. The object store's own Get has the server push
// up to 32 MiB ahead. Over a slow network that holds up all other messages, until the server drops the connection.
func (s storage) download(ctx context.Context, digest request.Digest) (io.Reader, error) {
	asking, cancel := s.whileLinked(ctx)
	defer cancel()
	info, err := s.objects.GetInfo(asking, string(digest))
	if err != nil {
		return nil, fmt.Errorf("%w: %w", errDownload, err)
	}
	var chunk jetstream.RawStreamMsg // its Data is what has not been read
	left := info.Chunks
	return readerFunc(func(p []byte) (int, error) {
		if len(chunk.Data) == 0 && left == 0 {
			return 0, io.EOF
		}
		if len(chunk.Data) == 0 {
			next, err := s.chunkAfter(ctx, info, chunk.Sequence)
			if err != nil {
				return 0, fmt.Errorf("%w: %w", errDownload, err)
			}
			chunk, left = *next, left-1
		}
		n := copy(p, chunk.Data)
		chunk.Data = chunk.Data[n:]
		return n, nil
	}), nil
}

func (s storage) chunkAfter(ctx context.Context, object *jetstream.ObjectInfo, sequence uint64) (*jetstream.RawStreamMsg, error) {
	ctx, cancel := s.whileLinked(ctx)
	defer cancel()
	return s.chunks.GetMsg(ctx, sequence+1, jetstream.WithGetMsgSubject("$O."+object.Bucket+".C."+object.NUID))
}
