package queue

import (
	"errors"
	"io"
	"net"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"cpjudge/judge/internal/judging/request"
)

func (r *rig) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func TestAServerMayTakeOnlySmallMessages(t *testing.T) {
	config := filepath.Join(t.TempDir(), "nats.conf")
	if err := os.WriteFile(config, []byte("max_payload: 8192"), 0o666); err != nil {
		t.Fatal(err)
	}
	r := newRig(t, "--config", config)
	r.startWorker(echoWorker{})
	orders := []Order{newOrder("long", "c", strings.Repeat("0123456789", 5000))}
	r.requireEchoes(orders, r.startGrader(orders)())
}

func TestADownloadTakesOnlyWhatIsRead(t *testing.T) {
	r := newRig(t)
	conn := r.connectTo(r.server.URL(), time.Second)
	s, _, err := conn.createStorage(t.Context(), "batch")
	r.must(err)
	r.must(s.upload(t.Context(), "large", strings.NewReader(strings.Repeat("x", 16*maxChunkSize))))
	object, err := s.download(t.Context(), "large")
	r.must(err)
	_, err = io.CopyN(io.Discard, object, 1)
	r.must(errors.Join(err, s.chunks.Purge(t.Context(), jetstream.WithPurgeSequence(4))))
	if received := conn.nats.Stats().InBytes; received > 2*maxChunkSize {
		t.Errorf("%d bytes came, for reading one", received)
	}
	if _, err := io.ReadAll(object); !errors.Is(err, errDownload) {
		t.Errorf("with some chunks expired, got %v", err)
	}
}

// A gate passes on what the server sends, except while it is locked.
type gate struct {
	sync.Mutex
	client net.Conn
}

func (g *gate) Write(p []byte) (int, error) {
	g.Lock()
	defer g.Unlock()
	return g.client.Write(p)
}

func TestARequestThatArrivesLateIsNotLost(t *testing.T) {
	r := newRig(t)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	r.must(err)
	defer listener.Close()
	server, err := net.Dial("tcp", r.server.Address())
	r.must(err)
	defer server.Close()
	var g gate
	go func() {
		if client, err := listener.Accept(); err == nil {
			g.client = client
			go io.Copy(server, client) //nolint:errcheck // it ends with the test
			_, _ = io.Copy(&g, server)
		}
	}()
	s, _, err := r.connectTo(listener.Addr().String(), time.Second).createStorage(t.Context(), "batch")
	r.must(err)
	_, err = s.createQueue(t.Context(), "c")
	r.must(errors.Join(err, s.publish(t.Context(), "c", request.DigestOfBytes(nil), nil)))

	g.Lock()
	time.AfterFunc(1200*time.Millisecond, g.Unlock)
	for _, want := range []bool{true, false} {
		if message, err := s.first(t.Context(), "c"); err != nil || (message != nil) != want {
			t.Fatalf("got %v, %v; want a message: %v", message, err, want)
		}
	}
}
