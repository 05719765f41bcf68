package main

import (
	"github.com/spf13/pflag"

	"github.com/toolscore/toolscore/web"
)

func addWebFlags(*pflag.FlagSet, *web.Settings) {}
