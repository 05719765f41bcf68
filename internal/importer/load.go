package importer

import (
	"cmp"
	"context"
	"errors"
	"os"
	"runtime"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/toolscore/toolscore/internal/catalog"
	"github.com/toolscore/toolscore/internal/endpoint"
	"github.com/toolscore/toolscore/internal/input"
	"github.com/toolscore/toolscore/internal/record"
)

// Result is what became of one file.
type Result struct {
	Path     string
	Outcome  record.Outcome
	Warnings []string
	// Err says what is wrong with the file. Other files are still imported.
	Err error
}

// Load imports every file, and calls report for one at a time. It stops early
// only when the database fails.
func Load(ctx context.Context, into *catalog.Catalog, all []Series, report func(Result)) error {
	var mu sync.Mutex
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(min(2*runtime.GOMAXPROCS(0), 8))
	for _, series := range all {
		group.Go(func() error {
			for _, file := range series.Files {
				result, err := load(ctx, into, series.Name, file)
				if err != nil {
					return err
				}
				mu.Lock()
				report(result)
				mu.Unlock()
			}
			return nil
		})
	}
	return group.Wait()
}

func load(ctx context.Context, into *catalog.Catalog, name string, file File) (Result, error) {
	if err := ctx.Err(); err != nil {
		return Result{}, err
	}
	doc, err := read(file.Path)
	if err != nil {
		return Result{Path: file.Path, Err: err}, nil //nolint:nilerr // a bad file is a result, and stops no other
	}
	result := Result{Path: file.Path, Warnings: doc.Warnings}
	result.Outcome, err = into.Import(ctx, catalog.Import{
		Name: name, RepositoryURL: repositoryURL(doc.Repository), List: doc.List,
		ServerVersion: doc.ServerVersion, At: cmp.Or(file.Date, doc.CapturedAt),
	})
	if errors.Is(err, catalog.ErrOlder) || errors.Is(err, catalog.ErrInvalid) {
		result.Err, err = err, nil
	}
	return result, err
}

func read(path string) (*input.Document, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return input.Read(file)
}

// repositoryURL reads a capture's repository: a URL, or GitHub's owner/name.
// Anything else gives no link.
func repositoryURL(repository string) string {
	if strings.Count(repository, "/") == 1 {
		repository = "https://github.com/" + repository
	}
	u, err := endpoint.Normalize(repository)
	if err != nil {
		return ""
	}
	return u.String()
}
