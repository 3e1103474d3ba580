package main

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"net"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/jwt/v2"
	"github.com/nats-io/nkeys"

	"cpjudge/judge/internal/judging/queue/natstest"
)

// The server is set up as the manual says: with a certificate that nobody else has signed, and a user limited to our subjects.
func TestWorkersBehindTLSAndCredentials(t *testing.T) {
	t.Parallel()
	c := newShellClassroom(t, 1, 2, []submission{{".sh", "AC", "read a b; echo $((a + b))"}, {".sh", "WA", "echo 0"}})
	secrets := t.TempDir()
	at := func(name string) string { return filepath.Join(secrets, name) }
	certificate, key := selfSignedCertificate(t)
	config, creds := accountWithOneUser(t, "cpjudge.>", "$JS.>", "$O.>", "_INBOX.>")
	writeFiles(t, secrets, map[string]string{
		"hub.crt": certificate, "hub.key": key, "nats.conf": config, "user.creds": creds,
		"languages.toml": `sh = {extensions = [".sh"], run = ["sh", "{source}"], time_factor = 3}`,
	})
	url := "tls://" + natstest.Start(t, "--config", at("nats.conf"), "--tls", "--tlscert", at("hub.crt"), "--tlskey", at("hub.key")).Address()

	requireRefusal := func(remedy string, flags ...string) {
		t.Helper()
		g := c.start(append(flags, "--nats", url)...)
		<-g.ended
		if g.cmd.ProcessState.ExitCode() != 2 || !strings.Contains(g.stderr.String(), remedy) {
			t.Errorf("%v; want status 2 and %q in:\n%s", g.cmd.ProcessState, remedy, &g.stderr)
		}
	}
	requireRefusal("set SSL_CERT_FILE", "--creds", at("user.creds"))
	c.env = []string{"SSL_CERT_FILE=" + at("hub.crt")}
	requireRefusal("give --creds")

	w := c.startWorker(url, "lenient", "--creds", at("user.creds"), "--languages", at("languages.toml"))
	g := c.start("--nats", url, "--creds", at("user.creds"))
	g.finish()
	w.stop()
	said := g.stderr.String()
	if strings.Count(said, "warning:") != 1 || !strings.Contains(said, "judge sh by other settings") || !strings.Contains(said, "\n  lenient: ") {
		t.Errorf("want only a warning that names the worker with other settings, in:\n%s", said)
	}
}

// selfSignedCertificate returns a certificate for the loopback address and its key, in PEM.
func selfSignedCertificate(t *testing.T) (certificate, key string) {
	public, private, err := ed25519.GenerateKey(nil)
	requireNoError(t, err)
	template := &x509.Certificate{IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}, NotAfter: time.Now().Add(time.Hour)}
	signed, err := x509.CreateCertificate(rand.Reader, template, template, public, private)
	requireNoError(t, err)
	encodedKey, err := x509.MarshalPKCS8PrivateKey(private)
	requireNoError(t, err)
	inPEM := func(kind string, data []byte) string {
		return string(pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: data}))
	}
	return inPEM("CERTIFICATE", signed), inPEM("PRIVATE KEY", encodedKey)
}

// accountWithOneUser does the work of NATS's tool nsc. It returns the server's configuration and the user's credentials.
func accountWithOneUser(t *testing.T, subjects ...string) (config, creds string) {
	newKey := func(kind nkeys.PrefixByte) (nkeys.KeyPair, string) {
		key, err := nkeys.CreatePair(kind)
		requireNoError(t, err)
		id, err := key.PublicKey()
		requireNoError(t, err)
		return key, id
	}
	sign := func(claims jwt.Claims, by nkeys.KeyPair) string {
		token, err := claims.Encode(by)
		requireNoError(t, err)
		return token
	}
	operatorKey, operatorID := newKey(nkeys.PrefixByteOperator)
	_, systemID := newKey(nkeys.PrefixByteAccount)
	accountKey, accountID := newKey(nkeys.PrefixByteAccount)
	userKey, userID := newKey(nkeys.PrefixByteUser)

	account := jwt.NewAccountClaims(accountID)
	account.Limits.DiskStorage = jwt.NoLimit
	config = fmt.Sprintf("operator: %q\nsystem_account: %s\nresolver: MEMORY\nresolver_preload: {%[2]s: %q, %s: %q}\n",
		sign(jwt.NewOperatorClaims(operatorID), operatorKey), systemID, sign(jwt.NewAccountClaims(systemID), operatorKey),
		accountID, sign(account, operatorKey))

	user := jwt.NewUserClaims(userID)
	user.Pub.Allow, user.Sub.Allow = subjects, subjects
	seed, err := userKey.Seed()
	requireNoError(t, err)
	file, err := jwt.FormatUserConfig(sign(user, accountKey), seed)
	requireNoError(t, err)
	return config, string(file)
}

func requireNoError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
