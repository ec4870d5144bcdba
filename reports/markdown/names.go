package markdown

import (
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"negative/reports/conjecture"
)

var (
	accents   = regexp.MustCompile(`[\x{300}-\x{36f}]`)
	unsafeRun = regexp.MustCompile(`[^a-z0-9]+`)
	device    = regexp.MustCompile(`^(con|prn|aux|nul|com\d|lpt\d)$`) // no file can have these names on Windows
)

// fileNames gives each conjecture a name of its own that is safe in any file system and link.
// A conjecture whose name is already such a name keeps it, whatever the others are called.
func fileNames(verdicts []conjecture.Verdict) []string {
	names := make([]string, len(verdicts))
	taken := map[string]bool{}
	for i, v := range verdicts {
		if name := v.Spec.Name; name == slug(name) && !taken[name] {
			names[i], taken[name] = name, true
		}
	}
	for i, v := range verdicts {
		base := slug(v.Spec.Name)
		for name, n := base, 2; names[i] == ""; name, n = base+"-"+strconv.Itoa(n), n+1 {
			if !taken[name] {
				names[i], taken[name] = name, true
			}
		}
	}
	return names
}

func slug(name string) string {
	const longest = 60
	name = accents.ReplaceAllString(norm.NFKD.String(name), "")
	name = strings.Trim(unsafeRun.ReplaceAllString(strings.ToLower(name), "-"), "-")
	name = strings.TrimSuffix(name[:min(len(name), longest)], "-")
	if name == "" || device.MatchString(name) {
		return strings.TrimSuffix("conjecture-"+name, "-")
	}
	return name
}
