package api

import (
	"cmp"
	"context"
	"net/http"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/toolscore/toolscore/db"
	"github.com/toolscore/toolscore/internal/catalog"
	"github.com/toolscore/toolscore/internal/link"
	"github.com/toolscore/toolscore/internal/lookup"
	"github.com/toolscore/toolscore/internal/scorecard"
	"github.com/toolscore/toolscore/internal/status"
	"github.com/toolscore/toolscore/internal/volatile"
	"github.com/toolscore/toolscore/scorer"
	"github.com/toolscore/toolscore/web/service"
)

func (a *api) registerServers() {
	tags := []string{"Servers"}
	register(a, huma.Operation{
		OperationID: "addServer", Method: http.MethodPost, Path: "/servers", Tags: tags, DefaultStatus: http.StatusCreated,
		Summary: "Add a server", Security: append(bearer(), map[string][]string{}),
		Description: "The whole URL becomes public, and the first check starts at once. A token is needed only where the operator says so.",
		Responses: map[string]*huma.Response{"200": {
			Description: "The URL is already listed", Content: map[string]*huma.MediaType{"application/json": {Schema: schemaOf[serverDetail](a)}},
		}},
	}, a.addServer)
	read(a, huma.Operation{
		OperationID: "getServer", Path: service.ServerRoute, Tags: tags, Summary: "Get a server's scorecard",
		Description: "A failed check changes the status and leaves the last scorecard in place.",
	}, a.getServer)
	register(a, huma.Operation{
		OperationID: "recheckServer", Method: http.MethodPost, Path: service.ServerRoute + "/recheck", Tags: tags, DefaultStatus: http.StatusAccepted,
		Summary: "Check a server now", Description: "Read the server until checking is false to see the result.",
	}, a.recheckServer)
	read(a, huma.Operation{
		OperationID: "getTool", Path: service.ToolRoute, Tags: tags, Summary: "Get a tool",
		Description: "One tool with its definition, findings and past. A removed tool answers as it last was.",
	}, a.getTool)
	read(a, huma.Operation{
		OperationID: "getFindings", Path: service.ServerRoute + "/findings", Tags: tags, Summary: "Get a server's lint findings",
		Description: "The lint report of the current scorecard, with readiness for each directory.",
	}, a.getFindings)
	read(a, huma.Operation{OperationID: "getUptime", Path: service.ServerRoute + "/uptime", Tags: tags, Summary: "Get a server's uptime"}, a.getUptime)
	read(a, huma.Operation{OperationID: "compareServers", Path: "/compare", Tags: tags, Summary: "Compare two to four servers"}, a.compareServers)
}

type serverDetail struct {
	Name          string  `json:"name"`
	Title         string  `json:"title"`
	Description   string  `json:"description"`
	URL           *string `json:"url" doc:"The endpoint, if the registry checks one."`
	WebsiteURL    string  `json:"websiteUrl,omitempty"`
	RepositoryURL string  `json:"repositoryUrl,omitempty"`
	Verified      bool    `json:"verified" doc:"True when someone has proved that they own it."`
	Unverified    bool    `json:"unverified" doc:"True for an upload that no one has proved to be theirs."`
	Deprecated    bool    `json:"deprecated"`
	Links         links   `json:"links"`

	Status        status.Status   `json:"status"`
	StatusDetail  string          `json:"statusDetail" doc:"The status in a sentence."`
	StatusSince   time.Time       `json:"statusSince"`
	CheckedAt     *time.Time      `json:"checkedAt"`
	Checking      bool            `json:"checking" doc:"True while a check is queued or running."`
	Scoring       bool            `json:"scoring" doc:"True while the latest tool list waits for the judge."`
	Transport     string          `json:"transport,omitempty"`
	Protocol      string          `json:"protocol,omitempty"`
	ServerVersion string          `json:"serverVersion,omitempty"`
	Notes         []db.Note       `json:"notes,omitempty" doc:"Odd things that the last check worked around."`
	Volatile      []volatile.Part `json:"volatile,omitempty" doc:"Parts that change all the time, and make no history."`

	ScoredAt    *time.Time          `json:"scoredAt"`
	Judge       string              `json:"judge,omitempty"`
	CaptureID   int64               `json:"captureId,omitempty"`
	ServerScore *scorer.ServerScore `json:"serverScore" doc:"Null until there is one."`
	NextTier    *scorer.TierPath    `json:"nextTier,omitempty" doc:"The fewest fixes that would reach the next tier."`
	Percentile  *int                `json:"percentile" doc:"The percentage of the other ranked servers here that score lower."`
	Tokens      int                 `json:"tokens" doc:"About how much of a model's context the definitions take."`
	Tools       []scoredTool        `json:"tools"`
	Unscored    []string            `json:"unscored,omitempty" doc:"The tools that still wait for the judge."`
}

