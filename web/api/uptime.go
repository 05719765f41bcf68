package api

import (
	"context"
	"time"
)

type uptimeInput struct {
	ServerPath
	Days int `query:"days" default:"30" minimum:"1" maximum:"90"`
}

type uptime struct {
	Share *float64    `json:"share" doc:"The share of checks, from 0 to 1, that found it up. Null with no checks."`
	Days  []uptimeDay `json:"days" doc:"The days, in UTC, that had a check, oldest first."`
}

type uptimeDay struct {
	Day  string `json:"day" format:"date"`
	Up   int    `json:"up"`
	Down int    `json:"down"`
}

func (a *api) getUptime(ctx context.Context, in *uptimeInput) (uptime, error) {
	server, err := a.Server(ctx, in.server())
	if err != nil {
		return uptime{}, err
	}
	rows, err := a.DB.Uptime(ctx, server.Source.ID, in.Days)
	result, up, checks := uptime{Days: []uptimeDay{}}, 0, 0
	for _, row := range rows {
		result.Days = append(result.Days, uptimeDay{row.Day.Format(time.DateOnly), row.Up, row.Down})
		up, checks = up+row.Up, checks+row.Up+row.Down
	}
	if checks > 0 {
		result.Share = new(float64(up) / float64(checks))
	}
	return result, err
}
