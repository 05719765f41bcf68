package main

import (
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/toolscore/toolscore/internal/mcpwire"
	"github.com/toolscore/toolscore/internal/overrides"
	"github.com/toolscore/toolscore/internal/proxy"
	"github.com/toolscore/toolscore/internal/source"
)

type proxyFlags struct {
	overrides, url string
	headers        []string
}

func proxyCommand() *cobra.Command {
	var f proxyFlags
	cmd := &cobra.Command{
		Use:   "proxy --overrides FILE (--url URL | -- COMMAND [ARG...])",
		Short: "Serve a server's tools with new descriptions",
		Long: `Run as a stdio MCP server in front of another one, and change its tool descriptions.

Everything else passes through as it is, in both directions. The overrides file
maps a tool's name to its new description, or to an object with description,
title and annotations. Put this command in your client's settings in place of
the server's own.`,
		Example: `  toolscore proxy --overrides overrides.json -- npx -y @modelcontextprotocol/server-memory
  toolscore proxy --overrides overrides.json --url https://example.com/mcp --header "Authorization: Bearer $TOKEN"`,
		DisableFlagsInUseLine: true,
		RunE:                  f.run,
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.SetInterspersed(false) // flags after the command are the server's
	flags.StringVar(&f.overrides, "overrides", "", "the JSON or YAML `file` of new descriptions")
	flags.StringVar(&f.url, "url", "", "stand in front of the MCP server at this `URL`")
	flags.StringArrayVar(&f.headers, "header", nil, "send this `header` to the URL, as \"Name: value\" (repeatable)")
	return cmd
}

func (f *proxyFlags) run(cmd *cobra.Command, args []string) error {
	switch {
	case f.overrides == "":
		return usage(cmd, errors.New("name the file of new descriptions with --overrides"))
	case (f.url == "") == (len(args) == 0):
		return usage(cmd, errors.New("name one server: --url URL, or a command after --"))
	case f.url == "" && len(f.headers) > 0:
		return errors.New("--header needs a URL to go to")
	}
	set, err := overrides.Load(f.overrides)
	if err != nil {
		return err
	}
	config := proxy.Config{Overrides: set, In: cmd.InOrStdin(), Out: cmd.OutOrStdout(), Log: cmd.ErrOrStderr()}
	// A client that vanishes must not end us before we have stopped the server.
	// Catching SIGPIPE turns it into a failed write.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	ctx, stop := signal.NotifyContext(cmd.Context(), syscall.SIGHUP)
	defer stop()

	if f.url == "" {
		err = proxy.Stdio(ctx, config, mcpwire.Command{Args: args})
	} else {
		var endpoint *mcpwire.Endpoint
		if endpoint, err = f.endpoint(); err != nil {
			return err
		}
		err = proxy.HTTP(ctx, config, endpoint)
	}
	if err != nil {
		return unreachable(err)
	}
	return nil
}

func (f *proxyFlags) endpoint() (*mcpwire.Endpoint, error) {
	header, err := source.ParseHeaders(f.headers)
	if err != nil {
		return nil, err
	}
	endpoint, err := mcpwire.NewEndpoint(source.Client(), f.url, header)
	if err != nil {
		return nil, fmt.Errorf("--url: %w", err)
	}
	return endpoint, nil
}
