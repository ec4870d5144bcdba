package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"negative/pipeline"
)

// buildArchives builds the release archives, the wheels and their checksums in dist/: all of them, or only those
// for some targets, such as linux/amd64.
func buildArchives(only []string) {
	check(errors.Join(os.RemoveAll("dist"), os.Mkdir("dist", 0o777)))
	var sums bytes.Buffer
	for _, system := range []string{"linux", "darwin", "windows"} {
		for _, arch := range []string{"amd64", "arm64"} {
			if len(only) > 0 && !slices.Contains(only, system+"/"+arch) {
				continue
			}
			for _, name := range buildFor(system, arch) {
				sum := sha256.Sum256(must(os.ReadFile(filepath.Join("dist", name))))
				fmt.Fprintf(io.MultiWriter(&sums, os.Stdout), "%x  %s\n", sum, name)
			}
		}
	}
	check(os.WriteFile(filepath.Join("dist", "SHA256SUMS"), sums.Bytes(), 0o666))
}

// buildFor builds the archive and the wheel of one system, and returns their names. The archive has one
// folder, with the program and the manual.
func buildFor(system, arch string) []string {
	name := fmt.Sprintf("negative-%s-%s-%s", pipeline.Version, system, arch)
	stage := filepath.Join("dist", "stage")
	defer os.RemoveAll(stage)
	folder := filepath.Join(stage, name)
	check(os.CopyFS(filepath.Join(folder, "docs"), os.DirFS("docs")))
	for _, file := range []string{"README.md", "LICENSE", "CITATION.cff"} {
		copyFile(filepath.Join(folder, file), file)
	}
	cmd := exec.Command("go", "build", "-trimpath", "-ldflags=-s -w", "-o", folder, "./cmd/negative")
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+arch)
	cmd.Stderr = os.Stderr
	check(cmd.Run())

	program := must(filepath.Glob(filepath.Join(folder, "negative*")))[0]
	wheel := timed(python, "-B", "interop/python/build_wheel.py", "dist", system, arch, program).output
	ending, archive := compress(stage, system)
	check(os.WriteFile(filepath.Join("dist", name+ending), archive, 0o666))
	return []string{name + ending, strings.TrimSpace(wheel)}
}

// compress returns the contents of a folder in the format that a system expects.
func compress(stage, system string) (ending string, _ []byte) {
	var archive bytes.Buffer
	if system == "windows" {
		w := zip.NewWriter(&archive)
		check(errors.Join(w.AddFS(os.DirFS(stage)), w.Close()))
		return ".zip", archive.Bytes()
	}
	zipped := gzip.NewWriter(&archive)
	w := tar.NewWriter(zipped)
	check(errors.Join(w.AddFS(os.DirFS(stage)), w.Close(), zipped.Close()))
	return ".tar.gz", archive.Bytes()
}
