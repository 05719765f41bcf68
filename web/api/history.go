package api

import (
	"bytes"
	"context"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/toolscore/toolscore/internal/input"
	"github.com/toolscore/toolscore/internal/scorecard"
	"github.com/toolscore/toolscore/scorer/diff"
	"github.com/toolscore/toolscore/web/service"
)

func (a *api) registerHistory() {
	tags := []string{"History"}
	read(a, huma.Operation{
		OperationID: "getHistory", Path: service.ServerRoute + "/history", Tags: tags, Summary: "List a server's scorecards",
		Description: "Newest first, each with its cause and the tools that were added, removed and changed.",
	}, a.getHistory)
	read(a, huma.Operation{
		OperationID: "getChanges", Path: service.ServerRoute + "/changes", Tags: tags, Summary: "Get the changes between two captures",
		Description: "With neither from nor to, it is the latest change. With only to, that capture is compared with nothing.",
	}, a.getChanges)
	register(a, huma.Operation{
		OperationID: "getCapture", Method: http.MethodGet, Path: service.ServerRoute + "/capture", Tags: tags, Summary: "Download a server's tool list",
		Description: "A capture file, as toolscore capture writes and every command reads.",
		Responses: map[string]*huma.Response{"200": {Content: map[string]*huma.MediaType{"application/json": {Schema: &huma.Schema{
			Type: huma.TypeObject, Required: []string{"name", "capturedAt", "tools"},
			Properties: map[string]*huma.Schema{
				"name": {Type: huma.TypeString}, "capturedAt": {Type: huma.TypeString, Format: "date-time"},
				"tools": {Type: huma.TypeArray, Items: &huma.Schema{Type: huma.TypeObject}},
			},
		}}}}},
	}, a.getCapture)
}

// Paging is the input of a list. It is exported for huma, like [ServerPath].
type Paging struct {
	Limit  int    `query:"limit" default:"25" minimum:"1" doc:"The size of a page. More than 100 counts as 100."`
	Cursor string `query:"cursor" doc:"The nextCursor of the page before."`
}

type historyInput struct {
	ServerPath
	Paging
}

type historyPage struct {
	History    []scorecard.Entry `json:"history"`
	NextCursor *string           `json:"nextCursor"`
}

func (a *api) getHistory(ctx context.Context, in *historyInput) (historyPage, error) {
	server, err := a.Server(ctx, in.server())
	if err != nil {
		return historyPage{}, err
	}
	page, err := a.Lookup.History(ctx, server, in.Cursor, min(in.Limit, 100))
	return historyPage{page.Entries, orNull(page.NextCursor)}, err
}

type changesInput struct {
	ServerPath
	From int64 `query:"from" minimum:"1" doc:"A captureId from the history."`
	To   int64 `query:"to" minimum:"1" doc:"A captureId from the history. By default, the current one."`
}

type captureChanges struct {
	From     *captureRef `json:"from"`
	To       captureRef  `json:"to"`
	Breaking bool        `json:"breaking" doc:"A call that used to work may now fail."`
	Risky    bool        `json:"risky" doc:"Someone who approved the old list should look again."`
	*diff.Diff
}

type captureRef struct {
	CaptureID int64     `json:"captureId"`
	At        time.Time `json:"at"`
	Judge     string    `json:"judge,omitempty" doc:"Absent for a capture that was never scored."`
}

func (a *api) getChanges(ctx context.Context, in *changesInput) (*captureChanges, error) {
	server, card, err := a.scored(ctx, in.server())
	if err != nil {
		return nil, err
	}
	from, to := &in.From, in.To
	if in.From == 0 {
		from = nil
	}
	if to == 0 {
		to = card.CaptureID
	}
	if in.From == 0 && in.To == 0 {
		// A change of judge makes a scorecard of the same capture.
		recent, err := a.Lookup.History(ctx, server, "", 25)
		if err != nil {
			return nil, err
		}
		for _, entry := range recent.Entries {
			if from = entry.PreviousCaptureID; from == nil || *from != to {
				break
			}
		}
	}
	c, err := a.Lookup.Compare(ctx, server, from, to)
	if err != nil {
		return nil, err
	}
	ref := func(card *scorecard.Card) captureRef {
		return captureRef{card.CaptureID, card.Capture.At.UTC(), card.Judge}
	}
	changes := &captureChanges{To: ref(c.To), Breaking: c.Diff.Breaking(), Diff: c.Diff}
	if c.From != nil {
		changes.From, changes.Risky = new(ref(c.From)), c.Diff.Risky()
	}
	return changes, nil
}

type captureInput struct {
	ServerPath
	ID int64 `query:"id" minimum:"1" doc:"A captureId from the history. By default, the latest."`
}

type captureOutput struct {
	ContentType string `header:"Content-Type" hidden:"true"`
	Body        []byte
}

func (a *api) getCapture(ctx context.Context, in *captureInput) (*captureOutput, error) {
	server, err := a.Server(ctx, in.server())
	if err != nil {
		return nil, err
	}
	source, id := server.Source, in.ID
	if id == 0 && source.CaptureID == nil {
		return nil, service.Errorf(http.StatusNotFound, "%s has no tool list yet; its status is %s", server.Listing.Name, source.Status)
	} else if id == 0 {
		id = *source.CaptureID
	}
	card, err := a.Lookup.AtCapture(ctx, server, id)
	if err != nil {
		return nil, err
	}
	list := *card.Capture.List
	list.Name = server.Listing.Name
	doc := input.Document{List: &list, CapturedAt: card.Capture.At, ServerVersion: card.Capture.ServerVersion, Repository: server.Listing.RepositoryURL}
	if source.URL != nil && card.Capture.SourceID == source.ID {
		doc.URL, doc.Transport, doc.Protocol = *source.URL, source.Transport, source.Protocol
	}
	var file bytes.Buffer
	err = doc.WriteCapture(&file)
	return &captureOutput{"application/json", file.Bytes()}, err
}
