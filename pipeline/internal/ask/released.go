package ask

import (
	"regexp"
	"slices"
	"strings"

	"negative/internal/lang"
	"negative/pipeline/internal/dataset"
	"negative/retro"
)

// This file reads the results of versions 1.0 and 1.1, whose paths do not say what they are about.

var releasedFile = regexp.MustCompile(`^results/((verdict|table)-[0-9a-f]{24}|laws-[a-z]+)\.json$`)

// releasedKey returns the key of such a file. It has no subject unless it is about what the manifest states.
func releasedKey(data *dataset.Dataset, path string) (Key, bool) {
	if !releasedFile.MatchString(path) {
		return Key{}, false
	}
	var was struct {
		lang.Statement
		Definitions []lang.Definition `json:"definitions"`
		Rules       *retro.Rules      `json:"rules"` // of laws
		UpTo        int               `json:"up_to"`
	}
	if data.ReadJSON(path, &was) != nil {
		return Key{}, true
	}
	if was.Rules != nil {
		return Search{Rules: *was.Rules, UpTo: was.UpTo}.Key(), true
	}
	for _, stated := range data.Settings.Questions() {
		if stated.ID() != was.ID() || stated.Wording() != was.Wording() {
			continue
		}
		was.Spec.Files = stated.Spec.Files
		if q, err := data.Settings.Compile(was.Statement); err == nil && slices.Equal(q.Definitions(), was.Definitions) {
			return KeyOf(q), true
		}
	}
	return Key{}, true
}

// ReadVerdict returns the verdict that any version of the program stored, or nil for a table.
func (r Result) ReadVerdict(data *dataset.Dataset) (*lang.Verdict, error) {
	var answer lang.Answer
	var into any = &answer
	if strings.HasPrefix(r.Path, "results/verdict-") {
		into = &answer.Verdict
	}
	err := data.ReadJSON(r.Path, into)
	return answer.Verdict, err
}
