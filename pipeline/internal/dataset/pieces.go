package dataset

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/rogpeppe/go-internal/robustio"
	"golang.org/x/sync/errgroup"

	"negative/formats"
	"negative/internal/usertext"
	"negative/pipeline/internal/layout"
	"negative/pipeline/internal/packs"
	"negative/pipeline/internal/wholefile"
	"negative/retro/layers"
)

// LayersDir holds a folder of saved layers for each plan.
const LayersDir = layout.WorkDir + "/layers"

// ErrBadPiece matches the error for a saved piece that is missing or damaged.
var ErrBadPiece = errors.New("a saved piece is damaged")

// Pieces keeps the pieces of one plan's layers as checksummed files. It is a [layers.Store].
//
// Most spilled pieces are deleted seconds after they are written, and waiting for the disk would
// cost more than solving them. So pieces are synced only once there is more work at stake than a
// power cut may lose, and from then on no layer is dropped before those above it are on the disk.
type Pieces struct {
	dir, tempDir string
	syncFrom     time.Time

	mu       sync.Mutex
	unsynced []string
	syncing  errgroup.Group
}

// Pieces returns the store of a plan. Work that took less than atStake is not synced.
func (d *Dataset) Pieces(plan string, atStake time.Duration) *Pieces {
	p := &Pieces{dir: d.Path(LayersDir + "/" + plan), tempDir: d.Path(tempDir), syncFrom: time.Now()}
	if _, err := os.Stat(p.dir); err != nil {
		p.syncFrom = p.syncFrom.Add(atStake)
	}
	p.syncing.SetLimit(8)
	return p
}

func (p *Pieces) layerDir(layer int) string { return filepath.Join(p.dir, fmt.Sprintf("%02d", layer)) }

func (p *Pieces) path(piece layers.Piece) string {
	return filepath.Join(p.layerDir(piece.Layer), fmt.Sprintf("%05d.piece", piece.Index))
}

// section names a piece's words after the piece, so that one file cannot pass for another.
func (p *Pieces) section(piece layers.Piece) string {
	return fmt.Sprint(filepath.Base(p.dir), piece)
}

// Has reports whether a piece is saved.
func (p *Pieces) Has(piece layers.Piece) bool {
	_, err := os.Stat(p.path(piece))
	return err == nil
}

// Save writes a piece.
func (p *Pieces) Save(piece layers.Piece, words []uint64) error {
	if err := p.write(p.path(piece), func(w io.Writer) error {
		pack := packs.NewWriter(w)
		return errors.Join(packs.WriteSection(pack, p.section(piece), words), pack.Close())
	}); err != nil {
		return fmt.Errorf("writing %s: %w", p.path(piece), err)
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.unsynced = append(p.unsynced, p.path(piece)); time.Now().After(p.syncFrom) {
		for _, path := range p.unsynced {
			p.syncing.Go(func() error { return syncFile(path) })
		}
		p.unsynced = nil
	}
	return nil
}

func (p *Pieces) write(path string, write func(io.Writer) error) error {
	if err := errors.Join(os.MkdirAll(p.tempDir, 0o777), os.MkdirAll(filepath.Dir(path), 0o777)); err != nil {
		return err
	}
	f, err := os.Create(filepath.Join(p.tempDir, rand.Text()+wholefile.TempSuffix))
	if err != nil {
		return err
	}
	defer os.Remove(f.Name())
	if err := errors.Join(write(f), f.Close()); err != nil {
		return err
	}
	return wholefile.Rename(f.Name(), path)
}

func syncFile(path string) error {
	f, err := os.OpenFile(path, os.O_WRONLY, 0)
	if os.IsNotExist(err) {
		return nil // its layer was dropped
	} else if err != nil {
		return err
	}
	return errors.Join(f.Sync(), f.Close())
}

// Load reads a piece.
func (p *Pieces) Load(piece layers.Piece, into []uint64) error {
	err := func() error {
		pack, err := packs.Open(p.path(piece))
		if err != nil {
			return err
		}
		defer pack.Close()
		words, err := packs.OpenArray[uint64](pack, p.section(piece), int64(len(into)))
		if err != nil {
			return err
		}
		return words.Read(into, 0)
	}()
	if IsLost(err) {
		_ = os.Remove(p.path(piece)) // so that it is solved again
		return fmt.Errorf("%w: %w", ErrBadPiece, err)
	}
	return err
}

// IsLost reports whether an error in reading saved work means that the work is gone or unusable.
// Any other may pass, and is no reason to throw the work away.
func IsLost(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, formats.ErrDamaged) || errors.Is(err, formats.ErrNewer)
}

// Flush waits for the pieces that are being synced.
func (p *Pieces) Flush() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.syncing.Wait()
}

// Drop deletes a layer.
func (p *Pieces) Drop(layer int) error {
	if _, err := os.Stat(p.layerDir(layer)); err != nil {
		return nil
	}
	if err := p.Flush(); err != nil {
		return err
	}
	return robustio.RemoveAll(p.layerDir(layer))
}

// Clear deletes every layer.
func (p *Pieces) Clear() error { return errors.Join(p.Flush(), robustio.RemoveAll(p.dir)) }

// SavedLayers words the layers of which some pieces are on the disk.
func (d *Dataset) SavedLayers() []string {
	phrases := []string{}
	work := os.DirFS(d.Path(LayersDir))
	dirs, _ := fs.Glob(work, "*/[0-9][0-9]") // the pattern is valid
	for _, dir := range dirs {
		if pieces, _ := fs.ReadDir(work, dir); len(pieces) > 0 {
			phrases = append(phrases, fmt.Sprintf("%s of layer %s", usertext.Plural(len(pieces), "piece"), strings.TrimPrefix(path.Base(dir), "0")))
		}
	}
	return phrases
}
