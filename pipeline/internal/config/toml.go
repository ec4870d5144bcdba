package config

import (
	"encoding"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"negative/internal/lang"
	"negative/internal/usertext"
)

// A source knows the line of each key in a TOML file. A key's path is in lower case, with the
// index of each repeated table: "sweep.0.up_to".
type source struct {
	name    string
	lines   map[string]int
	written map[string]bool // also the keys within inline tables, which have no line of their own
	files   *graphFiles
}

// errorf returns an error at the line of a path or, failing that, of the table around it.
func (s source) errorf(path, format string, args ...any) error {
	err := fmt.Errorf(format, args...)
	for ; path != ""; path = path[:max(strings.LastIndexByte(path, '.'), 0)] {
		if line, ok := s.lines[path]; ok {
			return fmt.Errorf("%s:%d: %w", s.name, line, err)
		}
	}
	return fmt.Errorf("%s: %w", s.name, err)
}

func join(path, key string) string {
	return strings.TrimPrefix(path+"."+strings.ToLower(key), ".")
}

// decode fills a struct from TOML. Keys may be in any letter case, and each must name a field.
func decode(name, text string, into any) (source, error) {
	tree, err := parse(name, text)
	if plain := pasted.ReplaceAllString(usertext.Plain(text), ""); err != nil && plain != text {
		text = plain // curly quotes or what was pasted may be all that is wrong
		tree, err = parse(name, text)
	}
	if err != nil {
		return source{}, err
	}
	src := source{name: name, lines: keyLines(text), written: map[string]bool{}}
	if err := src.checkType("", "the config", tree, reflect.TypeOf(into)); err != nil {
		return src, err
	}
	return src, unmarshal(name, text, into)
}

// keyLines finds the line of each table and key in valid TOML.
func keyLines(text string) map[string]int {
	lines, repeats := map[string]int{}, map[string]int{}
	var parser unstable.Parser
	parser.Reset([]byte(text))
	table, line, counted := "", 1, 0
	for parser.NextExpression() {
		node := parser.Expression()
		path := ""
		if node.Kind == unstable.KeyValue {
			path = table
		}
		for key := node.Key(); key.Next(); {
			offset := int(key.Node().Raw.Offset)
			line += strings.Count(text[counted:offset], "\n")
			counted = offset
			path = join(path, string(key.Node().Data))
			if lines[path] == 0 {
				lines[path] = line
			}
		}
		switch node.Kind {
		case unstable.Table:
			table = path
		case unstable.ArrayTable:
			table = join(path, strconv.Itoa(repeats[path]))
			lines[table] = line
			repeats[path]++
		}
	}
	return lines
}

// checkType holds a decoded value to the Go type that it is meant for. A type that parses itself, such as
// a shape, takes text that it can parse.
func (s source) checkType(path, key string, value any, want reflect.Type) error {
	s.written[path] = true
	if want.Kind() == reflect.Pointer {
		want = want.Elem()
	}
	parser, isParsed := reflect.New(want).Interface().(encoding.TextUnmarshaler)
	if isParsed {
		want = reflect.TypeFor[string]()
	}
	if whole, isWhole := value.(int64); isWhole && want.Kind() == reflect.Float64 {
		value = float64(whole)
	}
	if got := reflect.TypeOf(value); kindOf(got) != kindOf(want) {
		if want.Kind() == reflect.Slice && want.Elem().Kind() == reflect.Struct {
			return s.errorf(path, "write each %s under [[%[1]s]], with double brackets", key)
		}
		return s.errorf(path, "%s must be %s, not %s", key, kindOf(want), kindOf(got))
	}
	switch value := value.(type) {
	case string:
		if isParsed {
			return s.place(path, parser.UnmarshalText([]byte(value)))
		}
	case []any:
		for i, item := range value {
			if err := s.checkType(join(path, strconv.Itoa(i)), "each item of "+key, item, want.Elem()); err != nil {
				return err
			}
		}
	case map[string]any:
		return s.checkTable(path, value, want)
	}
	return nil
}

func (s source) checkTable(path string, table map[string]any, want reflect.Type) error {
	keys := slices.Sorted(maps.Keys(table))
	slices.SortStableFunc(keys, func(a, b string) int { return s.lines[join(path, a)] - s.lines[join(path, b)] })
	seen := map[string]string{}
	for _, key := range keys {
		var field reflect.Type
		if want.Kind() == reflect.Map {
			field = want.Elem()
		} else if field = fields(want)[strings.ToLower(key)]; field == nil {
			return s.errorf(join(path, key), "unknown key %q%s", usertext.Clip(key), keyHint(key, want))
		} else if other, twice := seen[strings.ToLower(key)]; twice {
			return s.errorf(join(path, key), "%s and %s are the same key; write it one way", other, key)
		}
		seen[strings.ToLower(key)] = key
		if err := s.checkType(join(path, key), key, table[key], field); err != nil {
			return err
		}
	}
	return nil
}

// keyHint says where an unknown key belongs, or which key was meant.
func keyHint(key string, in reflect.Type) string {
	top := fields(reflect.TypeFor[document]())
	if t := top[strings.ToLower(key)]; t != nil && kindOf(t) != "a table" {
		return "; it belongs at the top of the file, before any [table]"
	}
	keys := slices.Sorted(maps.Keys(fields(in)))
	switch key = strings.ToLower(key); {
	case key == "workers" || key == "memory":
		return fmt.Sprintf("; it changes no result, so it is the flag --%s", key)
	case in != reflect.TypeFor[document]() && usertext.Nearest(key, keys) != "":
	case fields(reflect.TypeFor[sweepTable]())[key] != nil:
		return "; it belongs under [[sweep]]"
	case fields(reflect.TypeFor[lang.Spec]())[key] != nil:
		return "; it belongs under [[conjecture]]"
	case key == "of":
		return "; it belongs under [[table]]"
	}
	return usertext.Suggest(key, keys)
}

// fields returns the type of each TOML key of a struct.
func fields(t reflect.Type) map[string]reflect.Type {
	types := map[string]reflect.Type{}
	for _, field := range reflect.VisibleFields(t) {
		if key := field.Tag.Get("toml"); key != "-" && !field.Anonymous {
			types[key] = field.Type
		}
	}
	return types
}

// kindOf words a type as a config's author knows it.
func kindOf(t reflect.Type) string {
	switch t.Kind() {
	case reflect.String:
		return "text in quotes"
	case reflect.Int, reflect.Int64:
		return "a whole number"
	case reflect.Float64:
		return "a decimal number"
	case reflect.Bool:
		return "true or false"
	case reflect.Slice:
		return "a list in brackets"
	case reflect.Pointer:
		return kindOf(t.Elem())
	}
	if t.Implements(reflect.TypeFor[encoding.TextMarshaler]()) {
		return "a date or time"
	}
	return "a table"
}
