package main

import (
	"cmp"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/alecthomas/kong"

	"rubble/cmd/internal/command"
	"rubble/engine/world"
	"rubble/scripting/sandbox"
	"rubble/scripting/scenario"
)

// runFlags are those of the commands that show a run.
type runFlags struct {
	playFlags

	Watch   bool   `help:"With --headless: reload on save and survive errors, as a window does."`
	Resume  string `placeholder:"F" help:"Go on from a checkpoint, under the scenario's present text. --frames counts from there."`
	Compare string `placeholder:"NAME=A,B" help:"Run a copy for each of 2 to 4 values of a param, side by side, under one camera and one set of plots."`
	Record  string `group:"Outputs:" placeholder:"F" help:"Write the sources and every input, for \"rubble replay\"; also after a script error."`

	scenarioFlags
}

// playFlags are those that a replay shares with a run.
type playFlags struct {
	Headless bool     `help:"No window: run as fast as possible, and end at the first script error."`
	Frames   *int     `placeholder:"N" help:"Stop after N frames."`
	FPS      *float64 `placeholder:"N" help:"Pace the run at N frames a second."`

	JSON       bool      `group:"Outputs:" help:"At the end, print the results as one JSON object; print() goes to stderr."`
	Screenshot string    `group:"Outputs:" placeholder:"F.png" help:"Write a picture of the last frame."`
	Size       pixelSize `group:"Outputs:" placeholder:"WxH" default:"1280x720" help:"Size of the window, the screenshot and the video (default: ${default})."`
	Video      string    `group:"Outputs:" placeholder:"F" help:"Write every frame as a .gif or, through ffmpeg, as .mp4, .webm, .mkv, .mov and others."`
	CSV        string    `group:"Outputs:" name:"csv" placeholder:"F" help:"Write a table with a row of stats and plots for each frame."`
	Dump       string    `group:"Outputs:" placeholder:"F" help:"Write the bodies of the last frame, as .csv or as extended .xyz for ASE and OVITO."`
	Every      *int      `group:"Outputs:" placeholder:"N" help:"Make --dump a trajectory: the start, every Nth frame and the last."`
	Save       string    `group:"Outputs:" placeholder:"F" help:"At the end, write a checkpoint for --resume."`
	Trace      string    `group:"Outputs:" placeholder:"F.json" help:"Write what each thread did, as a Chrome trace that Perfetto opens."`
}

func (f *runFlags) runOptions(name string) (command.RunOptions, error) {
	options, err := f.options()
	options.Watch, options.OwnParams = f.Watch, f.Params == nil || *f.Params != ""
	play := f.playFlags
	if play.Frames != nil && *play.Frames <= 0 {
		if *play.Frames < 0 {
			err = cmp.Or(err, command.Usagef("--frames is %d; it must be 0 or more", *play.Frames))
		}
		play.Frames, options.NoFrames = nil, true
	}
	run, unread := play.playOptions(name, options)
	run.Record, run.Options.Resume, run.Options.Compare = f.Record, f.Resume, f.Compare
	if f.Compare != "" && cmp.Or(f.CSV, f.Dump, f.Save, f.Trace) != "" {
		err = cmp.Or(err, command.Usagef("--csv, --dump, --save and --trace hold one run, so they do not go with --compare; see \"rubble sweep\""))
	}
	return run, cmp.Or(err, unread)
}

func (f *playFlags) playOptions(name string, options scenario.Options) (command.RunOptions, error) {
	every := 0
	err := cmp.Or(readCount("--frames", f.Frames, &options.Frames), readCount("--every", f.Every, &every), readFPS(f.FPS, &options.FPS))
	return command.RunOptions{
		Scenario: name, Options: options, Headless: f.Headless,
		JSON: f.JSON, Screenshot: f.Screenshot, Dump: f.Dump, Trace: f.Trace, Width: f.Size.width, Height: f.Size.height,
		Video: f.Video, CSV: f.CSV, Every: every, Save: f.Save,
	}, err
}

