package api

import (
	"context"
	"math"
	"net/http"
	"strings"

	"github.com/toolscore/toolscore/internal/status"
	"github.com/toolscore/toolscore/scorer"
	"github.com/toolscore/toolscore/web/service"
)

type compareInput struct {
	Servers []string `query:"server,explode" required:"true" doc:"A server's name. Repeat it, or use commas."`
}

type comparison struct {
	Servers []comparedServer `json:"servers"`
}

type comparedServer struct {
	Name        string                        `json:"name"`
	Status      status.Status                 `json:"status"`
	Unverified  bool                          `json:"unverified"`
	Judge       string                        `json:"judge,omitempty"`
	ServerScore *scorer.ServerScore           `json:"serverScore"`
	Percentile  *int                          `json:"percentile"`
	Tokens      int                           `json:"tokens"`
	Dimensions  *scorer.PerDimension[float64] `json:"dimensions" doc:"The mean over its tools."`
	Flags       map[scorer.Flag]int           `json:"flags" doc:"How many tools have each flag."`
}

func (a *api) compareServers(ctx context.Context, in *compareInput) (result comparison, err error) {
	names := strings.Split(strings.Join(in.Servers, ","), ",")
	if len(names) < 2 || len(names) > 4 {
		return result, service.Errorf(http.StatusBadRequest, "name two to four servers, not %d", len(names))
	}
	for _, name := range names {
		d, err := a.serverDetail(ctx, strings.TrimSpace(name))
		if err != nil {
			return result, err
		}
		result.Servers = append(result.Servers, compared(d))
	}
	return result, nil
}

func compared(d *serverDetail) comparedServer {
	c := comparedServer{
		Name: d.Name, Status: d.Status, Unverified: d.Unverified, Judge: d.Judge, ServerScore: d.ServerScore,
		Percentile: d.Percentile, Tokens: d.Tokens, Flags: map[scorer.Flag]int{},
	}
	if len(d.Tools) == 0 {
		return c
	}
	var sums scorer.PerDimension[int]
	for _, tool := range d.Tools {
		for dimension, score := range tool.Scores.All() {
			*sums.At(dimension) += score
		}
		for _, flags := range [][]scorer.Flag{tool.Flags, tool.ServerFlags} {
			for _, flag := range flags {
				c.Flags[flag]++
			}
		}
	}
	c.Dimensions = new(scorer.PerDimension[float64])
	for dimension, sum := range sums.All() {
		*c.Dimensions.At(dimension) = hundredths(float64(sum) / float64(len(d.Tools)))
	}
	return c
}

func hundredths(x float64) float64 { return math.Round(100*x) / 100 }
