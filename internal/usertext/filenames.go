package usertext

import (
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"
)

var (
	accents   = regexp.MustCompile(`[\x{300}-\x{36f}]`)
	unsafeRun = regexp.MustCompile(`[^a-z0-9]+`)
	device    = regexp.MustCompile(`^(con|prn|aux|nul|com\d|lpt\d)$`) // no file can have these names on Windows
)

// FileNames gives each of some things a name of its own that is safe in any file system and link. A
// thing whose name is already such a name keeps it, whatever the others are called. The noun stands
// in for a name of which nothing is left.
func FileNames[T any](noun string, things []T, nameOf func(T) string) []string {
	names := make([]string, len(things))
	taken := map[string]bool{}
	for i, thing := range things {
		if name := nameOf(thing); name == slug(noun, name) && !taken[name] {
			names[i], taken[name] = name, true
		}
	}
	for i, thing := range things {
		base := slug(noun, nameOf(thing))
		for name, n := base, 2; names[i] == ""; name, n = base+"-"+strconv.Itoa(n), n+1 {
			if !taken[name] {
				names[i], taken[name] = name, true
			}
		}
	}
	return names
}

func slug(noun, name string) string {
	const longest = 60
	name = accents.ReplaceAllString(norm.NFKD.String(name), "")
	name = strings.Trim(unsafeRun.ReplaceAllString(strings.ToLower(name), "-"), "-")
	name = strings.TrimSuffix(name[:min(len(name), longest)], "-")
	if name == "" || device.MatchString(name) {
		return strings.TrimSuffix(noun+"-"+name, "-")
	}
	return name
}
