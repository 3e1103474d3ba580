package listen

import (
	"errors"
	"fmt"
	"io"
	"mime"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"

	"cpjudge/judge/internal/base/title"
)

const maxBodyBytes = 16 << 20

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
