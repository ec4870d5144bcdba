package config

import (
	"fmt"

	"github.com/pelletier/go-toml/v2/unstable"

	"negative/internal/usertext"
)

// The limits on a config's keys, within which decoding it takes little time and memory.
const (
	mostKeys     = 50_000
	deepestKey   = 8    // in tables
	longestKey   = 1000 // in bytes
	longestTable = 100
)

// parse returns the tables of TOML text, if its keys are within the limits.
func parse(name, text string) (tree map[string]any, err error) {
	var parser unstable.Parser
	parser.Reset([]byte(text))
	keys := 0
	var visit func(node *unstable.Node, depth, longest int) error
	visit = func(node *unstable.Node, depth, longest int) error {
		if node.Kind == unstable.KeyValue || node.Kind == unstable.Table || node.Kind == unstable.ArrayTable {
			for key := node.Key(); key.Next(); {
				keys, depth = keys+1, depth+1
				var cause string
				switch {
				case keys > mostKeys:
					cause = fmt.Sprintf("a config has at most %s keys", usertext.Count(mostKeys))
				case depth > deepestKey:
					cause = fmt.Sprintf("this key is more than %d tables deep", deepestKey)
				case len(key.Node().Data) > longest:
					cause = fmt.Sprintf("this name is longer than %d characters", longest)
				default:
					continue
				}
				return fmt.Errorf("%s:%d: %s", name, parser.Shape(key.Node().Raw).Start.Line, cause)
			}
		}
		for child := node.Children(); child.Next(); {
			if err := visit(child.Node(), depth, longestKey); err != nil {
				return err
			}
		}
		return nil
	}
	for parser.NextExpression() { // a fault of syntax ends this, and is found again below
		node, longest := parser.Expression(), longestTable
		if node.Kind == unstable.KeyValue {
			longest = longestKey
		}
		if err := visit(node, 0, longest); err != nil {
			return nil, err
		}
	}
	err = unmarshal(name, text, &tree)
	return tree, err
}
