// Package tomlfile reads the TOML files that users write, with errors that name the line and say what to write.
//
// go-toml parses the text, and this package makes the tables. The library's own decoder compares each key with
// all earlier ones, which takes most of a minute for the largest file allowed, and it keeps no line numbers.
package tomlfile

import (
	"bytes"
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// maxSize is the size of the largest file that Decode accepts.
const maxSize = 1 << 20

// Decode fills target from data, the content of the file at path. An unknown key is an error.
// Every field of a struct in target must have a toml tag that holds just its key, in lower case.
func Decode[T any](path string, data []byte, target *T) error {
	if len(data) > maxSize {
		return fmt.Errorf("%s: larger than %d MiB, the limit for a settings file; is it the right file?", path, maxSize>>20)
	}
	data = clean(data)
	root, wrong := parse(data)
	if wrong != nil {
		wrong.message = explainSyntax(wrong, data)
	} else {
		wrong = fill(reflect.ValueOf(target).Elem(), root, nil)
	}
	if wrong != nil {
		return fmt.Errorf("%s:%d: %s", path, 1+bytes.Count(data[:wrong.offset], []byte("\n")), wrong.message)
	}
	return nil
}

// A mistake is something wrong at an offset in a file.
type mistake struct {
	offset  int
	message string
}

// Lines tells where the keys of a file are. The zero Lines is for an empty file.
type Lines struct {
	root node
	ends []int // the offset of each newline
}

// LinesOf reads a file's content as far as it is valid.
func LinesOf(data []byte) Lines {
	if len(data) > maxSize {
		return Lines{}
	}
	data = clean(data)
	root, _ := parse(data)
	lines := Lines{root: *root}
	for offset, b := range data {
		if b == '\n' {
			lines.ends = append(lines.ends, offset)
		}
	}
	return lines
}

// Of returns the number of the line that sets key. If none does, it returns the line of the nearest table around
// key, or else 1. As in Decode, a part of key may be written in another letter case. An item of a list has
// its index for a key.
func (l Lines) Of(key ...string) int {
	n := &l.root
	for _, name := range key {
		child := n.byName[name]
		if child == nil {
			i := slices.IndexFunc(n.items, func(item *node) bool { return strings.EqualFold(item.name, name) })
			if i < 0 {
				break
			}
			child = n.items[i]
		}
		n = child
	}
	before, _ := slices.BinarySearch(l.ends, n.offset)
	return before + 1
}
