package trial

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/toolscore/toolscore/internal/chat"
	"github.com/toolscore/toolscore/internal/overrides"
	"github.com/toolscore/toolscore/internal/plain"
	"github.com/toolscore/toolscore/internal/source"
	"github.com/toolscore/toolscore/scorer"
)

const (
	// sandboxVariable names an empty folder that lasts as long as the Runner.
	sandboxVariable = "TOOLSCORE_SANDBOX"
	setupTimeout    = 2 * time.Minute
	// maxFailuresInARow is when a trial stops hoping that failures will pass.
	maxFailuresInARow = 3
)

// Options say how to run a suite.
type Options struct {
	Model *chat.Client
	// Temperature is nil for the endpoint's own.
	Temperature *float64
	// Runs is how often each scenario is run.
	Runs int
	// AllowWrites lets the model call tools that are not marked read-only.
	AllowWrites bool
	// Restart gives each run a new process or session.
	Restart bool
	Budget  *Budget
	// Progress, if set, is called before each run.
	Progress func(done, total int, scenario string)
}

// Runner measures one suite, any number of times. Runs share the server's
// state, so they go one at a time.
type Runner struct {
	Options
	suite   *Suite
	sandbox string
	server  *source.Loaded
	// readOnly has every tool. It goes by the server's own annotations, which
	// an override cannot loosen.
	readOnly map[string]bool
	session  *session
}

// Open lists the server's tools and checks that the suite can be run on them.
// It calls no tool and no model. Close the Runner after use.
func Open(ctx context.Context, suite *Suite, options Options) (*Runner, error) {
	sandbox, err := os.MkdirTemp("", "toolscore-trial-")
	if err != nil {
		return nil, err
	}
	r := &Runner{Options: options, suite: suite, sandbox: sandbox, readOnly: map[string]bool{}}
	if err := r.open(ctx); err != nil {
		r.Close()
		return nil, err
	}
	return r, nil
}

func (r *Runner) open(ctx context.Context) error {
	from, err := r.suite.Server.source(r.sandbox)
	if err != nil {
		return err
	}
	// A server may need its files in order to start.
	if err := r.reset(ctx); err != nil {
		return err
	}
	if r.server, err = from.Load(ctx, nil); err != nil {
		return err
	}
	if r.server.Live == nil {
		return errors.New("the suite's url is a registry's listing: a trial needs the server itself")
	}
	for _, tool := range r.server.Tools {
		hints := tool.Signals.AnnotationValues
		safe := hints.ReadOnly != nil && *hints.ReadOnly
		twin, hasTwin := r.readOnly[tool.Name]
		r.readOnly[tool.Name] = safe && (twin || !hasTwin)
	}

	var writers []string
	for _, s := range r.suite.Scenarios {
		readOnly, exists := r.readOnly[s.ExpectedTool]
		if !exists {
			return fmt.Errorf("scenario %s expects the tool %q, which the server does not have", s.ID, s.ExpectedTool)
		}
		if !readOnly && !r.AllowWrites && !slices.Contains(writers, s.ExpectedTool) {
			writers = append(writers, s.ExpectedTool)
		}
	}
	if len(writers) > 0 {
		return fmt.Errorf("a trial really calls tools, and the suite expects some that the server does not mark read-only: %s\n"+
			"If the server holds nothing that you need, add --allow-writes; or choose other scenarios with --scenario", strings.Join(writers, ", "))
	}
	return nil
}

// Tools returns the server's own tool list.
func (r *Runner) Tools() *scorer.List { return r.server.List }

// Close stops the server and removes the sandbox folder.
func (r *Runner) Close() {
	r.disconnect()
	_ = os.RemoveAll(r.sandbox)
}

func (r *Runner) disconnect() {
	if r.session != nil {
		r.session.close()
		r.session = nil
	}
}

// Measure runs the suite with set applied to the tools. If it has to stop
// early, it returns the reason together with what was measured.
func (r *Runner) Measure(ctx context.Context, set overrides.Set) (*Result, error) {
	result := &Result{
		Format: resultFormat, Suite: r.suite.Name, Model: r.Model.Model(), Temperature: r.Temperature,
		StartedAt: time.Now().UTC().Truncate(time.Second), RunsPerScenario: r.Runs, Overrides: set,
	}
	for _, scenario := range r.suite.Scenarios {
		result.Scenarios = append(result.Scenarios, ScenarioResult{Scenario: scenario, Runs: []Run{}})
	}
	list, err := set.ApplyList(r.server.List)
	if err == nil {
		err = r.runAll(ctx, newToolbox(list), result.Scenarios)
	}
	if err != nil {
		result.Stopped = err.Error()
	}
	result.tally()
	return result, err
}

// ErrInterrupted is what stops work whose context has ended.
var ErrInterrupted = errors.New("interrupted")

// runAll goes round the scenarios, so that a trial cut short still covers them evenly.
func (r *Runner) runAll(ctx context.Context, box toolbox, scenarios []ScenarioResult) error {
	total, failures := r.Runs*len(scenarios), 0
	for n := range total {
		s := &scenarios[n%len(scenarios)]
		if r.Progress != nil {
			r.Progress(n, total, s.ID)
		}
		if err := r.prepare(ctx); err != nil {
			return orInterrupted(ctx, err)
		}
		run, err := r.converse(ctx, box, s.Scenario)
		if err == nil {
			s.Runs, failures = append(s.Runs, run), 0
			continue
		}
		err = orInterrupted(ctx, err)
		run.Error = err.Error()
		s.Runs = append(s.Runs, run)

		model, ok := errors.AsType[*chat.Error](err)
		if ctx.Err() != nil || errors.Is(err, ErrBudget) || ok && model.AffectsAll() && !model.Temporary {
			return err
		}
		if failures++; failures == maxFailuresInARow || failures == total {
			return fmt.Errorf("%s in a row failed: %w", plain.Count(failures, "run"), err)
		}
	}
	return nil
}

func orInterrupted(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return ErrInterrupted
	}
	return err
}

// prepare gets the server ready for a run.
func (r *Runner) prepare(ctx context.Context) (err error) {
	if err := cmp.Or(ctx.Err(), r.Budget.Check()); err != nil {
		return err
	}
	if r.Restart {
		r.disconnect()
	}
	if err := r.reset(ctx); err != nil || r.session != nil {
		return err
	}
	r.session, err = connect(ctx, r.server.Source, r.server.Live.Hint)
	return err
}

// reset runs the suite's setup script, if it has one.
func (r *Runner) reset(ctx context.Context) error {
	if r.suite.Setup == "" {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, setupTimeout)
	defer cancel()
	args := []string{r.suite.Setup}
	if info, err := os.Stat(r.suite.Setup); err == nil && info.Mode()&0o100 != 0 {
		args = []string{"-c", `"$0"`, r.suite.Setup} // by its own #! line
	}
	script := exec.CommandContext(ctx, "sh", args...)
	script.Env = append(script.Environ(), sandboxVariable+"="+r.sandbox)
	script.WaitDelay = time.Second
	// A script may leave a service running that holds its output open.
	output, err := script.CombinedOutput()
	if err == nil || errors.Is(err, exec.ErrWaitDelay) {
		return nil
	}
	if text, _ := os.ReadFile(r.suite.Setup); bytes.Contains(text, []byte("\r\n")) {
		return fmt.Errorf("%s failed (%w): it has Windows line endings, which sh cannot read", setupScript, err)
	}
	return fmt.Errorf("%s failed (%w):\n%s", setupScript, err, bytes.TrimSpace(output[max(0, len(output)-2000):]))
}
