package proof

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"
)

const (
	checkTimeout = 10 * time.Second
	maxFileSize  = 64 << 10
	maxRedirects = 5
)

// Resolver is the part of [net.Resolver] that finds TXT records.
type Resolver interface {
	LookupTXT(ctx context.Context, name string) ([]string, error)
}

// Checker looks for challenges.
type Checker struct {
	// Transport must be the guarded one: strangers choose these addresses.
	Transport http.RoundTripper
	Resolver  Resolver
}

// Miss says why the challenge was not found in one place. It never quotes what
// was there, so a check cannot be used to read other people's pages.
type Miss struct {
	Place
	Reason string
}

// NotFoundError lists every place that was tried.
type NotFoundError struct{ Misses []Miss }

func (e *NotFoundError) Error() string {
	reasons := make([]string, len(e.Misses))
	for i, miss := range e.Misses {
		reasons[i] = miss.Location + ": " + miss.Reason
	}
	return "the proof was not found (" + strings.Join(reasons, "; ") + ")"
}

// Find tries all places at once, and returns one that holds the challenge, or
// a [*NotFoundError].
func (c Checker) Find(ctx context.Context, places []Place, challenge string) (Place, error) {
	ctx, cancel := context.WithTimeout(ctx, checkTimeout)
	defer cancel()
	errs := make([]error, len(places))
	var looking sync.WaitGroup
	for i, place := range places {
		looking.Go(func() {
			if errs[i] = c.look(ctx, place, challenge); errs[i] == nil {
				cancel()
			}
		})
	}
	looking.Wait()

	notFound := &NotFoundError{}
	for i, err := range errs {
		if err == nil {
			return places[i], nil
		}
		notFound.Misses = append(notFound.Misses, Miss{places[i], err.Error()})
	}
	return Place{}, notFound
}

func (c Checker) look(ctx context.Context, place Place, challenge string) error {
	if place.Method == DNS {
		return c.inDNS(ctx, place.Location, challenge)
	}
	err := errors.New("there is nowhere to look")
	for _, file := range place.files {
		if err = c.inFile(ctx, file, challenge); err == nil || errors.Is(err, errOtherContent) {
			break
		}
	}
	return err
}

func (c Checker) inDNS(ctx context.Context, name, challenge string) error {
	// The final dot keeps the resolver from trying this machine's search domains.
	records, err := c.Resolver.LookupTXT(ctx, name+".")
	if failure, ok := errors.AsType[*net.DNSError](err); ok && failure.IsNotFound {
		return errors.New("there is no TXT record (a new one can take an hour to show)")
	}
	if err != nil {
		// The error names our resolver's address.
		return errors.New("the DNS lookup failed")
	}
	if !holds(records, challenge) {
		return errors.New("no TXT record holds this claim's line")
	}
	return nil
}

var errOtherContent = errors.New("the file does not hold this claim's line")

func (c Checker) inFile(ctx context.Context, address, challenge string) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return err
	}
	request.Header.Set("Cache-Control", "no-cache")
	response, err := (&http.Client{Transport: c.Transport, CheckRedirect: sameSite}).Do(request)
	if err != nil {
		return describe(cmp.Or(errors.Unwrap(err), err))
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("the answer was HTTP %d", response.StatusCode)
	}
	content, err := io.ReadAll(io.LimitReader(response.Body, maxFileSize))
	if err != nil {
		return describe(err)
	}
	// Windows PowerShell writes UTF-16, in which our line is ASCII between NULs.
	text := strings.NewReplacer("\x00", "", "\xff\xfe", "", "\xfe\xff", "", "\ufeff", "", "\r", "\n").Replace(string(content))
	if !holds(strings.Split(text, "\n"), challenge) {
		return errOtherContent
	}
	return nil
}

// holds wants a whole line, so that a page which quotes a visitor proves nothing.
func holds(lines []string, challenge string) bool {
	return slices.ContainsFunc(lines, func(line string) bool { return strings.Trim(line, " \t\"'") == challenge })
}

type redirectError struct{ error }

// sameSite follows a redirect within an origin, or up to its HTTPS twin. Any
// other would let the owner of its target claim this server.
func sameSite(next *http.Request, via []*http.Request) error {
	from, to := via[len(via)-1].URL, next.URL
	upgrade := to.Scheme == "https" && to.Port() == ""
	switch {
	case len(via) > maxRedirects:
		return redirectError{errors.New("it redirects too many times")}
	case !strings.EqualFold(to.Hostname(), from.Hostname()), !upgrade && (to.Scheme != from.Scheme || to.Port() != from.Port()):
		return redirectError{errors.New("it redirects to another site, which proves nothing about this one")}
	}
	return nil
}
