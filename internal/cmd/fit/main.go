// Fit measures a judge against a folder of labeled tool definitions, and refits
// the local judge's weights.
//
//	go run ./internal/cmd/fit --corpus DIR          agreement, cross-validated by server
//	go run ./internal/cmd/fit --corpus DIR --write  the same, and save the weights
//	go run ./internal/cmd/fit --corpus DIR --judge llm --base-url URL --model NAME
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"

	"github.com/spf13/cobra"

	"github.com/toolscore/toolscore/internal/fit"
	"github.com/toolscore/toolscore/internal/plain"
	"github.com/toolscore/toolscore/scorer"
	"github.com/toolscore/toolscore/scorer/llm"
	"github.com/toolscore/toolscore/scorer/local"
)

const (
	weightsFile = "internal/grade/weights.tsv"
	wordingFile = "internal/grade/wording.tsv"
	fillerFile  = "internal/filler/words.tsv"
	folds       = 5
)

type options struct {
	corpus, judge  string
	write, alone   bool
	servers, worst int
	model          llm.Config
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := command().ExecuteContext(ctx)
	stop()
	if err != nil {
		os.Exit(2)
	}
}

func command() *cobra.Command {
	var o options
	cmd := &cobra.Command{
		Use: "fit", Short: "Measure a judge against labeled definitions, and refit the local one",
		Args: cobra.NoArgs, SilenceUsage: true,
		RunE: func(cmd *cobra.Command, _ []string) error { return o.run(cmd.Context(), cmd.OutOrStdout()) },
	}
	f := cmd.Flags()
	f.StringVar(&o.corpus, "corpus", os.Getenv("TOOLSCORE_CORPUS"), "`folder` with servers/, tool-labels.jsonl and server-labels.jsonl")
	f.StringVar(&o.judge, "judge", "refit", "refit (cross-validated by server), local (the committed weights) or llm")
	f.BoolVar(&o.write, "write", false, "fit to all the labels and save the weights")
	f.BoolVar(&o.alone, "alone", false, "fit to the folder's labels alone, without the project's own examples")
	f.IntVar(&o.servers, "servers", 0, "use only this many servers, evenly spaced (0 is all)")
	f.IntVar(&o.worst, "worst", 0, "list this many of the largest disagreements")
	f.StringVar(&o.model.BaseURL, "base-url", os.Getenv("TDQS_BASE_URL"), "OpenAI-compatible endpoint, for --judge llm")
	f.StringVar(&o.model.Model, "model", os.Getenv("TDQS_MODEL"), "model, for --judge llm")
	f.StringVar(&o.model.APIKey, "api-key", "", "key, for --judge llm (default $TDQS_API_KEY)")
	f.IntVar(&o.model.Concurrency, "concurrency", 4, "calls at once, for --judge llm")
	return cmd
}

func (o *options) run(ctx context.Context, out io.Writer) error {
	switch {
	case o.corpus == "":
		return errors.New("name the labeled definitions with --corpus or TOOLSCORE_CORPUS")
	case o.write && (o.judge != "refit" || o.servers != 0):
		return errors.New("--write fits the local judge to all the labels: leave out --judge and --servers")
	}
	if o.write {
		if err := refitFiller(); err != nil {
			return err
		}
	}
	all, err := fit.Load(o.corpus)
	if err != nil {
		return err
	}
	servers := fit.Sample(all, o.servers)
	var own []*fit.Example
	if o.judge == "refit" && !o.alone {
		if own, err = fit.Own(o.corpus); err != nil {
			return err
		}
	}
	agreement, how, err := o.measure(ctx, servers, own)
	if err != nil {
		return err
	}
	fmt.Fprintf(out, "%s, %s\n\n", plain.Count(len(servers), "server"), how)
	if err := agreement.Print(out); err != nil {
		return err
	}
	printWorst(out, agreement.Misses, o.worst)
	if !o.write {
		return nil
	}
	weights := fit.Weights(servers, own)
	if err := errors.Join(save(weightsFile, weights.TSV()), save(wordingFile, weights.Wording.TSV())); err != nil {
		return err
	}
	fmt.Fprintf(out, "\nSaved %s and %s. If they changed, raise grade.Version.\n", weightsFile, wordingFile)
	return nil
}

func save(path string, weights []byte) error {
	if err := os.WriteFile(path, weights, 0o644); err != nil {
		return fmt.Errorf("save the weights (run this from the top of the repository): %w", err)
	}
	return nil
}

// refitFiller stops the run if the weights of filler change: they decide which
// sentences have cues, and are built into the program.
func refitFiller() error {
	weights, err := fit.Filler()
	if err != nil || weights.IsCommitted() {
		return err
	}
	if err := save(fillerFile, weights.TSV()); err != nil {
		return err
	}
	return fmt.Errorf("%s was stale, and is saved: run this again to fit the rest with it", fillerFile)
}

func (o *options) measure(ctx context.Context, servers []*fit.Server, own []*fit.Example) (agreement *fit.Agreement, how string, err error) {
	agreement = new(fit.Agreement)
	switch o.judge {
	case "refit":
		if len(servers) < folds {
			return nil, "", fmt.Errorf("cross-validation needs at least %d servers", folds)
		}
		agreement, err = fit.CrossValidate(ctx, servers, own, folds)
		return agreement, fmt.Sprintf("the local judge refitted in %d folds by server", folds), err
	case "local":
		judge := local.New()
		return agreement, judge.Info().ID() + " (too kind on labels that it was fitted to)", agreement.Measure(ctx, judge, servers, 1)
	case "llm":
		o.model.APIKey = cmp.Or(o.model.APIKey, os.Getenv("TDQS_API_KEY"))
		judge, err := llm.New(o.model)
		if err != nil {
			return nil, "", err
		}
		err = agreement.Measure(ctx, judge, servers, o.model.Concurrency)
		calls, _, _ := judge.Usage()
		return agreement, judge.Info().ID() + " in " + plain.Count(calls, "call"), err
	}
	return nil, "", fmt.Errorf("--judge is refit, local or llm, not %q", o.judge)
}

func printWorst(out io.Writer, misses []fit.Miss, n int) {
	distance := func(m fit.Miss) scorer.Score {
		d := scorer.TDQS(m.Got) - scorer.TDQS(m.Want)
		return max(d, -d)
	}
	slices.SortFunc(misses, func(a, b fit.Miss) int {
		return cmp.Or(cmp.Compare(distance(b), distance(a)), cmp.Compare(a.Server, b.Server), cmp.Compare(a.Tool.Name, b.Tool.Name))
	})
	for _, m := range misses[:max(0, min(n, len(misses)))] {
		fmt.Fprintf(out, "\n%s %s: judged %v, labeled %v\n  %s\n", plain.Line(m.Server), plain.Line(m.Tool.Name), m.Got, m.Want,
			plain.Cut(plain.Line(m.Tool.Description), 300))
	}
}
