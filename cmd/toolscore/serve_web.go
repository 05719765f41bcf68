package main

import (
	"github.com/spf13/pflag"

	"github.com/toolscore/toolscore/web"
)

func addWebFlags(flags *pflag.FlagSet, settings *web.Settings) {
	flags.IntVar(&settings.RateLimit, "rate-limit", web.DefaultRateLimit, "most requests from one caller in a minute (0 turns off every request limit)")
	flags.Var((*prefixList)(&settings.TrustedProxies), "trusted-proxy", "addresses or ranges of the proxies whose X-Forwarded-For is believed")
}
