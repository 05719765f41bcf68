package main

import (
	"errors"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/toolscore/toolscore/internal/catalog"
	"github.com/toolscore/toolscore/internal/catalog/upstream"
)

func addCatalogFlags(flags *pflag.FlagSet, settings *catalog.Settings) {
	settings.Submissions, settings.Limits = catalog.Open, catalog.DefaultLimits()
	flags.Var(&settings.Submissions, "submissions", "who may add a server: anyone, holders of a submitter's token, or no one")
	flags.BoolVar(&settings.Follow, "sync", false, "follow the registry at --sync-url, every hour")
	addSyncURLFlag(flags, &settings.SyncURL)

	limits := &settings.Limits
	flags.IntVar(&limits.NewPerDay, "quota-new-servers", limits.NewPerDay, "most servers that strangers can add in a day (0 lifts any quota)")
	flags.IntVar(&limits.PerHost, "quota-per-host", limits.PerHost, "most URLs of one host that strangers can add")
	flags.IntVar(&limits.UploadsPerDay, "quota-uploads", limits.UploadsPerDay, "most changed lists that one server can be sent in a day")
	flags.IntVar(&limits.ServerMiB, "quota-server-mib", limits.ServerMiB, "most MiB of uploads kept for one server")
	flags.IntVar(&limits.TotalMiB, "quota-total-mib", limits.TotalMiB, "most MiB of uploads kept in all")
	flags.Var((*age)(&limits.Unanswered), "expire-unanswered", "how long a submitted URL has to answer as MCP (0 is for ever)")
	flags.Var((*age)(&limits.Retention), "retention", "how long history and events are kept, such as 365d (0 is for ever)")
}

func addSyncURLFlag(flags *pflag.FlagSet, url *string) {
	flags.StringVar(url, "sync-url", upstream.Official, "the MCP registry to sync with")
}

// age is a duration flag that also takes days.
type age time.Duration

const day = 24 * time.Hour

func (a *age) Set(text string) error {
	duration, err := time.ParseDuration(text)
	if number, ok := strings.CutSuffix(text, "d"); ok {
		var days uint64
		days, err = strconv.ParseUint(number, 10, 16)
		duration = time.Duration(days) * day
	}
	if err != nil || duration < 0 {
		return errors.New("expected a time such as 90d or 12h")
	}
	*a = age(duration)
	return nil
}

func (a *age) String() string {
	switch duration := time.Duration(*a); {
	case duration == 0:
		return "0"
	case duration%day == 0:
		return strconv.Itoa(int(duration/day)) + "d"
	default:
		return duration.String()
	}
}

func (a *age) Type() string { return "duration" }
