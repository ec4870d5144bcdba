package pipeline_test

import (
	"errors"
	"strings"
	"testing"

	"negative/internal/testkit"
	"negative/pipeline"
	"negative/reports/conjecture"
	"negative/retro"
)

func TestGoValuesGiveTheSameDatasetAsTOML(t *testing.T) {
	want := run(t, `formats = ["arrow"]
sweep = [{family = "rings", rules = "impartial", up_to = 5, values_up_to = 4}, {shapes = ["3x2", "1x2"], remoteness = true}]
definitions = {"big(b)" = "squares(b) > 2"}
conjecture = [{claim = "big(x)", up_to = 3}]
discover = {up_to = 6, rules = ["impartial"]}`)
	c := must(pipeline.NewConfig(pipeline.Settings{
		Output: t.TempDir(), Arrow: true,
		Sweeps: []pipeline.Sweep{
			{Family: new(retro.Ring), Rules: retro.Impartial, UpTo: 5, RowsUpTo: 5, ValuesUpTo: 4},
			{Shapes: []retro.Shape{retro.RectangleShape(3, 2), retro.StripShape(2)}, RowsUpTo: 99, Remoteness: true},
		},
		Definitions: map[string]string{"big(b)": "squares(b) > 2"},
		Conjectures: []conjecture.Spec{{Claim: "big(x)", UpTo: 3}},
		Discover:    &pipeline.Discover{UpTo: 6, Rules: []retro.Rules{retro.Impartial}},
	}))(t)
	testkit.SameFiles(t, must(pipeline.Run(t.Context(), c, pipeline.Options{}))(t).Dir, want)
}

func TestBadGoValuesAreRefused(t *testing.T) {
	sweeps := func(s pipeline.Sweep) pipeline.Settings {
		return pipeline.Settings{Output: "out", Sweeps: []pipeline.Sweep{s}}
	}
	for want, settings := range map[string]pipeline.Settings{
		"folder is not named": {},
		"one of family":       sweeps(pipeline.Sweep{UpTo: 3}),
		"needs up_to":         sweeps(pipeline.Sweep{Family: new(retro.Strip)}),
		"has no squares":      sweeps(pipeline.Sweep{Shapes: []retro.Shape{{}}}),
		"have no values":      sweeps(pipeline.Sweep{Family: new(retro.Strip), UpTo: 3, ValuesUpTo: 3, Rules: retro.PartisanMisere}),
		`"conjecture-1"`:      {Output: "out", Conjectures: []conjecture.Spec{{Claim: "wins_frist(x)"}}},
	} {
		if _, err := pipeline.NewConfig(settings); !errors.Is(err, pipeline.ErrRefused) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
