package listen

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

const body = `{"name": "A"}`

func TestOnlyTheExtensionsRequestsAreAccepted(t *testing.T) {
	for _, c := range []struct {
		method, host, origin, kind, body string
		want                             int
	}{
		{want: http.StatusOK},
		{host: "[::1]:27121", origin: "chrome-extension://abc", kind: "application/json; charset=utf-8", want: http.StatusOK},
		{host: "127.0.0.1", origin: "moz-extension://abc", want: http.StatusOK},
		{origin: "https://example.com", want: http.StatusForbidden},
		{origin: "http://localhost:8080", want: http.StatusForbidden},
		{origin: "null", want: http.StatusForbidden},
		{host: "localhost.example.com:27121", want: http.StatusForbidden},
		{method: http.MethodOptions, want: http.StatusMethodNotAllowed},
		{kind: "text/plain", want: http.StatusUnsupportedMediaType},
		{body: "{}", want: http.StatusBadRequest},
		{body: strings.Repeat("[", 1<<20), want: http.StatusBadRequest},
		{body: `{"tests": [` + strings.Repeat("{},", maxSamples) + `{}]}`, want: http.StatusBadRequest},
		{body: body + strings.Repeat(" ", maxBodyBytes), want: http.StatusRequestEntityTooLarge},
	} {
		request := httptest.NewRequest(cmp.Or(c.method, http.MethodPost), "/", strings.NewReader(cmp.Or(c.body, body)))
		request.Host = cmp.Or(c.host, "localhost:27121")
		request.Header.Set("Content-Type", cmp.Or(c.kind, "application/json"))
		if c.origin != "" {
			request.Header.Set("Origin", c.origin)
		}
		var received, refused bool
		response := httptest.NewRecorder()
		(&Receiver{Received: func(Task) error { received = true; return nil }, Refused: func(error) { refused = true }}).ServeHTTP(response, request)
		if response.Code != c.want || received != (c.want == http.StatusOK) || refused == received {
			t.Errorf("%.40v: status %d, received %v, refused %v", c, response.Code, received, refused)
		}
	}
}

func listen(t *testing.T, receiver *Receiver, ports ...int) *Listener {
	t.Helper()
	listener, err := Listen(ports)
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(t.Context())
	served := make(chan error)
	go func() { served <- listener.Serve(ctx, receiver) }()
	t.Cleanup(func() {
		stop()
		if err := <-served; err != nil {
			t.Error(err)
		}
	})
	return listener
}

func TestAProblemArrivesThoughTheSenderDisconnects(t *testing.T) {
	outcome := make(chan error, 1)
	listener := listen(t, &Receiver{Received: func(Task) error { outcome <- nil; return nil }, Refused: func(err error) { outcome <- err }}, 0)
	for _, socket := range listener.sockets {
		if address := socket.Addr().(*net.TCPAddr); !address.IP.IsLoopback() || address.Port != listener.Port {
			t.Fatalf("listens on %v", address)
		}
		conn, err := net.Dial("tcp", socket.Addr().String())
		if err != nil {
			t.Fatal(err)
		}
		_, err = fmt.Fprintf(conn, "POST / HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\nContent-Length: %d\r\n\r\n%s", len(body), body)
		if err := errors.Join(err, conn.Close(), <-outcome); err != nil {
			t.Error(err)
		}
	}
}

func TestATakenPortIsSkipped(t *testing.T) {
	taken := listen(t, &Receiver{}, 0).Port
	if next := listen(t, &Receiver{}, taken, 0).Port; next == taken || next == 0 {
		t.Errorf("got port %d, with %d taken", next, taken)
	}
}
