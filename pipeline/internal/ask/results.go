package ask

import (
	"fmt"
	"path"
	"regexp"
	"strings"

	"negative/internal/lang"
	"negative/pipeline/internal/dataset"
	"negative/pipeline/internal/layout"
	"negative/pipeline/internal/work"
)

// A Key says what a result is about, and how far it goes. It has no name or description in it, so a result
// can be found only by what decides it, and cannot be taken for that of another claim.
type Key struct {
	Subject string
	lang.Extent
}

// KeyOf returns the key of a question's answer.
func KeyOf(q *lang.Question) Key { return Key{Subject: "answer-" + q.Subject(), Extent: q.Extent()} }

// keyFormat writes a key in the name of a file.
const keyFormat = "%s_%d_%d_%d"

func (k Key) String() string { return fmt.Sprintf(keyFormat, k.Subject, k.X, k.Y, k.N) }

// Covers reports whether a result with this key says all that one with another does.
func (k Key) Covers(other Key) bool {
	return k.Subject == other.Subject && k.Extent.Covers(other.Extent)
}

// Path returns the file of the result.
func (k Key) Path() string { return layout.ResultsDir + "/" + k.String() + ".json" }

// Recipe is that of every result. Its path says what it is about, so only the program's version is left.
var Recipe = layout.Recipe(dataset.Version)

// A Result is a file of a dataset that holds an answer or laws, or the counts of an unfinished check.
type Result struct {
	Key
	Path     string
	Current  bool // whether this version of the program found it; the results of others are never shown
	Finished bool
}

// Results are those that a manifest and its receipts list, by their subjects.
type Results map[string][]Result

// ResultsIn returns a dataset's results.
func ResultsIn(data *dataset.Dataset) Results {
	all := Results{}
	for _, f := range data.Files() {
		key, ok := keyInPath(f.Path)
		if !ok {
			key, ok = releasedKey(data, f.Path)
		}
		if ok && !data.Withdrawn(f.Path) {
			result := Result{Key: key, Path: f.Path, Current: f.Recipe == Recipe, Finished: !dataset.IsWork(f.Path)}
			all[key.Subject] = append(all[key.Subject], result)
		}
	}
	return all
}

func keyInPath(name string) (k Key, ok bool) {
	if folder := path.Dir(name); folder != layout.ResultsDir && folder != talliesDir {
		return Key{}, false
	}
	spaced := func(text string) string { return strings.ReplaceAll(text, "_", " ") }
	_, err := fmt.Sscanf(spaced(path.Base(name)), spaced(keyFormat), &k.Subject, &k.X, &k.Y, &k.N)
	return k, err == nil
}

// Farthest returns the finished result that goes farthest, of those that a key covers.
func (r Results) Farthest(key Key) (farthest Result, ok bool) {
	for _, result := range r[key.Subject] {
		isFarther := !ok || result.Covers(farthest.Key) && (result.Key != farthest.Key || result.Current)
		if result.Finished && key.Covers(result.Key) && isFarther {
			farthest, ok = result, true
		}
	}
	return farthest, ok
}

// Answered returns a question as far as it has an answer, or nil.
func (r Results) Answered(q *lang.Question) *lang.Question {
	if result, ok := r.Farthest(KeyOf(q)); ok {
		return q.Within(result.Extent)
	}
	return nil
}

// Current returns the results that this version of the program found.
func (r Results) Current() Results {
	current := Results{}
	for subject, results := range r {
		current[subject] = work.Where(results, func(result Result) bool { return result.Current })
	}
	return current
}

// FindAnswerFiles looks in the folder itself for the files of answers, since they outlive a manifest that is lost.
func FindAnswerFiles(data *dataset.Dataset) []string {
	return work.Where(data.List(layout.ResultsDir), answerFile.MatchString)
}

var answerFile = regexp.MustCompile(`^results/(answer|proof|verdict|table)-[0-9a-f]{24}[-_0-9]*\.json$`)
