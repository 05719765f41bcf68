package main

import (
	"github.com/spf13/pflag"

	"github.com/toolscore/toolscore/internal/notify"
)

func addNotifyFlags(flags *pflag.FlagSet, settings *notify.Settings) {
	flags.StringVar(&settings.SMTPURL, "smtp-url", "", "mail server for e-mail notices: smtp://user:password@host:587 or smtps://...; prefer the environment variable")
	flags.StringVar(&settings.SMTPFrom, "smtp-from", "", `sender of those notices, such as "toolscore <notices@example.com>"`)
}
