// Package listen makes problems from what the Competitive Companion browser extension sends.
//
// The extension posts each problem as JSON to some ports of localhost. A Listener holds one of those ports,
// a Receiver checks each request and reads a Task from it, and Store writes the Task into the workspace.
package listen

import (
	"context"
	"errors"
	"fmt"
	"io"
	"mime"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"cpjudge/judge/internal/base/title"
)

const (
	readTimeout    = 10 * time.Second
	maxHeaderBytes = 16 << 10
	maxBodyBytes   = 16 << 20
	anyPortTries   = 5
)

// Ports lists the ports that the extension sends every problem to without being configured.
func Ports() []int { return []int{27121, 10043, 10045, 10042, 6174, 4244, 1327} }

// Listener holds one port on each loopback address, since localhost may mean either.
type Listener struct {
	Port    int
	sockets []net.Listener
}

// Listen takes the first of ports that is free. Port 0 stands for any.
func Listen(ports []int) (*Listener, error) {
	hosts := []string{"127.0.0.1"}
	if probe, err := net.Listen("tcp", "[::1]:0"); err == nil {
		probe.Close()
		hosts = append(hosts, "::1")
	}
	if slices.Equal(ports, []int{0}) {
		ports = make([]int, anyPortTries) // try several times: a port that is free in IPv4 may be taken in IPv6
	}
	var err error
	for _, port := range ports {
		l := &Listener{Port: port}
		err = l.bind(hosts)
		if err == nil {
			return l, nil
		}
	}
	return nil, fmt.Errorf("%w; stop the program that has the port, such as another `judge listen` or an editor's plug-in, "+
		"or give another with --port and add it to the custom ports in the extension's options", err)
}

// bind listens on l.Port at every host, or else at none. If l.Port is 0, it becomes the port that the first host gets.
func (l *Listener) bind(hosts []string) error {
	for _, host := range hosts {
		socket, err := net.Listen("tcp", net.JoinHostPort(host, strconv.Itoa(l.Port)))
		if err != nil {
			for _, bound := range l.sockets {
				bound.Close()
			}
			return fmt.Errorf("cannot listen on port %d: %w", l.Port, errors.Unwrap(err))
		}
		l.sockets, l.Port = append(l.sockets, socket), socket.Addr().(*net.TCPAddr).Port
	}
	return nil
}

// Serve answers requests until ctx ends, and then closes the listener.
// A problem that is being stored by then is finished first.
func (l *Listener) Serve(ctx context.Context, receiver *Receiver) error {
	server := &http.Server{Handler: receiver, ReadTimeout: readTimeout, WriteTimeout: 2 * readTimeout, MaxHeaderBytes: maxHeaderBytes}
	server.SetKeepAlivesEnabled(false)
	group, ctx := errgroup.WithContext(ctx)
	for _, socket := range l.sockets {
		group.Go(func() error { return server.Serve(socket) })
	}
	<-ctx.Done()
	server.Close()
	receiver.stop()
	if err := group.Wait(); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

// Receiver is the handler of the extension's requests. It never runs two of its callbacks at once.
type Receiver struct {
	// Received gets each problem, whether or not the extension still waits for a reply.
	Received func(Task) error
	// Refused is told why a request made no problem.
	Refused func(error)

	mu      sync.Mutex
	stopped bool
}

func (r *Receiver) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	task, status, err := readTask(w, request)
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.stopped {
		return
	}
	if err != nil {
		r.Refused(fmt.Errorf("refused a request: %w", err))
		http.Error(w, err.Error(), status)
	} else if err := r.Received(task); err != nil {
		r.Refused(fmt.Errorf("cannot make %q: %w", title.Line(task.Name), err))
		http.Error(w, "the problem could not be made; see the judge's terminal", http.StatusInternalServerError)
	}
}

// stop waits for a callback that is running, and prevents any further one.
func (r *Receiver) stop() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.stopped = true
}

// readTask returns the task in a request, or else an error and the HTTP status that goes with it.
func readTask(w http.ResponseWriter, request *http.Request) (Task, int, error) {
	if status, err := checkSender(request); err != nil {
		return Task{}, status, err
	}
	body, err := io.ReadAll(http.MaxBytesReader(w, request.Body, maxBodyBytes))
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return Task{}, http.StatusRequestEntityTooLarge, fmt.Errorf("it is over %d MiB; add such cases with `judge add`", maxBodyBytes>>20)
	} else if err != nil {
		return Task{}, http.StatusBadRequest, fmt.Errorf("it broke off: %w; send the problem again", err)
	}
	task, err := parseTask(body)
	return task, http.StatusBadRequest, err
}

// checkSender refuses, with an HTTP status, any request that a web page could have made. A browser names the page
// in Origin, and does not let it post JSON without first asking with OPTIONS. If a site points its own domain name
// at this machine, that name shows in Host.
func checkSender(request *http.Request) (int, error) {
	host := strings.ToLower((&url.URL{Host: request.Host}).Hostname())
	if !slices.Contains([]string{"localhost", "127.0.0.1", "::1"}, host) {
		return http.StatusForbidden, fmt.Errorf("it is addressed to %q, not to localhost", title.Line(request.Host))
	}
	for _, origin := range request.Header.Values("Origin") {
		scheme, _, _ := strings.Cut(origin, "://")
		if !slices.Contains([]string{"chrome-extension", "moz-extension", "safari-web-extension"}, scheme) {
			return http.StatusForbidden, fmt.Errorf("it comes from the web page %q, not from an extension", title.Line(origin))
		}
	}
	if request.Method != http.MethodPost {
		return http.StatusMethodNotAllowed, errors.New("it is not a POST")
	}
	if kind, _, _ := mime.ParseMediaType(request.Header.Get("Content-Type")); kind != "application/json" {
		return http.StatusUnsupportedMediaType, errors.New("its Content-Type is not application/json")
	}
	return http.StatusOK, nil
}