type links struct {
	Page  string `json:"page"`
	Badge string `json:"badge"`
	Feed  string `json:"feed,omitempty"`
}

type scoredTool struct {
	Address string `json:"address" doc:"The tool's segment in a URL, before percent-encoding."`
	*scorer.ToolReport
}

func (a *api) getServer(ctx context.Context, in *ServerPath) (*serverDetail, error) {
	return a.serverDetail(ctx, in.server())
}

func (a *api) serverDetail(ctx context.Context, name string) (*serverDetail, error) {
	server, card, err := a.Scorecard(ctx, name)
	if err != nil {
		return nil, err
	}
	l, source := server.Listing, server.Source
	d := &serverDetail{
		Name: l.Name, Title: cmp.Or(l.Title, source.ServerTitle), Description: l.Description, URL: source.URL,
		WebsiteURL: l.WebsiteURL, RepositoryURL: l.RepositoryURL,
		Verified: l.Verified, Unverified: !l.Ranked(), Deprecated: l.State == db.StateDeprecated,
		Links:  links{a.BaseURL + link.Server(l.Name), a.BaseURL + link.Badge(l.Name), a.BaseURL + link.Feed(l.Name)},
		Status: source.Status, StatusDetail: source.StatusDetail, StatusSince: source.StatusSince.UTC(),
		Checking: server.Checking, Scoring: server.Scoring(), Transport: source.Transport, Protocol: source.Protocol,
		ServerVersion: source.ServerVersion, Notes: source.Notes, Volatile: server.Volatile(), Tools: []scoredTool{},
	}
	if server.CheckedAt != nil {
		d.CheckedAt = new(server.CheckedAt.UTC())
	}
	if card == nil {
		return d, nil
	}
	d.ScoredAt, d.Judge, d.CaptureID, d.Tokens = &card.At, card.Judge, card.CaptureID, card.Tokens
	d.ServerScore, d.NextTier, d.Unscored = card.ServerScore, card.Report.NextTier, card.Report.Unscored
	for _, tool := range card.Tools {
		if tool.Report != nil {
			d.Tools = append(d.Tools, scoredTool{tool.Address, tool.Report})
		}
	}
	d.Percentile, err = a.percentile(ctx, server)
	return d, err
}

func (a *api) percentile(ctx context.Context, server *lookup.Server) (*int, error) {
	if server.Score == nil || !server.Listing.Ranked() {
		return nil, nil
	}
	figures, err := a.Search.Figures(ctx)
	if err != nil {
		return nil, err
	}
	if percent, ok := figures.Percentile(*server.Score); ok {
		return &percent, nil
	}
	return nil, nil
}

// scored is for the routes that have nothing to say without a scorecard.
func (a *api) scored(ctx context.Context, name string) (*lookup.Server, *scorecard.Card, error) {
	server, card, err := a.Scorecard(ctx, name)
	if err == nil && card == nil {
		err = service.Errorf(http.StatusNotFound, "%s has no scorecard yet; its status is %s", name, server.Source.Status)
	}
	return server, card, err
}

type newServer struct {
	URL string `json:"url" doc:"The server's MCP endpoint." example:"https://mcp.example.com/mcp"`
}

type addServerInput struct {
	Authorization string `header:"Authorization" hidden:"true"`
	Body          newServer
}

type addServerOutput struct {
	Status   int
	Location string `header:"Location"`
	Body     *serverDetail
}

func (a *api) addServer(ctx context.Context, in *addServerInput) (*addServerOutput, error) {
	if err := a.Limits.Submit(ctx); err != nil {
		return nil, err
	}
	var token catalog.Token
	if scheme, rest, _ := strings.Cut(in.Authorization, " "); strings.EqualFold(scheme, "Bearer") {
		token = catalog.Token(strings.TrimSpace(rest))
	}
	listing, created, err := a.Catalog.RegisterAs(ctx, in.Body.URL, token)
	if err != nil {
		return nil, err
	}
	out := &addServerOutput{Status: http.StatusOK, Location: link.API(link.Server(listing.Name))}
	if created {
		out.Status = http.StatusCreated
	}
	out.Body, err = a.serverDetail(ctx, listing.Name)
	return out, err
}

type queuedCheck struct {
	Name     string `json:"name"`
	Checking bool   `json:"checking"`
}

func (a *api) recheckServer(ctx context.Context, in *ServerPath) (*reply[queuedCheck], error) {
	server, err := a.Server(ctx, in.server())
	if err != nil {
		return nil, err
	}
	if err := a.Limits.Recheck(ctx, server.Source.ID); err != nil {
		return nil, err
	}
	return &reply[queuedCheck]{queuedCheck{server.Listing.Name, true}}, a.Catalog.Recheck(ctx, server.Source.ID)
}
