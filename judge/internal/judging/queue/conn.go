package queue

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/url"
	"os"
	"regexp"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"cpjudge/judge/internal/base/fspath"
)

// Every wait is a number of beats. A beat is a second, except in tests.
const (
	connectBeats    = 3  // how long the first connection is tried
	pingBeats       = 3  // the server counts as lost after two pings with no answer
	absentBeats     = 4  // a worker or grader that is silent for this long has gone
	repairBeats     = 4  // how often the grader looks for lost requests
	redeliveryBeats = 8  // a request whose worker is silent for this long goes to another
	stallBeats      = 30 // a reply or a part of a file that takes this long will not come
)

// Server says how to reach a NATS server.
type Server struct {
	URL   string // one, or several with commas between them
	Creds string // the path of a credentials file, or ""
}

// String returns the URL without any token or password.
func (s Server) String() string {
	return regexp.MustCompile(`^(\w+://)?.*@`).ReplaceAllString(s.URL, "$1")
}

// Log is told what happens to a connection and to those who share the server. It must be safe for concurrent use.
type Log interface {
	Warn(message string)
	Note(format string, args ...any)
}

// Conn is a connection to a server. If it is lost, it comes back by itself.
type Conn struct {
	nats   *nats.Conn
	js     jetstream.JetStream
	server Server
	log    Log
	beat   time.Duration
	warned sync.Map // the topics of warnOnce

	mu      sync.Mutex
	link    context.Context // it ends when the server is next lost
	endLink func()
}

// Connect returns an error within a few seconds if the server cannot be used. The server's monitoring shows name.
func Connect(ctx context.Context, server Server, name string, log Log) (*Conn, error) {
	return connect(ctx, server, name, log, time.Second)
}

func connect(ctx context.Context, server Server, name string, log Log, beat time.Duration) (*Conn, error) {
	c := &Conn{server: server, log: log, beat: beat}
	c.renewLink()
	options := c.options(name)
	if server.Creds != "" {
		if _, err := os.ReadFile(server.Creds); err != nil {
			return nil, fmt.Errorf("cannot read %s: %w; give --creds a NATS credentials file", server.Creds, fspath.Cause(err))
		}
		options = append(options, nats.UserCredentials(server.Creds))
	}

	// The server may be starting at this moment.
	var err error
	for deadline := time.Now().Add(connectBeats * beat); ; {
		c.nats, err = nats.Connect(server.URL, options...)
		if !isUnreachable(err) || time.Now().After(deadline) || !sleep(ctx, beat/4) {
			break
		}
	}
	if err == nil {
		c.js, err = jetstream.New(c.nats, jetstream.WithDefaultTimeout(stallBeats*beat))
	}
	if err == nil {
		asking, cancel := context.WithTimeout(ctx, pingBeats*time.Second)
		defer cancel()
		_, err = c.js.AccountInfo(asking)
	}
	if err != nil {
		c.Close()
		return nil, server.explain(err)
	}
	return c, nil
}

func (c *Conn) options(name string) []nats.Option {
	return []nats.Option{
		nats.Name(name),
		nats.PingInterval(pingBeats * c.beat),
		nats.MaxReconnects(-1),
		nats.ReconnectWait(c.beat / 2),
		nats.ReconnectJitter(c.beat/2, c.beat/2),
		nats.IgnoreAuthErrorAbort(),
		nats.ReconnectBufSize(-1), // what cannot be sent now must fail now, and not arrive when it is out of date
		nats.NoCallbacksAfterClientClose(),
		nats.DisconnectErrHandler(func(*nats.Conn, error) {
			c.renewLink()
			c.log.Warn(fmt.Sprintf("lost the server at %s; waiting for it to come back", c.server))
		}),
		nats.ReconnectHandler(func(*nats.Conn) { c.log.Note("the server is back") }),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) {
			if errors.Is(err, nats.ErrPermissionViolation) || isUnauthorized(err) {
				c.warnOnce("refused", c.server.explain(err).Error())
			}
		}),
	}
}

// Close ends the connection.
func (c *Conn) Close() { c.nats.Close() }

func (c *Conn) renewLink() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.link != nil {
		c.endLink()
	}
	c.link, c.endLink = context.WithCancel(context.Background())
}

// whileLinked returns a context that also ends if the server is lost, since the client would go on waiting for its reply.
func (c *Conn) whileLinked(ctx context.Context) (context.Context, context.CancelFunc) {
	c.mu.Lock()
	defer c.mu.Unlock()
	ctx, cancel := context.WithCancel(ctx)
	stop := context.AfterFunc(c.link, cancel)
	return ctx, func() {
		stop()
		cancel()
	}
}

// warnOnce shows only the first message on a topic, since each has other details.
func (c *Conn) warnOnce(topic, message string) {
	if _, again := c.warned.LoadOrStore(topic, true); !again {
		c.log.Warn(message)
	}
}

// explain adds the remedy to an error from a server that cannot be used.
func (s Server) explain(err error) error {
	remedy := "check --nats and --creds"
	if malformed, ok := errors.AsType[*url.Error](err); ok && malformed.Op == "parse" {
		return errors.New("--nats has no valid URL; write it like nats://host:4222") // the error would quote any token
	}
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	switch {
	case untrusted:
		remedy = "use the name in its certificate, and if you signed that yourself, set SSL_CERT_FILE to your authority's"
	case isUnreachable(err):
		remedy = "start one with `nats-server --jetstream`, or correct --nats"
	case isUnauthorized(err):
		remedy = "give --creds a credentials file that it accepts, or put its token in the URL, as in nats://TOKEN@host"
	case errors.Is(err, nats.ErrPermissionViolation):
		remedy = "allow this user the subjects cpjudge.>, $JS.>, $O.> and _INBOX.>"
	case errors.Is(err, jetstream.ErrJetStreamNotEnabled), errors.Is(err, jetstream.ErrJetStreamNotEnabledForAccount):
		remedy = "start it with --jetstream, and allow this account to use JetStream"
	case errors.Is(err, nats.ErrSecureConnWanted):
		remedy = "give it a certificate, or begin the URL with nats://"
	}
	return fmt.Errorf("cannot use the NATS server at %s: %w; %s", s, err, remedy)
}

func isUnreachable(err error) bool {
	_, network := errors.AsType[*net.OpError](err)
	return network || errors.Is(err, nats.ErrNoServers)
}

func isUnauthorized(err error) bool {
	return errors.Is(err, nats.ErrAuthorization) || errors.Is(err, nats.ErrAuthExpired) || errors.Is(err, nats.ErrAuthRevoked)
}

// sleep reports whether the whole time passed before ctx ended.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}

// A signal wakes one waiter, however often it is raised meanwhile.
type signal chan struct{}

func newSignal() signal { return make(signal, 1) }

func (s signal) raise() {
	select {
	case s <- struct{}{}:
	default:
	}
}