// scenarioFlags are those of every command that loads a scenario.
type scenarioFlags struct {
	Set            []string   `group:"Overrides:" placeholder:"NAME=VALUE" sep:"none" help:"Set a param. May be repeated."`
	Params         *string    `group:"Overrides:" placeholder:"FILE" help:"Tuned values, which the window saves. A run reads SCENARIO.params if none is named; \"\" reads none."`
	Use            []string   `group:"Overrides:" placeholder:"PLUGIN" sep:"none" help:"One more plugin: a built-in name or a path. May be repeated."`
	Seed           *int64     `group:"Overrides:" placeholder:"N" help:"The world's seed."`
	Workers        *int       `group:"Overrides:" placeholder:"N" help:"How many threads share one pass."`
	Mode           world.Mode `group:"Overrides:" placeholder:"M" help:"lockstep, async or inline."`
	Sync           world.Sync `group:"Overrides:" placeholder:"S" help:"How async mode synchronises the bodies: none, mutex, per_body or snapshot."`
	ThreadSettings string     `group:"Overrides:" placeholder:"FILE" help:"A classic ThreadSettings.txt. It selects async mode, and is watched."`

	limitFlags
}

// alwaysHeadless lets a command that never opens a window take the flags of a headless run unchanged.
type alwaysHeadless struct {
	Headless bool `hidden:""`
}

type limitFlags struct {
	MaxTime     timeLimit `group:"Limits on a script:" placeholder:"TIME" default:"${time}" help:"Of one call into Lua (default: ${default})."`
	MaxMemory   byteLimit `group:"Limits on a script:" placeholder:"SIZE" default:"${memory}" help:"That it keeps alive (default: ${default})."`
	MaxString   byteLimit `group:"Limits on a script:" placeholder:"SIZE" default:"${string}" help:"Of one string (default: ${default})."`
	MaxFileSize byteLimit `group:"Limits on a script:" placeholder:"SIZE" default:"${file}" help:"Of one source or data file (default: ${default})."`
	MaxNesting  *int      `group:"Limits on a script:" placeholder:"N" default:"${nesting}" help:"Coroutines that resume one another (default: ${default})."`
	MaxBodies   *int      `group:"Limits on a script:" placeholder:"N" default:"${bodies}" help:"Bodies in the world (default: ${default})."`
}

func defaultLimits() kong.Vars {
	limits := sandbox.DefaultLimits()
	return kong.Vars{
		"time": limits.Time.String(), "memory": byteLimit(limits.Memory).String(), "string": byteLimit(limits.String).String(),
		"file": byteLimit(limits.FileSize).String(), "nesting": fmt.Sprint(limits.Nesting), "bodies": fmt.Sprint(limits.Bodies),
	}
}

func (f *scenarioFlags) options() (scenario.Options, error) {
	options := scenario.Options{
		Set: map[string]string{}, Use: f.Use, Seed: f.Seed, Mode: f.Mode, Sync: f.Sync, ThreadSettings: f.ThreadSettings,
		BeforeAdding: command.SpareMemory,
		Limits: sandbox.Limits{
			Time: time.Duration(f.MaxTime), Memory: int64(f.MaxMemory),
			String: int(min(f.MaxString, math.MaxInt)), FileSize: int(min(f.MaxFileSize, math.MaxInt)),
		},
	}
	if f.Params != nil {
		options.Params = *f.Params
	}
	for _, assignment := range f.Set {
		name, value, found := strings.Cut(assignment, "=")
		name = strings.TrimSpace(name)
		if !found || name == "" {
			return options, command.Usagef("--set is %q; it must be NAME=VALUE", assignment)
		}
		options.Set[name] = value
	}
	if f.ThreadSettings != "" && f.Mode != "" && f.Mode != world.Async {
		return options, command.Usagef("--thread-settings selects async mode, so it does not go with --mode %s", f.Mode)
	}
	err := cmp.Or(
		readCount("--workers", f.Workers, &options.Workers),
		readCount("--max-nesting", f.MaxNesting, &options.Limits.Nesting),
		readCount("--max-bodies", f.MaxBodies, &options.Limits.Bodies),
	)
	return options, err
}

// readCount refuses a 0, which the options would take for a flag that was not given.
func readCount(flag string, given, into *int) error {
	if given == nil {
		return nil
	}
	if *given < 1 {
		return command.Usagef("%s is %d; it must be 1 or more", flag, *given)
	}
	*into = *given
	return nil
}

func readFPS(given, into *float64) error {
	const slowest, fastest = 0.001, 1e6
	if given == nil {
		return nil
	}
	if !(*given >= slowest && *given <= fastest) {
		return command.Usagef("--fps is %g; it must be a number from %g to %.0f", *given, slowest, fastest)
	}
	*into = *given
	return nil
}
