package config

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"negative/internal/lang"
	"negative/reports/laws"
	"negative/retro"
)

// Settings are the parts of a config that decide what a dataset holds. The manifest keeps them, so
// their JSON is part of the format.
type Settings struct {
	Arrow       bool              `json:"arrow"`
	Sweeps      []Sweep           `json:"sweeps"`
	Definitions map[string]string `json:"definitions,omitempty"`
	Conjectures []lang.Spec       `json:"conjectures,omitempty"`
	Discover    *Discover         `json:"discover,omitempty"`
	Tables      []lang.Statement  `json:"tables,omitempty"`

	unnamed  map[string]bool // the IDs of the questions whose names are numbers that the program gave
	compiled *sync.Map       // questions, by all that they are compiled from
}

// JSON returns the settings as a manifest has them.
func (s Settings) JSON() json.RawMessage {
	text, err := json.Marshal(s)
	if err != nil {
		panic(err) // they are plain data
	}
	return text
}

// Check refuses settings that no config could have given, as a damaged manifest may hold.
func (s Settings) Check() error {
	for _, sweep := range s.Sweeps {
		if err := sweep.checkLimits(); err != nil {
			return err
		}
	}
	if slices.ContainsFunc(s.Tables, func(q lang.Statement) bool { return len(q.Of) == 0 }) {
		return errors.New("a table has no expression")
	}
	if d := s.Discover; d != nil && (d.UpTo < 2 || d.UpTo > retro.MaxNumbered) {
		return fmt.Errorf("discover has up_to = %d", d.UpTo)
	}
	return nil
}

// Discover asks for laws, found from the values of strips.
type Discover struct {
	UpTo  int           `json:"up_to" toml:"up_to"`
	Rules []retro.Rules `json:"rules" toml:"rules"`
}

// complete checks what a user has stated, and fills in the defaults.
func (s *Settings) complete(src source) (err error) {
	s.Sweeps = append([]Sweep{}, s.Sweeps...) // a list, even in JSON
	for i := range s.Sweeps {
		if s.Sweeps[i], err = s.Sweeps[i].complete(); err != nil {
			return src.place(join("sweep", strconv.Itoa(i)), err)
		}
	}
	if err := s.completeQuestions(src); err != nil {
		return err
	}
	s.Discover, err = s.Discover.complete()
	return src.place("discover", err)
}

func (s *Settings) completeQuestions(src source) error {
	const longestName = 100
	all := s.Questions()
	counts := map[string]int{}
	taken := map[string]bool{}
	s.unnamed = map[string]bool{}
	for i := range all {
		q, noun := &all[i], all[i].Noun()
		table := join(noun, strconv.Itoa(counts[noun]))
		counts[noun]++
		q.Spec.Name = strings.TrimSpace(q.Spec.Name)
		if q.Spec.Name == "" {
			q.Spec.Name = NumberedName(*q, counts[noun])
			s.unnamed[q.ID()] = true
		}
		var err error
		switch {
		case q.Spec.UpTo < 1 && src.written[join(table, "up_to")]:
			err = badKey("up_to", "up_to must be at least 1, or be left out to go as far as the sweep does; only n_up_to can be less")
		case q.Spec.YUpTo < 1 && src.written[join(table, "y_up_to")]:
			err = badKey("y_up_to", "y_up_to must be at least 1, as y has at least 1 square")
		case q.Spec.Sample < 1 && src.written[join(table, "sample")]:
			err = badKey("sample", "sample must be at least 1, or be left out to take every case")
		case q.Spec.Effort == 0 && src.written[join(table, "effort")]:
			err = badKey("effort", "effort must be above 0")
		case len(q.Spec.Name) > longestName || strings.ContainsFunc(q.Spec.Name, unicode.IsControl):
			err = badKey("name", "a name is one line of at most %d characters", longestName)
		case taken[q.ID()]:
			err = badKey("name", "an earlier %s is also named %q", noun, q.Spec.Name)
		default:
			err = src.files.addFiles(&q.Spec, s.Sweeps)
		}
		if err != nil {
			return src.place(table, err)
		}
		taken[q.ID()] = true
		if _, err := s.Compile(*q); err != nil {
			return src.errorf(questionKey(table, err), "%s: %w", q, WithCaret(err))
		}
	}
	s.SetQuestions(all)
	return nil
}

// WithCaret adds to an error of compiling the expression, with a caret under the fault.
func WithCaret(err error) error {
	var at *lang.Error
	if !errors.As(err, &at) || at.Caret() == "" {
		return err
	}
	return fmt.Errorf("%w\n    %s", err, strings.ReplaceAll(strings.TrimSuffix(at.Caret(), "\n"), "\n", "\n    "))
}

// questionKey returns the path of the key that an error of compiling is about.
func questionKey(table string, err error) string {
	var at *lang.Error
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
	return &Discover{UpTo: d.UpTo, Rules: all}, nil
}
