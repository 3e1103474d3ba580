package queue

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"cpjudge/judge/internal/judging/request"
)

func TestTwoGradersShareWorkersAndLeaveNothing(t *testing.T) {
	r := newRig(t)
	orders := ordersInC(3 * baseWindow)
	one, other := r.startGrader(orders), r.startGrader(orders)
	r.waitUntilSaid("there is no worker")
	r.startWorker(echoWorker{name: "a", jobs: 2})
	r.startWorker(echoWorker{name: "b"})
	r.requireEchoes(orders, one())
	r.requireEchoes(orders, other())
	if left := r.streams(); len(left) > 0 {
		t.Errorf("left on the server: %v", left)
	}
}

func TestARequestWaitsForItsLanguageAndHoldsUpNoOther(t *testing.T) {
	r := newRig(t)
	var orders []Order
	for i := range 3 * baseWindow {
		orders = append(orders, newOrder(fmt.Sprint("j", i), "java", "class"))
	}
	orders = append(orders, ordersInC(1)...)
	hasC := newSignal()
	r.startWorker(echoWorker{name: "small", before: func(context.Context, *echoWorker, *Delivery) error { hasC.raise(); return nil }})
	wait := r.startGrader(orders)
	r.waitFor(hasC)
	r.waitUntilSaid("no worker has java; waiting for one; small says: not installed")
	r.startWorker(echoWorker{name: "full", languages: []string{"java"}})
	results := wait()
	r.requireEchoes(orders, results)
	for i, result := range results[:len(results)-1] {
		if result.By.Name != "full" {
			t.Errorf("order %d, in Java, went to %q", i, result.By.Name)
		}
	}
}

func TestMessagesMayHoldAnyBytesAndPassTheServersLimit(t *testing.T) {
	r := newRig(t)
	orders := []Order{newOrder("\xff.c", "c", strings.Repeat("\xfe\x00", 1<<20)), newOrder("empty", "c", "")}
	known := strings.Repeat("x", 2<<20)
	orders[0].Known = Known{0: {Reason: known}}
	r.startWorker(echoWorker{before: func(_ context.Context, _ *echoWorker, d *Delivery) error {
		if d.Request.Submission.Name != "empty" && d.Known[0].Reason != known {
			t.Error("the known result did not arrive")
		}
		return nil
	}})
	r.requireEchoes(orders, r.startGrader(orders)())
}

func TestAGraderSeesOnlyItsOwnLanguages(t *testing.T) {
	r := newRig(t)
	r.startWorker(echoWorker{languages: []string{"java"}})
	batch, err := r.connect().OpenBatch(t.Context(), func(Status) {})
	if err != nil {
		t.Fatal(err)
	}
	defer batch.Close()
	r.waitUntil("the worker answers", func() bool { return len(batch.Survey(t.Context(), []string{"c"})) > 0 })
	if seen := batch.Seen(); len(seen) != 1 || !seen[0].Has([]string{"c"}) || seen[0].Has([]string{"java"}) {
		t.Errorf("got %+v, want one worker with only c", seen)
	}
}

func TestWorkersDropTheRequestsOfAClosedBatch(t *testing.T) {
	r := newRig(t)
	has := newSignal()
	r.startWorker(echoWorker{before: func(ctx context.Context, w *echoWorker, d *Delivery) error {
		if d.Request.Submission.Name == "endless" {
			return hang(has)(ctx, w, d)
		}
		return nil
	}})
	ctx, interrupt := context.WithCancel(t.Context())
	batch, err := r.connect().OpenBatch(ctx, func(Status) {})
	if err != nil {
		t.Fatal(err)
	}
	var judging sync.WaitGroup
	judging.Go(func() {
		batch.Judge(ctx, []Order{newOrder("endless", "c", "")}, func(int, Result) { t.Error("it has a result") })
	})
	r.waitFor(has)
	interrupt()
	judging.Wait()
	batch.Close()
	orders := ordersInC(1)
	r.requireEchoes(orders, r.startGrader(orders)())
}

func TestWhatAKilledGraderLeftExpires(t *testing.T) {
	r := newRig(t)
	conn := r.connect()
	storage, stream, err := conn.createStorage(t.Context(), "killed")
	if err == nil {
		_, err = conn.js.CreateStream(t.Context(), jetstream.StreamConfig{Name: "theirs", MaxAge: lifetime})
	}
	if err == nil {
		err = storage.publish(t.Context(), resultsQueue, request.DigestOfBytes(nil), nil)
	}
	if err != nil {
		t.Fatal(err)
	}
	for info := range conn.js.ListStreams(t.Context()).Info() {
		if info.Config.MaxAge != lifetime {
			t.Errorf("the content of %s stays for %v", info.Config.Name, info.Config.MaxAge)
		}
	}
	conn.removeAbandoned(t.Context(), stream.CachedInfo().Created.Add(-lifetime))
	if left := r.streams(); len(left) != 3 {
		t.Errorf("fresh streams were removed; left are %v", left)
	}
	conn.removeAbandoned(t.Context(), time.Now().Add(lifetime))
	if left := r.streams(); len(left) != 1 || left[0] != "theirs" {
		t.Errorf("left are %v, want only the stream that is not the judge's", left)
	}
}

func TestConnectNamesTheRemedyAndNoSecret(t *testing.T) {
	r := newRig(t, "--auth", "right")
	address := r.server.Address()
	check := func(server Server, want string) {
		t.Helper()
		_, err := connect(t.Context(), server, "test", r, testBeat)
		if got := fmt.Sprint(err); !strings.Contains(got, want) || strings.Contains(got, "secret") {
			t.Errorf("%s: got %s; want %q, and no secret", server.URL, got, want)
		}
	}
	check(Server{URL: "nats://secret@" + address}, "put its token in the URL")
	check(Server{URL: "nats://secret%zz@" + address}, "no valid URL")
	check(Server{URL: "tls://secret@" + address}, "give it a certificate")
	check(Server{URL: address, Creds: "missing.creds"}, "cannot read missing.creds")
	conn, err := connect(t.Context(), Server{URL: "nats://right@" + address}, "test", r, testBeat)
	if err != nil {
		t.Fatal(err)
	}
	conn.Close()
	r.server.Kill()
	check(Server{URL: "nats://user:secret@" + address}, "nats://"+address+": nats: no servers available for connection; start one")
}
