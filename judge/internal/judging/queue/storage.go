package queue

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"cpjudge/judge/internal/judging/request"
)

const (
	// lifetime is how long the server keeps what a killed grader left. A live one sends again what has expired.
	lifetime = time.Hour

	namePrefix    = "cpjudge-"
	objectsPrefix = "OBJ_" // JetStream puts it before an object store's name, to name its stream
	resultsQueue  = "results"

	// bodyHeader names the object that holds a message's body, if that is too large for the server.
	bodyHeader  = "Cpjudge-Body"
	maxBodySize = 64 << 20
)

var errTooLarge = fmt.Errorf("a message is larger than %d MiB, the limit; grade it without --nats", maxBodySize>>20)

// storage is one batch's stream and object store. Its subjects are cpjudge.BATCH.QUEUE.DIGEST.
type storage struct {
	*Conn
	batch   string
	objects jetstream.ObjectStore
	chunks  jetstream.Stream // the one behind objects
}

func streamName(batch string) string { return namePrefix + batch }

func subject(batch, queue, digest string) string {
	return strings.Join([]string{"cpjudge", batch, queue, digest}, ".")
}

// digestIn returns the digest with which a subject ends.
func digestIn(subject string) request.Digest {
	return request.Digest(subject[strings.LastIndex(subject, ".")+1:])
}

// createStorage makes whatever is missing of a batch's storage, and returns the stream too.
func (c *Conn) createStorage(ctx context.Context, batch string) (storage, jetstream.Stream, error) {
	stream, err := c.js.CreateStream(ctx, jetstream.StreamConfig{
		Name: streamName(batch), Subjects: []string{subject(batch, "*", "*")}, Retention: jetstream.WorkQueuePolicy, MaxAge: lifetime,
	})
	if err != nil {
		return storage{}, nil, err
	}
	if _, err := c.js.CreateObjectStore(ctx, jetstream.ObjectStoreConfig{Bucket: streamName(batch), TTL: lifetime}); err != nil {
		return storage{}, nil, err
	}
	s, err := c.openStorage(ctx, batch)
	return s, stream, err
}

// openStorage finds the storage that a grader has made.
func (c *Conn) openStorage(ctx context.Context, batch string) (storage, error) {
	objects, err := c.js.ObjectStore(ctx, streamName(batch))
	if err != nil {
		return storage{}, err
	}
	chunks, err := c.js.Stream(ctx, objectsPrefix+streamName(batch))
	return storage{c, batch, objects, chunks}, err
}

// createQueue makes the consumer through which a queue is read, unless it exists.
func (s storage) createQueue(ctx context.Context, queue string) (jetstream.Consumer, error) {
	return s.js.CreateOrUpdateConsumer(ctx, streamName(s.batch), jetstream.ConsumerConfig{
		Durable: queue, FilterSubject: subject(s.batch, queue, "*"), AckWait: redeliveryBeats * s.beat, MaxAckPending: -1,
	})
}

// removeStorage deletes all that a batch has on the server.
func (c *Conn) removeStorage(ctx context.Context, batch string) error {
	var errs []error
	for _, err := range []error{c.js.DeleteStream(ctx, streamName(batch)), c.js.DeleteObjectStore(ctx, streamName(batch))} {
		if !errors.Is(err, jetstream.ErrStreamNotFound) && !errors.Is(err, jetstream.ErrBucketNotFound) {
			errs = append(errs, err)
		}
	}
	return errors.Join(errs...)
}

// removeAbandoned deletes the streams of killed graders. Their content expires, but the streams themselves do not.
func (c *Conn) removeAbandoned(ctx context.Context, unusedSince time.Time) {
	for info := range c.js.ListStreams(ctx).Info() {
		name := info.Config.Name
		isOurs := strings.HasPrefix(strings.TrimPrefix(name, objectsPrefix), namePrefix) && info.Config.MaxAge == lifetime
		if isOurs && info.Created.Before(unusedSince) && info.State.LastTime.Before(unusedSince) {
			_ = c.js.DeleteStream(ctx, name) // what cannot be removed now can be removed another time
		}
	}
}

// maxDataSize is how much the server takes in one message, besides its headers.
func (c *Conn) maxDataSize() int {
	const headerRoom = 1 << 10
	return max(1, int(c.nats.MaxPayload())-headerRoom)
}

// publish adds a message to a queue.
func (s storage) publish(ctx context.Context, queue string, digest request.Digest, body []byte) error {
	message := nats.NewMsg(subject(s.batch, queue, string(digest)))
	if len(body) <= s.maxDataSize() {
		message.Data = body
	} else {
		name := request.DigestOfBytes(body)
		if err := s.upload(ctx, name, bytes.NewReader(body)); err != nil {
			return err
		}
		message.Header.Set(bodyHeader, string(name))
	}
	ctx, cancel := s.whileLinked(ctx)
	defer cancel()
	_, err := s.js.PublishMsg(ctx, message)
	return err
}

// first returns the message that is next in a queue, or nil if there is none. It is the client's FetchNoWait, but that
// waits only a second for the reply. A request that came later would be lost, and count as a try of a worker that died.
func (s storage) first(ctx context.Context, queue string) (*nats.Msg, error) {
	replies, err := s.nats.SubscribeSync(s.nats.NewInbox())
	if err != nil {
		return nil, err
	}
	defer replies.Unsubscribe() //nolint:errcheck // it ends with the connection in any case
	next := jetstream.DefaultAPIPrefix + "CONSUMER.MSG.NEXT." + streamName(s.batch) + "." + queue
	if err := s.nats.PublishRequest(next, replies.Subject, []byte(`{"batch":1,"no_wait":true}`)); err != nil {
		return nil, err
	}
	message, err := replies.NextMsgWithContext(ctx)
	if err != nil || message.Reply == "" { // only a status has no subject for acknowledging it
		return nil, err
	}
	return message, nil
}

// body returns what publish was given for a message.
func (s storage) body(ctx context.Context, header nats.Header, data []byte) ([]byte, error) {
	name := request.Digest(header.Get(bodyHeader))
	if name == "" {
		return data, nil
	}
	object, err := s.download(ctx, name)
	if err != nil {
		return nil, err
	}
	body, err := io.ReadAll(io.LimitReader(object, maxBodySize+1))
	if len(body) > maxBodySize {
		return nil, errTooLarge
	}
	if err == nil && request.DigestOfBytes(body) != name {
		return nil, request.ErrCorrupt
	}
	return body, err
}
