package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/toolscore/toolscore/internal/plain"
	"github.com/toolscore/toolscore/internal/publish"
	"github.com/toolscore/toolscore/internal/source"
	"github.com/toolscore/toolscore/internal/terminal"
)

type publishFlags struct {
	input                     inputFlags
	registry, name, tokenFile string
	format                    choice
	yes                       bool
}

func publishCommand() *cobra.Command {
	var f publishFlags
	cmd := &cobra.Command{
		Use:   "publish [FILE | URL]",
		Short: "Send a server's tool list to a registry",
		Long: `List a server's tools on this machine, and send them to a registry, which gives
them a scorecard, a history and a badge. It is for servers that the registry
cannot read by itself: local ones, and those that need sign-in.

The tools and the server's instructions become public. The command, the URL and
the headers are not sent.

The first publish of a new name under uploads/ returns its token, once. Later
ones need that token, in TOOLSCORE_TOKEN or a --token-file. In CI, no token is
ever printed.`,
		Example: `  toolscore publish --registry https://scores.example.com --name uploads/notes --command "node server.js"
  TOOLSCORE_TOKEN=... toolscore publish --registry https://scores.example.com --name com.example/notes tools.json`,
		RunE: f.run,
	}
	flags := cmd.Flags()
	flags.StringVar(&f.registry, "registry", "", "the `URL` of the registry ($TOOLSCORE_REGISTRY)")
	flags.StringVar(&f.name, "name", "", "the server's `namespace/name` there")
	f.input.register(cmd)
	flags.StringVar(&f.tokenFile, "token-file", "", "read the token from this `file`, or save a new name's token there")
	flags.BoolVar(&f.yes, "yes", false, "publish a list that its server marks as private, without asking")
	f.format.register(cmd, "format", "the form of the result", "text", "json")
	return cmd
}

func (f *publishFlags) run(cmd *cobra.Command, args []string) error {
	target, err := publish.NewTarget(cmp.Or(f.registry, os.Getenv("TOOLSCORE_REGISTRY")), f.name)
	if err != nil {
		return usage(cmd, err)
	}
	keeper, err := publish.OpenKeeper(f.tokenFile)
	if err != nil {
		return err
	}
	defer keeper.Close()
	loaded, err := f.input.load(cmd, args)
	if err != nil {
		return err
	}
	const private = "The server marks this list as private (cacheScope): it may be meant for you alone. Publish it for everyone to read?"
	if strings.EqualFold(loaded.CacheScope, "private") && !f.yes && !confirm(cmd, private) {
		return errors.New("nothing was published; answer yes, or add --yes")
	}
	if target.InTheClear() {
		fmt.Fprintln(cmd.ErrOrStderr(), "toolscore: warning: the registry's address is http, so the token travels unencrypted")
	}

	reply, err := target.Send(cmd.Context(), keeper.Token, loaded.Document)
	if _, ok := errors.AsType[*source.UnreachableError](err); ok {
		return unreachable(err)
	}
	if err != nil {
		return err
	}
	saved := ""
	if reply.Token != "" {
		if saved, err = keeper.Keep(reply.Token); err != nil {
			return err
		}
	}
	if saved != "" {
		reply.Token = ""
		fmt.Fprintf(cmd.ErrOrStderr(), "The token for %s is in %s. Keep it secret: later publishes need it.\n", target.Name, saved)
	}
	if f.format.value == "text" {
		return writeResult(cmd, "", []byte(plain.Text(describeUpload(reply, len(loaded.Tools)))))
	}
	data, err := json.MarshalIndent(reply, "", "  ")
	if err != nil {
		return err
	}
	return writeResult(cmd, "", terminal.SafeJSON(append(data, '\n')))
}

func describeUpload(reply *publish.Reply, tools int) string {
	var text strings.Builder
	if reply.Outcome == "unchanged" {
		fmt.Fprintf(&text, "No change: %s already has these tools.\n", reply.Name)
	} else {
		fmt.Fprintf(&text, "Published %s to %s.\n", plain.Count(tools, "tool"), reply.Name)
	}
	if reply.Outcome == "queued" {
		text.WriteString("Score      waiting for the registry's judge\n")
	} else if score := reply.ServerScore; score != nil {
		fmt.Fprintf(&text, "Score      %s (%s)\n", score.OverallScore, score.OverallTier)
	}
	fmt.Fprintf(&text, "Scorecard  %s\nBadge      %s\n", reply.PageURL, reply.BadgeURL)
	if !reply.Verified {
		text.WriteString("It is marked as unverified, and stays out of the rankings.\n")
	}
	if reply.Token != "" {
		fmt.Fprintf(&text, "\nLater publishes need this token. It is shown only now, so keep it, and keep it secret:\n\n  %s=%s\n",
			publish.TokenVariable, reply.Token)
	}
	return text.String()
}
