package formats_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"negative/internal/formats"
	"negative/internal/testkit"
)

func sampleManifest() formats.Manifest {
	digest := formats.Digest{Bytes: 9, SHA256: strings.Repeat("0f", 32)}
	return formats.Manifest{ProgramVersion: "1.0", Settings: json.RawMessage(`{"claim":"a < b && c"}`), Complete: true,
		Files: []formats.File{{Path: "boards/a.parquet", Rows: 2, Digest: digest, Recipe: "r"}, {Path: "views.sql", Digest: digest}}}
}

func manifestText(t *testing.T, m formats.Manifest) string {
	var text bytes.Buffer
	testkit.Check(t, m.Write(&text))
	return text.String()
}

func readManifest(t *testing.T, text string) (formats.Manifest, error) {
	return formats.ReadManifest(filepath.Dir(testkit.Save(t, formats.ManifestName, []byte(text))))
}

func TestManifestRoundTrip(t *testing.T) {
	shuffled := sampleManifest()
	slices.Reverse(shuffled.Files)
	text := manifestText(t, shuffled)
	if text != manifestText(t, sampleManifest()) {
		t.Error("the order of files shows in the bytes")
	}
	for _, saved := range []string{text, "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n")} {
		if got, err := readManifest(t, saved); err != nil || !reflect.DeepEqual(got, sampleManifest()) {
			t.Errorf("got %+v, %v", got, err)
		}
	}
	if _, err := readManifest(t, manifestText(t, formats.Manifest{})); err != nil {
		t.Errorf("an empty manifest: %v", err)
	}
}

func TestManifestRefusals(t *testing.T) {
	sound := manifestText(t, sampleManifest())
	with := func(old, replacement string) string { return strings.Replace(sound, old, replacement, 1) }
	for want, texts := range map[error][]string{
		formats.ErrNotOurs: {`{"name": "a web app"}`, `[1]`, "notes", `{"format": "other", "format_version": 1}`},
		formats.ErrNewer:   {with(`"format_version": 1,`, `"format_version": 2, "files": 7,`)},
		formats.ErrDamaged: {
			with("negative-dataset", "negative-datasex"), with(`"rows"`, `"rowz"`), with(`"rows": 2`, `"rows": -2`), with("0f0f", "0g0f"),
			with(`"format_version": 1`, `"format_version": 0`), with("boards/a.parquet", "views.sql"), sound + "x",
			with("views.sql", "../x"), with("views.sql", "/x"), with("views.sql", "a/../../x"), with("views.sql", `..\\x`),
			with("views.sql", "C:x"), with("views.sql", "."), with("views.sql", ""),
			"", sound[:5], sound[:40], sound[:len(sound)-3],
		},
	} {
		for _, text := range texts {
			if _, err := readManifest(t, text); !errors.Is(err, want) || !strings.Contains(err.Error(), formats.ManifestName) {
				t.Errorf("got %v, want %v, for %s", err, want, text)
			}
		}
	}
	if _, err := formats.ReadManifest(t.TempDir()); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("no manifest: %v", err)
	}
	outside := sampleManifest()
	outside.Files[0].Path = "../x"
	if outside.Write(io.Discard) == nil {
		t.Error("a path outside the folder was written")
	}
}
