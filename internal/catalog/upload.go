package catalog

import (
	"context"
	"errors"
	"regexp"
	"strings"
	"time"

	"github.com/toolscore/toolscore/db"
	"github.com/toolscore/toolscore/internal/input"
	"github.com/toolscore/toolscore/internal/plain"
	"github.com/toolscore/toolscore/internal/record"
	"github.com/toolscore/toolscore/internal/scorecard"
	"github.com/toolscore/toolscore/internal/status"
)

const uploadedDetail = "These tools were sent with toolscore publish. The registry has not read them from a running server."

// uploadName has one case, so that no name passes for another.
var uploadName = regexp.MustCompile(`^uploads/[a-z0-9]([a-z0-9._-]{0,98}[a-z0-9])?$`)

// Upload is what became of a tool list that was sent to us.
type Upload struct {
	Outcome record.Outcome
	// Token is set when the upload made the listing. It is not shown again.
	Token Token
	// Verified is false for an upload that stays out of the rankings.
	Verified bool
}

// Publish makes the tool list that read returns the named server's current one.
// token is its owner's. A new name under uploads/ needs none, or a submitter's.
func (c *Catalog) Publish(ctx context.Context, name string, token Token, read func() (*input.Document, error)) (*Upload, error) {
	// A refusal comes before the work of reading, and is checked again under the lock.
	listing, err := findListing(ctx, c.DB.Queries, name)
	isNew := errors.Is(err, ErrNotFound) && strings.HasPrefix(name, namespaceUploads)
	if isNew {
		err = c.admitUpload(ctx, name, token)
	} else if err == nil {
		_, err = authorize(ctx, c.DB.Queries, listing, token)
	}
	if err != nil {
		return nil, err
	}
	doc, err := read()
	if err != nil {
		return nil, err
	}
	capture := scorecard.NewCapture(doc.List, time.Time{}, clip(doc.ServerVersion, MaxTitle))

	upload := &Upload{}
	err = c.inTx(ctx, func(tx *db.Tx) error {
		owner := token
		if isNew {
			if upload.Token, err = createUpload(ctx, tx, name, doc); err != nil {
				return err
			}
			owner = upload.Token
		}
		e, err := c.lock(ctx, tx, name)
		if err != nil {
			return err
		}
		upload.Verified = e.Verified
		upload.Outcome, err = c.record(ctx, e, owner, doc, capture)
		return err
	})
	if err != nil {
		return nil, err
	}
	return upload, nil
}

func (c *Catalog) admitUpload(ctx context.Context, name string, token Token) error {
	if !uploadName.MatchString(name) {
		return refuse(ErrInvalid, "a name under uploads/ has up to 100 small letters, digits, dots, dashes and underscores, and starts and ends with a letter or digit")
	}
	_, err := c.admit(ctx, c.DB.Queries, token)
	if token != "" && errors.Is(err, ErrBadToken) {
		// Most likely an owner's token with a mistyped name.
		return refuse(ErrBadToken, "there is no server named %s, and this is not a token for adding servers: check the name, or publish a new one without the token", name)
	}
	return err
}

func createUpload(ctx context.Context, tx *db.Tx, name string, doc *input.Document) (Token, error) {
	source, err := tx.CreateSource(ctx, status.Uploaded, uploadedDetail)
	if err != nil {
		return "", err
	}
	repository, _ := cleanLink(input.PublicURL(doc.Repository))
	listing, err := tx.CreateListing(ctx, db.CreateListingParams{Name: name, Origin: db.OriginUpload, SourceID: source.ID, RepositoryURL: repository})
	if errors.Is(err, db.ErrNotFound) {
		return "", refuse(ErrBadToken, "%s has just been taken", name)
	}
	if err != nil {
		return "", err
	}
	return (&edit{Listing: listing, tx: tx}).setOwner(ctx, ByUpload)
}

func checkUploadable(listing db.Listing, source db.Source) error {
	switch {
	case !listing.State.Public():
		return refuse(ErrConflict, "%s is delisted: list it again before you publish", listing.Name)
	case source.URL != nil && source.Status == status.Pending:
		return refuse(ErrConflict, "%s has not been checked yet: try again in a minute", listing.Name)
	case source.URL != nil && source.Status == status.OK:
		return refuse(ErrConflict, "the registry reads %s from its endpoint, so it takes no uploads: ask for a recheck instead", listing.Name)
	}
	return nil
}

func (c *Catalog) record(ctx context.Context, e *edit, token Token, doc *input.Document, capture *scorecard.Capture) (record.Outcome, error) {
	owner, err := authorize(ctx, e.tx.Queries, e.Listing, token)
	if err != nil {
		return 0, err
	}
	if err := checkUploadable(e.Listing, e.source); err != nil {
		return 0, err
	}
	if err := e.prepareForUpload(ctx, doc); err != nil {
		return 0, err
	}
	size := int64(len(doc.Instructions))
	for _, tool := range doc.Tools {
		// Each tool also costs a judgement and a search row, however short it is.
		size += int64(len(tool.Raw)) + 2<<10
	}
	// The time is ours: history is in the order in which things became known.
	capture.At = time.Now()
	outcome, err := c.Recorder.Capture(ctx, e.tx, e.SourceID, capture)
	if err != nil || outcome == record.Unchanged || owner.Method == string(ByOperator) {
		return outcome, err
	}
	if err := c.checkUploadQuotas(ctx, e.tx.Queries, e.ID, size); err != nil {
		return 0, err
	}
	return outcome, e.tx.RecordUpload(ctx, db.RecordUploadParams{CaptureID: capture.ID, ListingID: e.ID, Bytes: size})
}

// prepareForUpload first moves a listing off a crawled source, which other
// listings may share, and which holds only what we have read ourselves.
func (e *edit) prepareForUpload(ctx context.Context, doc *input.Document) error {
	if url := e.source.URL; url != nil {
		const why = "Its owner now publishes its tools, because the registry cannot read them from its endpoint."
		if err := errors.Join(e.tx.ParkEndpoint(ctx, e.ID, *url), e.moveTo(ctx, "", why), e.save(ctx)); err != nil {
			return err
		}
	}
	return errors.Join(
		e.tx.SetSourceStatus(ctx, db.SetSourceStatusParams{ID: e.SourceID, Status: status.Uploaded, StatusDetail: uploadedDetail}),
		e.tx.SetSourceFacts(ctx, db.SetSourceFactsParams{
			ID: e.SourceID, Answered: true, Notes: []db.Note{},
			Transport: clip(doc.Transport, MaxTitle), Protocol: clip(doc.Protocol, MaxTitle),
			ServerTitle: clip(doc.Name, MaxTitle), ServerVersion: clip(doc.ServerVersion, MaxTitle),
		}),
	)
}

// unpark goes back from uploads to checking the endpoint.
func (e *edit) unpark(ctx context.Context) error {
	endpoint, parked, err := endpointOf(ctx, e.tx.Queries, e.Listing, e.source)
	switch {
	case err != nil:
		return err
	case endpoint == "":
		return refuse(ErrConflict, "%s has no endpoint to check", e.Name)
	case !parked:
		return nil
	}
	return errors.Join(e.tx.UnparkEndpoint(ctx, e.ID), e.moveTo(ctx, endpoint, "Its tools are read from its endpoint again."))
}

func clip(text string, limit int) string { return plain.Cut(plain.Line(text), limit) }
