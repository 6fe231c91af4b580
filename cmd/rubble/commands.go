package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"

	"github.com/alecthomas/kong"

	"rubble/cmd/internal/command"
	"rubble/scripting/sandbox"
	"rubble/scripting/scenario"
	"rubble/scripting/scenario/catalog"
)

type commandLine struct {
	Run        runCommand        `cmd:"" default:"withargs" help:"Run a scenario; the word \"run\" may be left out."`
	Test       testCommand       `cmd:"" help:"Run scenarios without a window until each calls quit()."`
	Check      checkCommand      `cmd:"" help:"Load scenarios without running frames, and warn of misspelt hooks."`
	Lesson     lessonCommand     `cmd:"" help:"List the lessons on threads, or open one. With --headless, compare its variants."`
	Explore    exploreCommand    `cmd:"" help:"Run the function that a file returns under every order of its threads' steps."`
	Grade      gradeCommand      `cmd:"" help:"List the exercises, write one's starter, or check hand-ins against one."`
	Replay     replayCommand     `cmd:"" help:"Play a recording again, and check that it ends with the same hash."`
	Sweep      sweepCommand      `cmd:"" help:"Run a scenario for each combination of params, seeds and thread settings, and print a CSV row for each."`
	Tune       tuneCommand       `cmd:"" help:"Search for the params that bring a plot to its least, its most or a target, and print a params file."`
	New        newCommand        `cmd:"" help:"Make a folder with a scenario, a test for it and annotations for an editor."`
	Bench      benchCommand      `cmd:"" help:"Measure how fast this machine steps bodies."`
	List       listCommand       `cmd:"" help:"List the built-in scenarios, plugins and graders."`
	Completion completionCommand `cmd:"" help:"Print the script with which a shell completes this command."`
	Version    versionCommand    `cmd:"" help:"Print the version."`
}

func newParser(ctx context.Context, terminal command.Terminal) (*kong.Kong, error) {
	return kong.New(&commandLine{},
		kong.Name("rubble"),
		kong.Description("A live sandbox of colliding bodies, scripted in Lua."),
		kong.Writers(terminal.Out, terminal.Err),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
		kong.Help(printHelp),
		kong.WithHyphenPrefixedParameters(true),
		kong.BindTo(ctx, (*context.Context)(nil)),
		kong.Bind(terminal),
		defaultLimits(),
	)
}

func execute(ctx context.Context, args []string, terminal command.Terminal) error {
	parser, err := newParser(ctx, terminal)
	if err != nil {
		return err
	}
	if len(args) > 0 && args[0] == "help" {
		args = slices.Concat(args[1:], []string{"--help"})
	}
	if slices.Equal(args, []string{"--version"}) {
		args = []string{"version"}
	}
	if err := checkCommandName(parser, args); err != nil {
		return err
	}
	parsed, err := parser.Parse(args)
	if err != nil {
		return command.Usagef("%v\nSee \"rubble --help\" for the commands and flags.", err)
	}
	return parsed.Run()
}

// printHelp follows the list of commands with the flags of run, as those work without naming it.
func printHelp(options kong.HelpOptions, asked *kong.Context) error {
	if err := kong.DefaultHelpPrinter(options, asked); err != nil || asked.Selected() != nil {
		return err
	}
	run, err := kong.Trace(asked.Kong, []string{"run"})
	if err != nil {
		return err
	}
	fmt.Fprintln(asked.Stdout)
	return kong.DefaultHelpPrinter(options, run)
}

// checkCommandName catches a misspelt command, which would otherwise pass for a scenario.
func checkCommandName(parser *kong.Kong, args []string) error {
	var names []string
	for _, child := range parser.Model.Children {
		names = append(names, child.Name)
	}
	if len(args) == 0 || slices.Contains(names, args[0]) {
		return nil
	}
	if _, err := os.Stat(args[0] + ".lua"); err == nil {
		return nil
	}
	if near := sandbox.Suggest(args[0], names); near != "" {
		if _, err := catalog.Find(args[0]); err != nil {
			return command.Usagef("there is no command or scenario %q; did you mean %q?", args[0], near)
		}
	}
	return nil
}

type runCommand struct {
	Scenario string `arg:"" optional:"" default:"asteroids" help:"A .lua file, or a name from \"rubble list\" (default: ${default})."`

	runFlags
}

func (c *runCommand) Run(ctx context.Context, terminal command.Terminal) error {
	run, err := c.runOptions(c.Scenario)
	if err != nil {
		return err
	}
	return command.Run(ctx, terminal, run)
}

type lessonCommand struct {
	Name string `arg:"" optional:"" help:"A name or a number from \"rubble lesson\", or a .lua file."`

	runFlags
}

func (c *lessonCommand) Run(ctx context.Context, terminal command.Terminal) error {
	run, err := c.runOptions(c.Name)
	switch {
	case err != nil:
		return err
	case c.Name != "":
		return command.Lesson(ctx, terminal, run)
	case c.Headless || c.JSON || run.WritesFiles():
		return command.Usagef("name the lesson to run; \"rubble lesson\" alone lists them")
	}
	return command.ListLessons(terminal)
}

type testCommand struct {
	Paths  []string `arg:"" name:"path" help:"A scenario, or a folder to search for *_test.lua."`
	Frames *int     `placeholder:"N" default:"10000" help:"Fail a scenario that has not called quit() after N frames (default: ${default})."`

	scenarioFlags
	alwaysHeadless
}

func (c *testCommand) Run(ctx context.Context, terminal command.Terminal) error {
	options, err := c.options()
	if err := cmp.Or(err, readCount("--frames", c.Frames, &options.Frames)); err != nil {
		return err
	}
	return command.Test(ctx, terminal, c.Paths, options)
}

type checkCommand struct {
	Files []string `arg:"" name:"file" help:"A .lua file, or the name of a built-in scenario."`

	scenarioFlags
	alwaysHeadless
}

func (c *checkCommand) Run(ctx context.Context, terminal command.Terminal) error {
	options, err := c.options()
	if err != nil {
		return err
	}
	return command.Check(ctx, terminal, c.Files, options)
}

type replayCommand struct {
	File string `arg:"" help:"A file that --record wrote."`

	playFlags
}

func (c *replayCommand) Run(ctx context.Context, terminal command.Terminal) error {
	run, err := c.playOptions(c.File, scenario.Options{BeforeAdding: command.SpareMemory})
	if err != nil {
		return err
	}
	return command.Replay(ctx, terminal, run)
}
