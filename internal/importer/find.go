// Package importer loads saved tool lists into the registry.
package importer

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/toolscore/toolscore/internal/catalog"
)

// Series is the files of one server, oldest first.
type Series struct {
	// Name is the listing that they go under.
	Name  string
	Files []File
}

// File is one saved tool list.
type File struct {
	Path string
	// Date comes from the file's name, and is zero if that is not a date.
	Date time.Time
}

// Find gathers the captures in paths, which are files and folders. A file named
// for a date, as in github/2026-08-20.json, is a step in the history of the
// server that its folder names. Any other file is a server of its own name.
func Find(paths []string) ([]Series, error) {
	byName := map[string][]File{}
	for _, root := range paths {
		files, err := capturesUnder(root)
		if err != nil {
			return nil, err
		}
		for _, path := range files {
			file, base := identify(filepath.Clean(path))
			name := catalog.ImportedName(base)
			byName[name] = append(byName[name], file)
		}
	}
	var all []Series
	now := time.Now()
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		files := byName[name]
		// An undated file is imported as of now, so it comes last.
		slices.SortFunc(files, func(a, b File) int {
			return cmp.Or(cmp.Or(a.Date, now).Compare(cmp.Or(b.Date, now)), cmp.Compare(a.Path, b.Path))
		})
		files = slices.Compact(files)
		for i := 1; i < len(files); i++ {
			if files[i].Date.Equal(files[i-1].Date) {
				return nil, fmt.Errorf("%s and %s would both be %s: rename one, or import them one after the other as two versions",
					files[i-1].Path, files[i].Path, name)
			}
		}
		all = append(all, Series{Name: name, Files: files})
	}
	return all, nil
}

func capturesUnder(root string) ([]string, error) {
	info, err := os.Stat(root)
	if err != nil {
		return nil, err
	}
	if !info.IsDir() {
		return []string{root}, nil
	}
	var files []string
	// The separator makes the walk enter a root that is a link.
	err = filepath.WalkDir(root+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case strings.HasPrefix(entry.Name(), ".") && filepath.Clean(path) != filepath.Clean(root):
			if entry.IsDir() {
				return fs.SkipDir
			}
		case !entry.IsDir() && slices.Contains([]string{".json", ".jsonl", ".yaml", ".yml"}, strings.ToLower(filepath.Ext(path))):
			files = append(files, path)
		}
		return nil
	})
	if err == nil && len(files) == 0 {
		err = fmt.Errorf("%s has no .json, .jsonl or .yaml files", root)
	}
	return files, err
}

// identify returns a file and the name of its server.
func identify(path string) (file File, base string) {
	base = strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	for _, layout := range []string{time.DateOnly, "20060102", time.RFC3339, "2006-01-02T150405Z", "2006-01-02T15-04-05Z"} {
		if date, err := time.Parse(layout, base); err == nil {
			absolute, _ := filepath.Abs(path)
			return File{Path: path, Date: date}, filepath.Base(filepath.Dir(absolute))
		}
	}
	return File{Path: path}, base
}
