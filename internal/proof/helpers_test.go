package proof

import (
	"negative/internal/lang"
)

func compile(spec lang.Spec, definitions map[string]string) (*lang.Question, error) {
	return lang.Compile(lang.Statement{Spec: spec}, definitions)
}
