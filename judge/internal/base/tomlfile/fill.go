package tomlfile

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"cpjudge/judge/internal/base/suggest"
	"cpjudge/judge/internal/base/text"
)

// maxDepth is how deep tables may nest. No settings need nearly as many.
const maxDepth = 32

// fill stores n in target. keys lead to n from the root.
func fill(target reflect.Value, n *node, keys []string) *mistake {
	switch kind := target.Kind(); {
	case len(keys) > maxDepth:
		return &mistake{n.offset, fmt.Sprintf("tables nest more than %d deep; is it the right file?", maxDepth)}
	case kind == reflect.Pointer:
		target.Set(reflect.New(target.Type().Elem()))
		return fill(target.Elem(), n, keys)
	case n.kind == scalar:
		return fillScalar(target, n, keys)
	case kind == reflect.Interface:
		return fillAny(target, n, keys)
	case kind == reflect.Struct && n.isTable():
		return fillStruct(target, n, keys)
	case kind == reflect.Map && n.isTable():
		return fillMap(target, n, keys)
	case kind == reflect.Slice && !n.isTable():
		return fillSlice(target, n, keys)
	}
	return wrongType(target, n, keys)
}

func wrongType(target reflect.Value, n *node, keys []string) *mistake {
	return &mistake{n.offset, fmt.Sprintf("%s must be %s", text.Escape(strings.Join(keys, ".")), describe(target.Type()))}
}

// fillScalar has the library decode the value, as a file of one key.
func fillScalar(target reflect.Value, n *node, keys []string) *mistake {
	const key = "v"
	file := reflect.New(reflect.MapOf(reflect.TypeOf(key), target.Type()))
	if toml.Unmarshal(append([]byte(key+"="), n.text...), file.Interface()) != nil {
		return wrongType(target, n, keys)
	}
	target.Set(file.Elem().MapIndex(reflect.ValueOf(key)))
	return nil
}

// fillAny stores a table as a map[string]any, and a list as an []any.
func fillAny(target reflect.Value, n *node, keys []string) *mistake {
	value := reflect.ValueOf(new([]any)).Elem()
	if n.isTable() {
		value = reflect.ValueOf(new(map[string]any)).Elem()
	}
	wrong := fill(value, n, keys)
	target.Set(value)
	return wrong
}

// fillStruct matches keys to fields in either letter case.
func fillStruct(target reflect.Value, table *node, keys []string) *mistake {
	known := keysOf(target.Type())
	for _, n := range table.items {
		field := slices.Index(known, strings.ToLower(n.name))
		if field < 0 {
			return &mistake{n.offset, fmt.Sprintf("unknown key %q; %s", n.name, suggest.Remedy(n.name, known))}
		}
		if wrong := misplacedKey(target.Field(field).Type(), n, known); wrong != nil {
			return wrong
		}
		if wrong := fill(target.Field(field), n, append(keys, n.name)); wrong != nil {
			return wrong
		}
	}
	return nil
}

func keysOf(structType reflect.Type) []string {
	var keys []string
	for field := range structType.Fields() {
		keys = append(keys, field.Tag.Get("toml"))
	}
	return keys
}

// misplacedKey finds one of the outer keys in a list of tables of type t. TOML puts it there if it is added to the end of the file.
func misplacedKey(t reflect.Type, list *node, outer []string) *mistake {
	if list.kind != tableList || t.Kind() != reflect.Slice || !isTableList(t) {
		return nil
	}
	for _, table := range list.items {
		for _, n := range table.items {
			if key := strings.ToLower(n.name); slices.Contains(outer, key) && !slices.Contains(keysOf(t.Elem()), key) {
				return &mistake{n.offset, fmt.Sprintf("%s is not a key of [[%s]]; move it above the first heading", n.name, list.name)}
			}
		}
	}
	return nil
}

func fillMap(target reflect.Value, table *node, keys []string) *mistake {
	if target.IsNil() {
		target.Set(reflect.MakeMap(target.Type()))
	}
	for _, n := range table.items {
		value := reflect.New(target.Type().Elem()).Elem()
		if wrong := fill(value, n, append(keys, n.name)); wrong != nil {
			return wrong
		}
		target.SetMapIndex(reflect.ValueOf(n.name), value)
	}
	return nil
}

func fillSlice(target reflect.Value, list *node, keys []string) *mistake {
	target.Set(reflect.MakeSlice(target.Type(), len(list.items), len(list.items)))
	for i, n := range list.items {
		wrong := fill(target.Index(i), n, keys)
		if wrong != nil && n.isTable() && isTableList(target.Type()) {
			return wrong
		} else if wrong != nil {
			return wrongType(target, n, keys)
		}
	}
	return nil
}

func isTableList(t reflect.Type) bool { return t.Elem().Kind() == reflect.Struct }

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
	case reflect.Interface:
		return "a smaller number, or text in quotes"
	case reflect.Slice:
		if isTableList(t) {
			return "a list of tables, each under a [[heading]] with double brackets"
		}
		return `a list with each item in quotes, like ["a", "1"]`
	}
	return "a table: a [heading] with keys below it"
}
