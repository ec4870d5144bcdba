package laws

import (
	"context"

	"negative/internal/lang"
	"negative/reports/conjecture"
)

func compile(spec lang.Spec, definitions map[string]string) (*lang.Question, error) {
	return lang.Compile(lang.Statement{Spec: spec}, definitions)
}

func proveQuestion(ctx context.Context, q *lang.Question) (Proof, error) {
	return Prove(ctx, (*conjecture.Conjecture)(q))
}
