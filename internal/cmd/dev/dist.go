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

	"negative/pipeline"
)

// buildArchives builds the release archives and their checksums in dist/: all of them, or only those
// for some targets, such as linux/amd64.
func buildArchives(only []string) {
	check(errors.Join(os.RemoveAll("dist"), os.Mkdir("dist", 0o777)))
	var sums bytes.Buffer
	for _, system := range []string{"linux", "darwin", "windows"} {
		for _, arch := range []string{"amd64", "arm64"} {
			if len(only) > 0 && !slices.Contains(only, system+"/"+arch) {
				continue
			}
			name, archive := buildArchive(system, arch)
			check(os.WriteFile(filepath.Join("dist", name), archive, 0o666))
			fmt.Fprintf(io.MultiWriter(&sums, os.Stdout), "%x  %s\n", sha256.Sum256(archive), name)
		}
	}
	check(os.WriteFile(filepath.Join("dist", "SHA256SUMS"), sums.Bytes(), 0o666))
}

// buildArchive returns an archive of one folder, with the program for one system and the manual.
func buildArchive(system, arch string) (name string, _ []byte) {
	name = fmt.Sprintf("negative-%s-%s-%s", pipeline.Version, system, arch)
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

	var archive bytes.Buffer
	if system == "windows" {
		w := zip.NewWriter(&archive)
		check(errors.Join(w.AddFS(os.DirFS(stage)), w.Close()))
		return name + ".zip", archive.Bytes()
	}
	zipped := gzip.NewWriter(&archive)
	w := tar.NewWriter(zipped)
	check(errors.Join(w.AddFS(os.DirFS(stage)), w.Close(), zipped.Close()))
	return name + ".tar.gz", archive.Bytes()
}
