package command

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"os"
	"slices"
	"strings"

	"rubble/cmd/internal/output"
	"rubble/cmd/internal/sweep"
	"rubble/cmd/internal/tune"
	"rubble/engine/world"
	"rubble/scripting/api"
	"rubble/scripting/api/schema"
	"rubble/scripting/files"
	"rubble/scripting/scenario"
)

// TuneOptions say what to vary, and to what end.
type TuneOptions struct {
	Plan    sweep.Plan       // of one trial, less the params that vary: a run for each seed
	Options scenario.Options // what Plan.Flags come to
	Vary    []string         // NAME or NAME=LO:HI
	Plot    string
	Target  float64 // for the plot's last value; infinite for the least or the most
	Runs    int     // at most; 0 for a number that suits the params
	Jobs    int     // 0 for as many as there are cores
}

// Tune searches for the params that bring a plot closest to a target, and prints them as a params file.
// After Ctrl-C it prints the best so far.
func Tune(ctx context.Context, terminal Terminal, options TuneOptions) error {
	search, kept, err := options.prepare(ctx)
	if err != nil {
		return err
	}
	program, err := os.Executable()
	if err != nil {
		return fmt.Errorf("cannot find this program, to start the runs: %w", err)
	}
	runner := sweep.Runner{Program: program, Jobs: cmp.Or(options.Jobs, world.Cores()), Cores: world.Cores()}
	seeds, _ := options.Plan.Runs() // prepare has checked it
	progress := output.NewProgress(terminal.Err, "runs", 0)
	search.Try = func(trials []*tune.Trial) bool {
		means, errs := runner.Measure(ctx, options.plans(search.Ranges, trials), options.Plot)
		for i, trial := range trials {
			trial.Outcome, trial.Err = means[i], errs[i]
		}
		progress.Show(len(search.Trials) * seeds)
		return ctx.Err() == nil
	}
	best, settled := search.Run()
	progress.Clear()
	switch {
	case best.Err != nil && ctx.Err() != nil:
		return ErrInterrupted
	case best.Err != nil:
		return fmt.Errorf("every run failed; with %s: %w", search.Describe(best), best.Err)
	}
	if _, err := fmt.Fprint(terminal.Out, options.paramsFile(kept, search.Ranges, best)); err != nil {
		return fmt.Errorf("cannot write the params: %w", err)
	}
	fmt.Fprintf(terminal.Err, "With %s, %q is %.6g. That took %d runs.\n", search.Describe(best), options.Plot, best.Outcome, len(search.Trials)*seeds)
	if ctx.Err() != nil {
		fmt.Fprintln(terminal.Err, "The search was interrupted, so this is only the best so far.")
		return nil
	}
	for _, doubt := range search.Doubts(best) {
		fmt.Fprintln(terminal.Err, doubt)
	}
	if !settled {
		fmt.Fprintln(terminal.Err, "The search had not settled by then; allow it more with --runs.")
	}
	if !math.IsInf(options.Target, 0) && !search.Reaches(best, options.Target) {
		return fmt.Errorf("the target of %g was not reached", options.Target)
	}
	return nil
}

// prepare refuses what would fail every run. It also returns the params file that the runs will read.
func (o *TuneOptions) prepare(ctx context.Context) (search *tune.Search, kept files.Params, err error) {
	if o.Options.Source, err = find(o.Plan.Scenario); err != nil {
		return nil, kept, err
	}
	seeds, err := o.Plan.Runs()
	if err != nil {
		return nil, kept, Usagef("%v", err)
	}
	outline, err := readOutline(ctx, o.Options)
	if err != nil {
		return nil, kept, err
	}
	if o.Plan.Frames == 0 && len(o.Options.Use) == 0 && !slices.ContainsFunc(slices.Collect(maps.Values(outline.Files)), endsItself.MatchString) {
		return nil, kept, Usagef("%s never calls quit(), so the search needs --frames", o.Plan.Scenario)
	}
	search = &tune.Search{Cost: o.cost, Most: cmp.Or(o.Runs/seeds, 100*len(o.Vary))}
	if o.Runs > 0 && o.Runs < seeds {
		return nil, kept, Usagef("--runs is %d, and one trial takes %d: a run for each seed", o.Runs, seeds)
	}
	for _, given := range o.Vary {
		r, err := o.rangeOf(given, outline.Params, search.Ranges)
		if err != nil {
			return nil, kept, Usagef("--vary: %v", err)
		}
		search.Ranges = append(search.Ranges, r)
	}
	if o.Options.OwnParams {
		path := cmp.Or(o.Options.Params, o.Options.OwnParamsPath())
		data, _ := os.ReadFile(path) // the outline has read it, if it is there
		kept, err = files.ParseParams(path, data)
	}
	return search, kept, err
}

func (o *TuneOptions) rangeOf(given string, params []api.Param, earlier []tune.Range) (tune.Range, error) {
	name, text, _ := strings.Cut(given, "=")
	name = strings.TrimSpace(name)
	if _, isSet := o.Options.Set[name]; isSet || slices.ContainsFunc(earlier, func(r tune.Range) bool { return r.Name == name }) {
		return tune.Range{}, fmt.Errorf("%s is given twice", name)
	}
	names := []string{}
	for _, p := range params {
		if p.Name == name {
			return tune.ParseRange(p, text)
		}
		names = append(names, p.Name)
	}
	return tune.Range{}, fmt.Errorf("the scenario has no param %q; it has %q%s", name, names, schema.DidYouMean(name, names))
}

func (o *TuneOptions) cost(outcome float64) float64 {
	if math.IsInf(o.Target, 0) {
		return outcome * math.Copysign(1, -o.Target)
	}
	return math.Abs(outcome - o.Target)
}

func (o *TuneOptions) plans(ranges []tune.Range, trials []*tune.Trial) (plans []*sweep.Plan) {
	for _, trial := range trials {
		plan := o.Plan
		plan.Flags = slices.Clone(plan.Flags)
		for _, tuned := range o.valuesOf(ranges, trial) {
			plan.Flags = append(plan.Flags, "--set="+tuned.Name+"="+tuned.Value)
		}
		plans = append(plans, &plan)
	}
	return plans
}

// valuesOf returns those of --set, and then the trial's own.
func (o *TuneOptions) valuesOf(ranges []tune.Range, trial *tune.Trial) (values []files.Tuned) {
	for _, name := range slices.Sorted(maps.Keys(o.Options.Set)) {
		values = append(values, files.Tuned{Name: name, Value: o.Options.Set[name]})
	}
	for i, r := range ranges {
		values = append(values, files.Tuned{Name: r.Name, Value: trial.Values[i]})
	}
	return values
}

// paramsFile holds all that the best trial ran with, so that it gives the same outcome again.
func (o *TuneOptions) paramsFile(kept files.Params, ranges []tune.Range, best *tune.Trial) string {
	return kept.Rewrite(o.valuesOf(ranges, best), func(string) bool { return false })
}
