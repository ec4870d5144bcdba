package config

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"negative/reports/conjecture"
	"negative/reports/laws"
	"negative/retro"
)

// Settings are the parts of a config that decide what a dataset holds. The manifest keeps them, so
// their JSON is part of the format.
type Settings struct {
	Arrow       bool              `json:"arrow"`
	Sweeps      []Sweep           `json:"sweeps"`
	Definitions map[string]string `json:"definitions,omitempty"`
	Conjectures []conjecture.Spec `json:"conjectures,omitempty"`
	Discover    *Discover         `json:"discover,omitempty"`

	compiled []*conjecture.Conjecture
}

// Compile returns a conjecture under the settings' definitions, and compiles it only the first time.
func (s *Settings) Compile(spec conjecture.Spec) (*conjecture.Conjecture, error) {
	redefined := func(d conjecture.Definition) bool { return s.Definitions[d.Name] != d.Expression }
	for _, c := range s.compiled {
		if c.Spec().Name == spec.Name && reflect.DeepEqual(c.Spec(), spec) && !slices.ContainsFunc(c.Definitions(), redefined) {
			return c, nil
		}
	}
	c, err := conjecture.Compile(spec, s.Definitions)
	if err == nil {
		s.compiled = append(slices.Clip(s.compiled), c) // copies of the settings keep their own lists
	}
	return c, err
}

// Check refuses settings that no config could have given, as a damaged manifest may hold.
func (s Settings) Check() error {
	for _, sweep := range s.Sweeps {
		if err := sweep.checkLimits(); err != nil {
			return err
		}
	}
	if d := s.Discover; d != nil && (d.UpTo < 2 || d.UpTo > retro.MaxNumbered) {
		return fmt.Errorf("discover has up_to = %d", d.UpTo)
	}
	return nil
}

// Discover asks for laws, found from the values of strips.
type Discover struct {
	UpTo  int           `json:"up_to"`
	Rules []retro.Rules `json:"rules"`
}

// complete checks what a user has stated, and fills in the defaults.
func (s *Settings) complete(src source) (err error) {
	s.Sweeps = append([]Sweep{}, s.Sweeps...) // a list, even in JSON
	for i := range s.Sweeps {
		if s.Sweeps[i], err = s.Sweeps[i].complete(); err != nil {
			return src.place(join("sweep", strconv.Itoa(i)), err)
		}
	}
	if err := s.completeConjectures(src); err != nil {
		return err
	}
	if s.Discover, err = s.Discover.complete(); err != nil {
		return src.place("discover", err)
	}
	return nil
}

func (s *Settings) completeConjectures(src source) error {
	const longestName = 100
	for i := range s.Conjectures {
		spec, table := &s.Conjectures[i], join("conjecture", strconv.Itoa(i))
		if spec.Name = strings.TrimSpace(spec.Name); spec.Name == "" {
			spec.Name = NumberedName(i + 1)
		}
		switch {
		case len(spec.Name) > longestName || strings.ContainsFunc(spec.Name, unicode.IsControl):
			return src.errorf(join(table, "name"), "a name is one line of at most %d characters", longestName)
		case s.Named(spec.Name) < i:
			return src.errorf(join(table, "name"), "an earlier conjecture is also named %q", spec.Name)
		}
		if _, err := s.Compile(*spec); err != nil {
			return src.errorf(conjectureKey(table, err), "conjecture %q: %w", spec.Name, WithCaret(err))
		}
	}
	return nil
}

// WithCaret adds to an error of compiling the expression, with a caret under the fault.
func WithCaret(err error) error {
	var at *conjecture.Error
	if !errors.As(err, &at) || at.Caret() == "" {
		return err
	}
	return fmt.Errorf("%w\n    %s", err, strings.ReplaceAll(strings.TrimSuffix(at.Caret(), "\n"), "\n", "\n    "))
}

// conjectureKey returns the path of the key that an error of compiling is about.
func conjectureKey(table string, err error) string {
	var at *conjecture.Error
	switch {
	case !errors.As(err, &at):
		return table
	case strings.HasPrefix(at.Field, "definitions."):
		return join("", at.Field)
	}
	return join(table, at.Field)
}

func (d *Discover) complete() (*Discover, error) {
	if d == nil {
		return nil, nil
	}
	if err := (laws.Options{UpTo: d.UpTo}).Validate(); err != nil {
		return nil, badKey("up_to", "[discover] needs up_to: %w", err)
	}
	all := slices.Compact(slices.Sorted(slices.Values(d.Rules)))
	for _, rules := range all {
		if !rules.HasValues() {
			return nil, badKey("rules", "laws are found from values, and %s games have none", rules)
		}
	}
	if len(all) == 0 {
		all = slices.DeleteFunc(retro.AllRules(), func(r retro.Rules) bool { return !r.HasValues() })
	}
	return &Discover{d.UpTo, all}, nil
}
