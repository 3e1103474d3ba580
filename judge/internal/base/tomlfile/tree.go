package tomlfile

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/pelletier/go-toml/v2/unstable"
)

// A node is a value in a TOML file.
type node struct {
	kind   kind
	name   string // its key in the table that holds it, or its index in a list
	offset int    // of that key in the file

	text   []byte           // a scalar, as it is written
	items  []*node          // the values of a list or a table, in the file's order
	byName map[string]*node // those of a table again
}

// kind tells the values apart. For a table it also says how that was begun, which decides how TOML lets it grow.
type kind int

const (
	scalar       kind = iota
	list              // [1, 2]
	inlineTable       // { a = 1 }
	dottedTable       // the a of a.b = 1
	impliedTable      // the a of [a.b]
	headedTable       // [a]
	tableList         // [[a]]
)

func (n *node) isTable() bool { return n.kind != scalar && n.kind != list && n.kind != tableList }

// add gives the table n a new key.
func (n *node) add(key *unstable.Node, kind kind) *node {
	child := &node{kind: kind, name: string(key.Data), offset: int(key.Raw.Offset)}
	if n.byName == nil {
		n.byName = map[string]*node{}
	}
	n.items, n.byName[child.name] = append(n.items, child), child
	return child
}

func alreadyDefined(key *unstable.Node) *mistake {
	return &mistake{int(key.Raw.Offset), fmt.Sprintf("key %s is already defined", key.Data)}
}

// parse returns the root table of a file. After a mistake, that holds all that was read before it.
func parse(data []byte) (*node, *mistake) {
	var parser unstable.Parser
	parser.Reset(data)
	root := &node{kind: headedTable}
	for table := root; parser.NextExpression(); {
		var wrong *mistake
		if expression := parser.Expression(); expression.Kind == unstable.KeyValue {
			wrong = table.set(expression, data)
		} else {
			table, wrong = root.open(expression)
		}
		if wrong != nil {
			return root, wrong
		}
	}
	if invalid, ok := errors.AsType[*unstable.ParserError](parser.Error()); ok {
		return root, &mistake{int(parser.Range(invalid.Highlight).Offset), invalid.Message}
	}
	return root, nil
}

// open returns the table that a [heading] or a [[heading]] begins.
func (n *node) open(heading *unstable.Node) (*node, *mistake) {
	for keys := heading.Key(); keys.Next(); {
		key := keys.Node()
		child, last := n.byName[string(key.Data)], keys.IsLast()
		switch repeats := last && heading.Kind == unstable.ArrayTable; {
		case repeats && (child == nil || child.kind == tableList):
			if child == nil {
				child = n.add(key, tableList)
			}
			child.items = append(child.items, &node{kind: headedTable, name: strconv.Itoa(len(child.items)), offset: int(key.Raw.Offset)})
		case child == nil:
			child = n.add(key, impliedTable)
		case repeats, last && child.kind != impliedTable, child.kind == scalar, child.kind == list, child.kind == inlineTable:
			return nil, alreadyDefined(key)
		}
		n = child
		if n.kind == tableList {
			n = n.items[len(n.items)-1]
		}
	}
	n.kind = headedTable
	return n, nil
}

// set adds a key = value to the table n. data is the whole file.
func (n *node) set(pair *unstable.Node, data []byte) *mistake {
	for keys := pair.Key(); keys.Next(); {
		key := keys.Node()
		switch child := n.byName[string(key.Data)]; {
		case child == nil:
			n = n.add(key, dottedTable)
		case child.kind == dottedTable && !keys.IsLast():
			n = child
		default:
			return alreadyDefined(key)
		}
	}
	return n.read(pair.Value(), data)
}

// read makes n the given value.
func (n *node) read(value *unstable.Node, data []byte) (wrong *mistake) {
	switch value.Kind {
	case unstable.InlineTable:
		n.kind = inlineTable
		for pairs := value.Children(); wrong == nil && pairs.Next(); {
			wrong = n.set(pairs.Node(), data)
		}
	case unstable.Array:
		n.kind = list
		for items := value.Children(); wrong == nil && items.Next(); {
			item := &node{name: strconv.Itoa(len(n.items)), offset: n.offset}
			n.items, wrong = append(n.items, item), item.read(items.Node(), data)
		}
	default:
		n.kind, n.text = scalar, data[value.Raw.Offset:][:value.Raw.Length]
	}
	return wrong
}
