// Package backup saves a registry to one file and restores it.
//
// The file is a zip archive: manifest.json, and each table in the text format
// of PostgreSQL's COPY. It needs no pg_dump, which the downloaded PostgreSQL may
// lack and which refuses a newer server, and it loads into any major version.
package backup

import (
	"archive/zip"
	"compress/flate"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/toolscore/toolscore/db"
	"github.com/toolscore/toolscore/internal/version"
)

const (
	format       = 1
	manifestFile = "manifest.json"
)

// Manifest describes a backup.
type Manifest struct {
	Format    int       `json:"format"`
	Toolscore string    `json:"toolscore"`
	At        time.Time `json:"at"`
	db.Layout
}

// Rows returns how many rows the backup has of a table.
func (m *Manifest) Rows(table string) int {
	for _, t := range m.Tables {
		if t.Name == table {
			return int(t.Rows)
		}
	}
	return 0
}

func tableFile(table string) string { return "tables/" + table + ".tsv" }

// Write saves database to w.
func Write(ctx context.Context, database *db.DB, w io.Writer) (*Manifest, error) {
	manifest := &Manifest{Format: format, Toolscore: version.String(), At: time.Now().UTC().Truncate(time.Second)}
	archive := zip.NewWriter(w)
	archive.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) { return flate.NewWriter(w, flate.BestSpeed) })
	create := func(name string) (io.Writer, error) {
		return archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: manifest.At})
	}

	layout, err := database.Dump(ctx, func(table string) (io.Writer, error) { return create(tableFile(table)) })
	if err != nil {
		return nil, err
	}
	manifest.Layout = *layout
	file, err := create(manifestFile)
	if err != nil {
		return nil, err
	}
	if err := json.NewEncoder(file).Encode(manifest); err != nil {
		return nil, err
	}
	return manifest, archive.Close()
}

// Backup is a file that is ready to restore.
type Backup struct {
	Manifest
	archive *zip.Reader
}

// Open reads all of a backup, so that damage shows before anything is written.
func Open(file io.ReaderAt, size int64) (*Backup, error) {
	archive, err := zip.NewReader(file, size)
	if err != nil {
		return nil, errors.New("this is not a toolscore backup, or it has been cut short")
	}
	b := &Backup{archive: archive}
	err = b.read(manifestFile, func(r io.Reader) error { return json.NewDecoder(io.LimitReader(r, 1<<20)).Decode(&b.Manifest) })
	switch {
	case err != nil || b.Format == 0:
		return nil, fmt.Errorf("this is not a toolscore backup: it has no usable %s", manifestFile)
	case b.Format != format:
		return nil, fmt.Errorf("this backup is from a later release, %s: restore it with that one", b.Toolscore)
	}
	for _, table := range b.Tables {
		// Reading to the end checks the file's checksum.
		err := b.read(tableFile(table.Name), func(r io.Reader) error {
			_, err := io.Copy(io.Discard, r)
			return err
		})
		if err != nil {
			return nil, fmt.Errorf("this backup is damaged: table %s: %w", table.Name, err)
		}
	}
	return b, nil
}

func (b *Backup) read(name string, use func(io.Reader) error) error {
	file, err := b.archive.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	return use(file)
}

// Restore loads the backup into an empty database, and migrates that.
func (b *Backup) Restore(ctx context.Context, database *db.DB) error {
	return database.Load(ctx, &b.Layout, func(table string) (io.ReadCloser, error) { return b.archive.Open(tableFile(table)) })
}
