package request

import (
	"crypto/sha256"
	"encoding/hex"
	"hash"
	"io"
	"strings"

	"cpjudge/judge/internal/problem/casefile"
)

// Digest is the SHA-256 of a file's content, in hexadecimal.
type Digest string

// DigestOf reads the file at path.
func DigestOf(path string) (Digest, error) {
	hash := sha256.New()
	err := casefile.File(path).Scan(true, func(content io.Reader) error {
		_, err := io.Copy(hash, content)
		return err
	})
	return sum(hash), err
}

// DigestOfBytes is DigestOf for content in memory.
func DigestOfBytes(content []byte) Digest {
	hash := sha256.New()
	hash.Write(content)
	return sum(hash)
}

func sum(hash hash.Hash) Digest { return Digest(hex.EncodeToString(hash.Sum(nil))) }

// isValid reports whether d has the form of a digest, which also makes it safe as the name of a file.
func (d Digest) isValid() bool {
	return len(d) == 2*sha256.Size && strings.Trim(string(d), "0123456789abcdef") == ""
}

// verify returns a reader of content that gives mismatch in place of io.EOF, unless all that it read has the digest.
func verify(content io.ReadCloser, digest Digest, mismatch error) io.ReadCloser {
	return &verifier{content, sha256.New(), digest, mismatch}
}

type verifier struct {
	io.ReadCloser
	hash     hash.Hash
	want     Digest
	mismatch error
}

func (v *verifier) Read(p []byte) (int, error) {
	n, err := v.ReadCloser.Read(p)
	v.hash.Write(p[:n])
	if err == io.EOF && sum(v.hash) != v.want {
		return n, v.mismatch
	}
	return n, err
}
