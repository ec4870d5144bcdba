package analysis

import (
	"testing"

	"negative/retro"
	"negative/retro/cgt"
)

// FuzzCalculate holds the value of any expression equal to that of the text that it prints.
func FuzzCalculate(f *testing.F) {
	for _, seed := range []string{
		`"BAB" + 1/2 - *`, "^<2> <| {3||1|-1}", "3*5 ≤ “ring:AAB”", "+-{1,*} ? Tiny(2)",
		`3 * "(AB)^2A".Cool(1/2) > *:1`, "Uptimal(0.12-*) == ^.Pow(3).Heat(1)",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		d, err := NewAnalyser(Settings{Memory: 2 << 20, Effort: 1e-4, Tables: func(*cgt.Store) (retro.Tables, error) { return nil, nil }})
		if err != nil {
			t.Fatal(err)
		}
		c, err := d.Calculate(t.Context(), text)
		if err != nil || c.Value.Value == nil {
			return
		}
		again, err := d.Calculate(t.Context(), *c.Value.Value)
		if outOfReach(err) {
			return
		}
		if err != nil || again.Outcome != c.Outcome || again.Value.Value != nil && *again.Value.Value != *c.Value.Value {
			t.Errorf("%q gives\n%s\nwhich reads back as %+v, %v", text, c.Text(), again, err)
		}
	})
}
