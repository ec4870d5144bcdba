package lang

import (
	"fmt"

	"negative/internal/usertext"
)

// Sentences say, after the verdict's own, how the search went and why it found nothing, if so.
func (r Repairs) Sentences() (sentences []string) {
	v := r.Verdict
	if v.Status == Holds || v.Status == Unrefuted || v.Status == Vacuous {
		return []string{"There is nothing to repair."}
	}
	fitted, rest := "x up to "+usertext.Plural(r.FittedUpTo, "square"), "the two largest sizes"
	if v.Variables[0] == "n" {
		fitted, rest = fmt.Sprint("n up to ", r.FittedUpTo), "the larger n"
	}
	if r.Unfitted {
		return []string{fmt.Sprintf("It fails only on %s, which are kept for testing repairs, so there is nothing to fit them on. "+
			"The search needs more sizes: a larger bound, or a range with shapes of several sizes.", rest)}
	}
	sentences = append(sentences, fmt.Sprintf("Of %s short hypotheses and pairs of them, %s fitted %s with no part to spare, "+
		"and %s of those passed the test on %s.",
		usertext.Count(r.Tried), usertext.Count(r.Fitted), fitted, usertext.Count(r.Passed), rest))
	if r.Passed > 0 && len(r.Best)+r.Dropped == 0 {
		sentences = append(sentences, "Each of those only restates the claim.")
	}
	if r.SampledUpTo > 0 {
		sentences = append(sentences, fmt.Sprintf("The best that are not proved were tried on a sample of boards %s, which refuted %s.",
			sizes(v.UpTo+1, r.SampledUpTo), usertext.Count(r.Dropped)))
	}
	if v.Undecided > 0 {
		sentences = append(sentences, fmt.Sprintf("%s could not be decided, and each repair must leave those out.",
			usertext.Plural(v.Undecided, v.Noun)))
	}
	return sentences
}
