package cache

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"hash"
)

const keyBytes = 16

// Digest builds a key. Different sequences of calls give different keys.
type Digest struct{ hash hash.Hash }

// NewDigest returns an empty Digest.
func NewDigest() Digest { return Digest{sha256.New()} }

// Bytes adds data.
func (d Digest) Bytes(data []byte) {
	d.addLength(len(data))
	d.hash.Write(data)
}

// Strings adds a list.
func (d Digest) Strings(list ...string) {
	d.addLength(len(list))
	for _, s := range list {
		d.Bytes([]byte(s))
	}
}

// Key returns the key of all that was added.
func (d Digest) Key() string { return hex.EncodeToString(d.hash.Sum(nil)[:keyBytes]) }

func (d Digest) addLength(n int) { d.hash.Write(binary.AppendUvarint(nil, uint64(n))) }

// Key returns the key of a list.
func Key(list ...string) string {
	digest := NewDigest()
	digest.Strings(list...)
	return digest.Key()
}

func isKey(name string) bool {
	raw, err := hex.DecodeString(name)
	return err == nil && len(raw) == keyBytes
}
