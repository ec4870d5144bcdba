package pages

import (
	"math"
	"strconv"
	"strings"

	"negative/internal/usertext"
	"negative/retro"
)

func plural[T int | int64](n T, noun string) string { return usertext.Plural(n, noun) }

// share returns part/whole, or 0 if there is no whole.
func share(part, whole int64) float64 {
	if whole == 0 {
		return 0
	}
	return float64(part) / float64(whole)
}

// percent writes a share to one decimal place, or to as many as keep a few from looking like none
// and nearly all from looking like all.
func percent(part, whole int64) string {
	switch {
	case whole == 0:
		return "–"
	case part == 0:
		return "0%"
	case part == whole:
		return "100%"
	}
	margin := 100 * math.Abs(share(min(part, whole-part), whole))
	places := max(1, 1-int(math.Floor(math.Log10(margin))))
	scale := math.Pow10(places) // to round halves up, as people do
	return strconv.FormatFloat(math.Round(100*scale*share(part, whole))/scale, 'f', places, 64) + "%"
}

// capital starts a phrase of ours with a capital letter.
func capital(phrase string) string {
	if phrase == "" {
		return ""
	}
	return strings.ToUpper(phrase[:1]) + phrase[1:]
}

// fromTo writes a range as "3 to 8", or as "3" if that is all of it.
func fromTo(low, high int) string {
	if low == high {
		return usertext.Count(low)
	}
	return usertext.Count(low) + " to " + usertext.Count(high)
}

// rulesName is the name of a rule set in prose.
func rulesName(rules retro.Rules) string {
	return strings.Replace(rules.String(), "-misere", " misère", 1)
}

// familyName names some number of shapes whose narrowest family is f.
func familyName(f retro.Family, shapes int64) string {
	one, many := f.String(), f.Plural()
	switch f {
	case retro.Polyomino:
		one, many = "other "+one, "other "+many
	case retro.King:
		one, many = "king's board", "king's boards"
	case retro.Scattered:
		one += " shape"
	}
	if shapes == 1 {
		return one
	}
	return many
}

// familyPlural names all the shapes whose narrowest family is f.
func familyPlural(f retro.Family) string { return familyName(f, 0) }

func familyHeading(f retro.Family) string { return capital(familyPlural(f)) }

func rulesHeading(rules retro.Rules) string { return capital(rulesName(rules)) + " rules" }
