// Command dist builds the release archives and their checksums in dist/. Run it from the module's root.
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
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"

	"negative/pipeline"
)

func main() {
	if err := buildAll(); err != nil {
		log.Fatal(err)
	}
}

func buildAll() error {
	if err := errors.Join(os.RemoveAll("dist"), os.Mkdir("dist", 0o777)); err != nil {
		return err
	}
	var sums bytes.Buffer
	for _, system := range []string{"linux", "darwin", "windows"} {
		for _, arch := range []string{"amd64", "arm64"} {
			name, archive, err := build(system, arch)
			if err == nil {
				err = os.WriteFile(filepath.Join("dist", name), archive, 0o666)
			}
			if err != nil {
				return fmt.Errorf("%s/%s: %w", system, arch, err)
			}
			fmt.Fprintf(io.MultiWriter(&sums, os.Stdout), "%x  %s\n", sha256.Sum256(archive), name)
		}
	}
	return os.WriteFile(filepath.Join("dist", "SHA256SUMS"), sums.Bytes(), 0o666)
}

// build returns an archive of one folder, with the program for one system and the manual.
func build(system, arch string) (name string, archive []byte, err error) {
	stage, err := os.MkdirTemp("", "negative-dist-")
	if err != nil {
		return "", nil, err
	}
	defer os.RemoveAll(stage)
	name = fmt.Sprintf("negative-%s-%s-%s", pipeline.Version, system, arch)
	folder := filepath.Join(stage, name)
	if err := os.CopyFS(filepath.Join(folder, "docs"), os.DirFS("docs")); err != nil {
		return "", nil, err
	}
	for _, file := range []string{"README.md", "LICENSE", "CITATION.cff"} {
		data, err := os.ReadFile(file)
		if err = errors.Join(err, os.WriteFile(filepath.Join(folder, file), data, 0o666)); err != nil {
			return "", nil, err
		}
	}
	cmd := exec.Command("go", "build", "-trimpath", "-ldflags=-s -w", "-o", folder, "./cmd/negative")
	cmd.Env, cmd.Stderr = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+arch), os.Stderr
	if err := cmd.Run(); err != nil {
		return "", nil, err
	}
	return pack(name, system, os.DirFS(stage))
}

func pack(name, system string, files fs.FS) (string, []byte, error) {
	var archive bytes.Buffer
	if system == "windows" {
		w := zip.NewWriter(&archive)
		err := errors.Join(w.AddFS(files), w.Close())
		return name + ".zip", archive.Bytes(), err
	}
	zipped := gzip.NewWriter(&archive)
	w := tar.NewWriter(zipped)
	err := errors.Join(w.AddFS(files), w.Close(), zipped.Close())
	return name + ".tar.gz", archive.Bytes(), err
}
