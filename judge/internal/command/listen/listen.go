// Package listen makes problems from what the Competitive Companion browser extension sends.
//
// The extension posts each problem as JSON to some ports of localhost. A Listener holds one of those ports,
// a Receiver checks each request and reads a Task from it, and Store writes the Task into the workspace.
package listen

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"slices"
	"strconv"
	"time"

	"golang.org/x/sync/errgroup"
)

const (
	readTimeout    = 10 * time.Second
	maxHeaderBytes = 16 << 10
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
		if err = l.bind(hosts); err == nil {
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
