package formats

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"negative/internal/usertext"
)

// ManifestName is the name of the manifest in a dataset's folder.
const ManifestName = "manifest.json"

// A Manifest lists what a dataset holds.
type Manifest struct {
	ProgramVersion string          `json:"program_version"`
	Settings       json.RawMessage `json:"settings"` // those that affect results
	Complete       bool            `json:"complete"` // whether the sweep has finished
	Files          []File          `json:"files"`
}

// A File is an entry of a manifest.
type File struct {
	Path string `json:"path"` // within the dataset's folder, with forward slashes
	Rows int64  `json:"rows"`
	Digest
	Recipe string `json:"recipe"` // a fingerprint of all that decides the contents
}

const (
	manifestFormat  = "negative-dataset"
	manifestOpening = "{\n  \"format\": \"" + manifestFormat + `"`
	maxManifest     = 256 << 20
)

type manifestHeader struct {
	Format        string `json:"format"`
	FormatVersion int64  `json:"format_version"`
}

type storedManifest struct {
	manifestHeader
	Manifest
}

// Write writes the manifest as JSON, with its files in the order of their paths.
func (m Manifest) Write(w io.Writer) error {
	m.Files = append([]File{}, m.Files...)
	slices.SortFunc(m.Files, func(a, b File) int { return strings.Compare(a.Path, b.Path) })
	if err := checkFiles(m.Files); err != nil {
		return err
	}
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(storedManifest{manifestHeader{manifestFormat, Version}, m})
}

// ReadManifest reads the manifest in a folder, and returns its settings as compact JSON. The error
// is [fs.ErrNotExist] if there is none, [ErrNotOurs] if it is another program's, [ErrNewer] or
// [ErrDamaged]. A manifest that names a path outside the folder is damaged.
func ReadManifest(dir string) (Manifest, error) {
	path := filepath.Join(dir, ManifestName)
	info, err := os.Stat(path)
	if err != nil {
		return Manifest{}, err
	}
	if !info.Mode().IsRegular() || info.Size() > maxManifest {
		return Manifest{}, fmt.Errorf("%s: %w", path, ErrNotOurs)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return Manifest{}, err
	}
	if data, err = io.ReadAll(usertext.NewReader(bytes.NewReader(data))); err != nil {
		return Manifest{}, fmt.Errorf("%s: %w", path, ErrNotOurs)
	}
	return parseManifest(path, data)
}

func parseManifest(path string, data []byte) (Manifest, error) {
	var header manifestHeader
	err := json.Unmarshal(data, &header)
	switch {
	case header.Format != manifestFormat && !resemblesManifest(string(data)):
		return Manifest{}, fmt.Errorf("%s: %w", path, ErrNotOurs)
	case err != nil:
		return Manifest{}, Damaged(path, "%v", err)
	case header.Format != manifestFormat || header.FormatVersion < 1:
		return Manifest{}, Damaged(path, "its format or format_version is wrong")
	case header.FormatVersion > Version:
		return Manifest{}, Newer(path, header.FormatVersion)
	}
	var stored storedManifest
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&stored); err != nil {
		return Manifest{}, Damaged(path, "%v", err)
	}
	if err := checkFiles(stored.Files); err != nil {
		return Manifest{}, Damaged(path, "%v", err)
	}
	var settings bytes.Buffer
	if json.Compact(&settings, stored.Settings) != nil || stored.Files == nil {
		return Manifest{}, Damaged(path, "it lacks settings or files")
	}
	stored.Settings = settings.Bytes()
	return stored.Manifest, nil
}

// resemblesManifest recognises one of ours that was cut short or has a wrong byte.
func resemblesManifest(text string) bool {
	has := func(word string) bool { return strings.Contains(text, `"`+word+`"`) }
	return strings.HasPrefix(manifestOpening, text) || strings.HasPrefix(text, manifestOpening) ||
		has("format_version") && has("program_version") && has("settings") && has("complete")
}

var sha256Text = regexp.MustCompile(`^[0-9a-f]{64}$`)

func checkFiles(files []File) error {
	seen := make(map[string]bool, len(files))
	for _, f := range files {
		problem := ""
		switch {
		case !fs.ValidPath(f.Path) || f.Path == "." || strings.ContainsAny(f.Path, "\\:\x00") || !filepath.IsLocal(f.Path):
			problem = "is not a plain path within the folder"
		case seen[f.Path]:
			problem = "is listed twice"
		case f.Rows < 0 || f.Bytes < 0:
			problem = "has a negative size"
		case !sha256Text.MatchString(f.SHA256):
			problem = "has no valid SHA-256"
		}
		if problem != "" {
			return fmt.Errorf("the file %q %s", usertext.Clip(f.Path), problem)
		}
		seen[f.Path] = true
	}
	return nil
}
