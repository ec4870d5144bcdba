package pipeline_test

import (
	"errors"
	"strings"
	"testing"

	"negative/pipeline"
	"negative/reports/conjecture"
)

// Version 1.0.0 wrote the fixture, with a wrong verdict on each of its two conjectures: it took the
// "// 2" of half for a comment, and counted the terms of square from n_from.
func TestMisreadConjecturesOfARelease(t *testing.T) {
	const cause = "write div(a, b)"
	dir := clone(t, "testdata/format-1-misread")
	var log strings.Builder
	o := pipeline.Options{Log: &log}
	warned := func(command string) {
		if !strings.Contains(log.String(), `verdict on "half"`) || !strings.Contains(log.String(), cause) {
			t.Errorf("%s says %q", command, log.String())
		}
		log.Reset()
	}

	if found := must(pipeline.Verify(t.Context(), dir, pipeline.Depth{}, o))(t).Problems; len(found) > 0 {
		t.Errorf("verify finds %v", found)
	}
	warned("verify")
	if found := problems(t, dir, true); len(found) != 1 || !strings.Contains(found[0].Message, `not the verdict on "square", which holds`) {
		t.Errorf("verify --full finds %v", found)
	}
	question := pipeline.Question{Data: dir, Spec: conjecture.Spec{Claim: "wins_first(x)"}}
	if v := must(pipeline.Check(t.Context(), question, o))(t); v.UpTo != 2 || v.Smallest != "B" {
		t.Errorf("its tables give %s", v.Sentence())
	}
	warned("check")
	if !must(pipeline.Status(t.Context(), dir))(t).Complete {
		t.Error("it is not complete")
	}

	if _, err := pipeline.Report(t.Context(), dir, nil, o); !errors.Is(err, pipeline.ErrRefused) || !strings.Contains(err.Error(), cause) {
		t.Errorf("report gives %v", err)
	}
	mended := config(t, "[[conjecture]]\nname = 'half'\nclaim = 'count(x, \"A\") <= div(squares(x), 2)'\n", dir)
	verdicts := must(pipeline.Report(t.Context(), dir, mended, o))(t).Verdicts
	if len(verdicts) != 2 || verdicts[0].Status != conjecture.Refuted || verdicts[1].Status != conjecture.Holds {
		t.Errorf("the verdicts are %+v", verdicts)
	}
}
