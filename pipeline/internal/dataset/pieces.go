package dataset

import (
	"cmp"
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

	"negative/internal/formats"
	"negative/internal/output"
	"negative/internal/pack"
	"negative/internal/solver/layers"
	"negative/internal/solver/values"
	"negative/internal/usertext"
	"negative/pipeline/internal/kinds"
	"negative/pipeline/internal/layout"
)

// layersDir holds a folder of saved layers for each plan.
const layersDir = layout.WorkDir + "/layers"

// Pieces keeps the pieces of one plan's layers as checksummed files. It is a [kinds.Saved].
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
func (d *Dataset) Pieces(plan string, atStake time.Duration) kinds.Saved {
	p := &Pieces{dir: d.Path(layersDir + "/" + plan), tempDir: d.Path(tempDir), syncFrom: time.Now()}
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
	return p.save(piece, func(w *pack.Writer) error { return pack.WriteArrays(w, words) })
}

func (p *Pieces) save(piece layers.Piece, write func(*pack.Writer) error) error {
	if err := output.WriteUnsynced(p.path(piece), p.tempDir, func(f io.Writer) error {
		w := pack.NewWriter(f)
		return cmp.Or(w.Begin(p.section(piece)), write(w), w.Close())
	}); err != nil {
		return fmt.Errorf("writing %s: %w", p.path(piece), err)
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.unsynced = append(p.unsynced, p.path(piece))
	if time.Now().After(p.syncFrom) {
		for _, path := range p.unsynced {
			p.syncing.Go(func() error { return syncFile(path) })
		}
		p.unsynced = nil
	}
	return nil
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
	return p.load(piece, func(saved *pack.Pack) error {
		words, err := pack.OpenArray[uint64](saved, p.section(piece), int64(len(into)))
		if err != nil {
			return err
		}
		return words.Read(into, 0)
	})
}

// load deletes a piece that is unusable, so that it is solved again. Any other error may pass, and is
// no reason to throw the work away.
func (p *Pieces) load(piece layers.Piece, read func(*pack.Pack) error) error {
	saved, err := pack.Open(p.path(piece))
	if err == nil {
		err = cmp.Or(read(saved), saved.Close())
	}
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, formats.ErrDamaged) || errors.Is(err, formats.ErrNewer) {
		_ = os.Remove(p.path(piece))
		return fmt.Errorf("%w: %w", kinds.ErrLost, err)
	}
	return err
}

// Layers returns the store for a solver whose layers are each one piece.
func (p *Pieces) Layers() values.Layers { return wholeLayers{p} }

type wholeLayers struct{ *Pieces }

func (l wholeLayers) Save(squares int, write func(io.Writer) error) error {
	return l.save(layers.Piece{Layer: squares}, func(w *pack.Writer) error { return write(w) })
}

func (l wholeLayers) Load(squares int) (layer []byte, err error) {
	piece := layers.Piece{Layer: squares}
	err = l.load(piece, func(saved *pack.Pack) (err error) {
		layer, err = pack.ReadSection[uint8](saved, l.section(piece), -1)
		return err
	})
	if errors.Is(err, kinds.ErrLost) {
		return nil, nil
	}
	return layer, err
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

// DropSavedLayers deletes the saved layers of every plan.
func (d *Dataset) DropSavedLayers() error { return robustio.RemoveAll(d.Path(layersDir)) }

// SavedLayers words the layers of which some pieces are on the disk.
func (d *Dataset) SavedLayers() []string {
	phrases := []string{}
	work := os.DirFS(d.Path(layersDir))
	dirs, _ := fs.Glob(work, "*/[0-9][0-9]") // the pattern is valid
	for _, dir := range dirs {
		if pieces, _ := fs.ReadDir(work, dir); len(pieces) > 0 {
			phrases = append(phrases, fmt.Sprintf("%s of layer %s", usertext.Plural(len(pieces), "piece"), strings.TrimPrefix(path.Base(dir), "0")))
		}
	}
	return phrases
}
