package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/toolscore/toolscore/internal/app"
	"github.com/toolscore/toolscore/internal/catalog"
	"github.com/toolscore/toolscore/internal/plain"
)

// onCatalog makes cmd run act on the open registry, with its one argument.
func onCatalog(cmd *cobra.Command, act func(c *catalog.Catalog, name string) error) *cobra.Command {
	var store app.Store
	addStoreFlags(cmd, &store)
	cmd.Args = cobra.ExactArgs(1)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := checkHasData(store); err != nil {
			return err
		}
		registry, err := openRegistry(cmd, app.Config{Store: store})
		if err != nil {
			return err
		}
		defer registry.Close()
		return act(registry.Catalog, args[0])
	}
	return cmd
}

func tokenCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "token SERVER",
		Short: "Issue or revoke an owner's token",
		Long: `Issue the owner's token for any server, without a proof. An earlier token stops
working. Only a digest is stored, so the token is shown just this once.

With --submitter, the argument is a label of your choice, and the token lets its
holder add servers to a registry that runs with "--submissions token".`,
		Example: `  toolscore token com.example/notes
  toolscore token --revoke com.example/notes
  toolscore token --submitter platform-team`,
	}
	revoke := cmd.Flags().Bool("revoke", false, "end the token, and issue none")
	submitter := cmd.Flags().Bool("submitter", false, "a token for adding servers")
	verify := cmd.Flags().Bool("verify", false, "vouch for an unverified upload, so that it is ranked")
	cmd.MarkFlagsMutuallyExclusive("verify", "revoke")
	cmd.MarkFlagsMutuallyExclusive("verify", "submitter")
	return onCatalog(cmd, func(c *catalog.Catalog, name string) (err error) {
		var token catalog.Token
		switch ctx := cmd.Context(); {
		case *submitter && *revoke:
			err = c.RevokeSubmitter(ctx, name)
		case *submitter:
			token, err = c.IssueSubmitter(ctx, name)
		case *revoke:
			err = c.RevokeToken(ctx, name)
		default:
			token, err = c.IssueToken(ctx, name, *verify)
		}
		if err != nil {
			return err
		}
		if *revoke {
			fmt.Fprintln(cmd.OutOrStdout(), plain.Line(name), "has no token now.")
			return nil
		}
		fmt.Fprintf(cmd.ErrOrStderr(), "This is the only token of %s now, and it is not shown again:\n", plain.Line(name))
		_, err = fmt.Fprintln(cmd.OutOrStdout(), token)
		return err
	})
}

func hideCommand() *cobra.Command {
	return hidingCommand(true, &cobra.Command{
		Use:   "hide SERVER",
		Short: "Take a server out of sight",
		Long: `Take a server out of the site, the API and the crawl, and tell its subscribers.
Its data is kept. Only "toolscore unhide" undoes this: not a sync, its owner, or
adding its URL again.`,
	})
}

func unhideCommand() *cobra.Command {
	return hidingCommand(false, &cobra.Command{Use: "unhide SERVER", Short: "Show a hidden server again"})
}

func hidingCommand(hidden bool, cmd *cobra.Command) *cobra.Command {
	return onCatalog(cmd, func(c *catalog.Catalog, name string) error {
		state, err := c.Hide(cmd.Context(), name, hidden)
		if err == nil {
			fmt.Fprintf(cmd.OutOrStdout(), "%s is %s now.\n", plain.Line(name), state)
		}
		return err
	})
}

func eraseCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "erase SERVER",
		Short: "Delete a server and its history for good",
		Long: `Delete a server's tools, history, text and token, and tell its subscribers. This
cannot be undone, by a sync or otherwise: the name stays taken, and the URL
cannot be added again.`,
	}
	yes := cmd.Flags().Bool("yes", false, "do not ask first")
	return onCatalog(cmd, func(c *catalog.Catalog, name string) error {
		name = plain.Line(name)
		if !*yes && !confirm(cmd, "Erase "+name+" and its history, for good?") {
			return errors.New("nothing was erased; answer yes, or add --yes")
		}
		sharers, err := c.Erase(cmd.Context(), name)
		if err != nil {
			return err
		}
		fmt.Fprintln(cmd.OutOrStdout(), name, "is erased.")
		if len(sharers) > 0 {
			fmt.Fprintf(cmd.OutOrStdout(), "Its endpoint's tools are kept, because these list it too: %s.\n", strings.Join(sharers, ", "))
		}
		return nil
	})
}
