// Package natstest runs the real NATS server for tests. It builds the server from its Go module, which go.mod
// lists as a tool, so tests need no set-up, and the judge itself links only the client.
package natstest

import (
	"bufio"
	"cmp"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// Server is a server with JetStream, on a free port of the loopback interface. It ends with the test.
type Server struct {
	tb     testing.TB
	binary string
	flags  []string
	store  string
	port   string
	cmd    *exec.Cmd
}

// Start starts a server with more flags, and waits until it is ready.
func Start(tb testing.TB, flags ...string) *Server {
	tb.Helper()
	s := &Server{tb: tb, binary: Binary(tb), flags: flags, store: filepath.Join(tb.TempDir(), "store")}
	tb.Cleanup(s.Kill)
	s.Restart()
	return s
}

// Binary returns the path of the server in the go command's cache. It builds it, the first time.
func Binary(tb testing.TB) string {
	tb.Helper()
	build := func() string {
		// Unlike `go tool`, this takes the compiler's flags from GOFLAGS, and so shares its work with `go test`.
		cmd := exec.Command("go", "run", "-exec", "echo", "github.com/nats-io/nats-server/v2")
		var stderr strings.Builder
		cmd.Stderr = &stderr
		path, err := cmd.Output()
		if err != nil {
			tb.Fatalf("cannot build the NATS server: %v\n%s", err, &stderr)
		}
		return strings.TrimSpace(string(path))
	}
	path := build()
	if _, err := os.Stat(path); err != nil {
		return build() // the run that links the binary names a temporary copy
	}
	return path
}

// Address returns the server's host and port.
func (s *Server) Address() string { return "127.0.0.1:" + s.port }

// URL returns what to give to --nats.
func (s *Server) URL() string { return "nats://" + s.Address() }

// Kill ends the server as a crash would.
func (s *Server) Kill() {
	if s.cmd != nil {
		_ = s.cmd.Process.Kill() // it may have ended by itself
		_ = s.cmd.Wait()
		s.cmd = nil
	}
}

// Wipe kills the server, and deletes all that it has stored.
func (s *Server) Wipe() {
	s.Kill()
	if err := os.RemoveAll(s.store); err != nil {
		s.tb.Fatal(err)
	}
}

// Restart kills the server if it is running, and starts it on the same port.
func (s *Server) Restart() {
	s.tb.Helper()
	s.Kill()
	const anyPort = "-1"
	cmd := exec.Command(s.binary, append([]string{"--jetstream", "--store_dir", s.store, "--addr", "127.0.0.1", "--port", cmp.Or(s.port, anyPort)}, s.flags...)...)
	log, err := cmd.StderrPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		s.tb.Fatal(err)
	}
	s.cmd = cmd
	var said []string
	for lines := bufio.NewScanner(log); lines.Scan(); {
		said = append(said, lines.Text())
		if _, port, ok := strings.Cut(lines.Text(), "Listening for client connections on 127.0.0.1:"); ok {
			s.port = port
		}
		if strings.Contains(lines.Text(), "Server is ready") {
			go io.Copy(io.Discard, log) //nolint:errcheck // it only keeps the server from blocking on its log
			return
		}
	}
	s.tb.Fatalf("the NATS server did not start:\n%s", strings.Join(said, "\n"))
}
