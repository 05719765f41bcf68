package main

import (
	"github.com/spf13/pflag"

	"github.com/toolscore/toolscore/internal/notify"
)

func addNotifyFlags(*pflag.FlagSet, *notify.Settings) {}
