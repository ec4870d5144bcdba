package pipeline_test

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"negative/internal/testkit"
	"negative/pipeline"
)

func TestVerifyChecksTheProofOfAConjecture(t *testing.T) {
	text := strips(4, "[[conjecture]]\nclaim = 'value(concat(\"A\", x)) + 1 >= value(concat(\"AB\", x))'\nup_to = 3\nprove = true")
	sound := run(t, text)
	path := testkit.Must(filepath.Glob(filepath.Join(sound, "results", "proof-*.json")))[0]
	file, proof := "results/"+filepath.Base(path), string(testkit.Must(os.ReadFile(path)))
	for words, change := range map[string][2]string{
		"not a proof":                {"reply s1 - d=0", "reply s1 - d=1"},
		"does not follow":            {"x)) + 1", "x)) + 0"},
		"not that of its conjecture": {"x)) + 1", "x)) + (1)"},
	} {
		dir := clone(t, sound)
		forge(t, dir, file, func(w io.Writer) error {
			_, err := io.WriteString(w, strings.Replace(proof, change[0], change[1], 1))
			return err
		})
		if found := problems(t, dir, false); len(found) != 1 || found[0].File != file || !strings.Contains(found[0].Message, words) {
			t.Errorf("verify finds %v, want %q in %s", found, words, file)
		}
		runIn(t, dir, text, pipeline.Options{})
		testkit.SameFiles(t, dir, sound)
	}
}
