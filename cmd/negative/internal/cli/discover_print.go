package cli

import (
	"io"

	"negative/reports/laws"
	"negative/retro"
)

// A lawKind opens each line of JSON.
type lawKind struct {
	Kind  string      `json:"kind"`
	Rules retro.Rules `json:"rules"`
}

func printLawsJSON(w io.Writer, f laws.Findings) (err error) {
	line := func(object any) {
		if err == nil {
			err = printJSON(w, object)
		}
	}
	for _, rule := range f.PrefixRules {
		line(struct {
			lawKind
			laws.PrefixRule
		}{lawKind{"prefix", f.Rules}, rule})
	}
	for _, inequality := range f.Inequalities {
		line(struct {
			lawKind
			laws.Inequality
		}{lawKind{"inequality", f.Rules}, inequality})
	}
	for _, family := range f.Families {
		line(struct {
			lawKind
			laws.Family
		}{lawKind{"family", f.Rules}, family})
	}
	return err
}
