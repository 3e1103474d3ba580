// Package tomlfile reads the TOML files that users write, with errors that name the line and say what to write.
package tomlfile

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"cpjudge/judge/internal/base/suggest"
	"cpjudge/judge/internal/base/text"
)

// maxSize is the size of the largest file that Decode accepts.
const maxSize = 1 << 20

// Decode fills target from data, the content of the file at path. An unknown key is an error.
// Every field of a struct in target must have a toml tag that holds just its key.
func Decode[T any](path string, data []byte, target *T) error {
	if len(data) > maxSize {
		return fmt.Errorf("%s: larger than %d MiB, the limit for a settings file; is it the right file?", path, maxSize>>20)
	}
	data = text.CleanBytes(data)
	err := toml.NewDecoder(bytes.NewReader(data)).DisallowUnknownFields().Decode(target)
	if err == nil {
		return nil
	}
	root := reflect.TypeFor[T]()
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		key := unknown.Errors[0].Key()
		line, _ := unknown.Errors[0].Position()
		parent, depth := descend(root, key)
		name := key[min(depth, len(key)-1)]
		return fmt.Errorf("%s:%d: unknown key %q; %s", path, line, name, suggest.Remedy(name, keysOf(parent)))
	}
	if invalid, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := invalid.Position()
		return fmt.Errorf("%s:%d: %s", path, line, invalidLine(root, invalid, data))
	}
	return fmt.Errorf("%s: %s", path, text.Escape(strings.TrimPrefix(err.Error(), "toml: ")))
}

// invalidLine describes a value of the wrong type, or else a line that is not valid TOML.
func invalidLine(root reflect.Type, err *toml.DecodeError, data []byte) string {
	message := strings.TrimPrefix(err.Error(), "toml: ")
	if key := err.Key(); len(key) > 0 && strings.HasPrefix(message, "cannot ") {
		wanted, depth := descend(root, key)
		return text.Escape(fmt.Sprintf("%s must be %s", strings.Join(key[:depth], "."), describe(wanted)))
	}
	line, _ := err.Position()
	if lines := strings.Split(string(data), "\n"); line >= 1 && line <= len(lines) {
		message += " in `" + strings.TrimSpace(text.Excerpt(lines[line-1], 1, 80)) + "`"
	}
	return text.Escape(message) + `; write each key once, as key = 1.5, key = true or key = "text"`
}

// descend follows the parts of key from t for as long as they exist. It returns the last type and the number of parts.
func descend(t reflect.Type, key toml.Key) (reflect.Type, int) {
	for depth, name := range key {
		field := slices.IndexFunc(keysOf(t), func(known string) bool { return strings.EqualFold(known, name) })
		switch {
		case field >= 0:
			t = t.Field(field).Type
		case t.Kind() == reflect.Map:
			t = t.Elem()
		default:
			return t, depth
		}
		if t.Kind() == reflect.Pointer {
			t = t.Elem()
		}
	}
	return t, len(key)
}

// keysOf returns the key of each field of t, if t is a struct.
func keysOf(t reflect.Type) (keys []string) {
	if t.Kind() == reflect.Struct {
		for field := range t.Fields() {
			keys = append(keys, field.Tag.Get("toml"))
		}
	}
	return keys
}

// describe says how a value of type t is written in TOML.
func describe(t reflect.Type) string {
	switch t.Kind() {
	case reflect.Bool:
		return "true or false, without quotes"
	case reflect.String:
		return `text in quotes, like "this"`
	case reflect.Float64:
		return "a number, without quotes or a unit"
	case reflect.Int, reflect.Int64:
		return "a whole number, without quotes or a unit"
	case reflect.Slice:
		return `a list, like ["a", "b"]`
	}
	return "a table: a [heading] with keys below it"
}

// Line returns the number of the line in data that sets key. If none does, it returns the line of the nearest table
// around key, or else 1.
func Line(data []byte, key ...string) int {
	var parser unstable.Parser
	parser.Reset(text.CleanBytes(data))
	var table []string
	bestLine, bestDepth := 1, 0
	for parser.NextExpression() {
		expression := parser.Expression()
		var path []string
		if expression.Kind == unstable.KeyValue {
			path = slices.Clone(table)
		}
		line := 0
		for parts := expression.Key(); parts.Next(); {
			path = append(path, string(parts.Node().Data))
			line = parser.Shape(parts.Node().Raw).Start.Line
		}
		if expression.Kind != unstable.KeyValue {
			table = path
		}
		if depth := sharedDepth(path, key); depth > bestDepth {
			bestLine, bestDepth = line, depth
		}
	}
	return bestLine
}

func sharedDepth(a, b []string) int {
	depth := 0
	for depth < min(len(a), len(b)) && strings.EqualFold(a[depth], b[depth]) {
		depth++
	}
	return depth
}
