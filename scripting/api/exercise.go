package api

import (
	"cmp"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"rubble/scripting/api/bind"
	"rubble/scripting/api/schema"
	"rubble/scripting/sandbox"
)

var exerciseEntries = []Entry{
	{
		Name: "exercise", Place: TopLevel, Help: "Makes the scenario an exercise for rubble grade.",
		Args: []Key{{Name: "exercise", Type: Table, Required: true, Keys: []Key{
			{Name: "starter", Type: String, Required: true, Help: "The file that a student begins with. It states the task."},
			{Name: "forbid", Type: Table, Annotation: "string[]", Help: "The calls on threads, such as mutex, that a hand-in may not use."},
			{Name: "allow", Type: Table, Annotation: "string[]", Help: "The other calls, such as spawn, that it may use."},
		}}},
	},
	{
		Name: "check", Place: TopLevel, Help: "Adds a check to the exercise. Each has a run of its own, and passes if that raises no error.",
		Args: []Key{{Name: "check", Type: Table, Required: true, Keys: []Key{
			{Name: "name", Type: String, Longest: longestLine, Required: true, Help: "What a right answer does."},
			{Name: "points", Type: Number, Max: 1e6, Default: schema.NumberValue(1), Help: "For passing it."},
			{Name: "frames", Type: Integer, Max: 1e9, Default: schema.NumberValue(0), Help: "How long the run lasts."},
			{Name: "run", Type: Function, Required: true, Help: "Is given what the hand-in returns, at the end of the top level. It may return hooks, as a plugin does."},
		}}},
	},
}

// Exercise is what a top level gave to exercise{} and check{}.
type Exercise struct {
	Starter string // empty if the scenario is no exercise
	Checks  []Check
}

// Check is one run of an exercise.
type Check struct {
	Name   string
	Points float64
	Frames int
}

type exercise struct {
	Exercise
	binder *bind.Binder
	hooks  *hooks

	site          Site
	forbid, allow []string
	runs          []lua.LValue // of the checks
}

func (e *exercise) declare(c call) {
	if e.Starter != "" {
		c.Fail("the scenario is an exercise already, since %s", e.site)
	}
	args := c.Table(0)
	if args.Get("starter").Text == "" {
		c.Fail("it needs a starter")
	}
	e.forbid = callList(c, "forbid", args.Get("forbid"), handInThreadCalls())
	e.allow = callList(c, "allow", args.Get("allow"), withheldCalls())
	e.Starter, e.site = args.Get("starter").Text, c.Site()
}

func callList(c call, key string, given Value, known []string) (names []string) {
	list, isGiven := given.Lua.(*lua.LTable)
	if !isGiven {
		return nil
	}
	for _, name := range sandbox.Pairs(list) {
		names = append(names, c.Check(&Key{Name: "a name in " + key, Type: String, Words: known, Required: true}, name).Text)
	}
	return names
}

func (e *exercise) addCheck(c call) {
	args := c.Table(0)
	added := Check{oneLine(args.Get("name").Text), args.Get("points").Number, int(args.Get("frames").Number)}
	switch {
	case added.Name == "" || !args.Has("run"):
		c.Fail("it needs a name and a function run")
	case slices.ContainsFunc(e.Checks, func(other Check) bool { return other.Name == added.Name }):
		c.Fail("there is a check %q already", added.Name)
	}
	e.Checks, e.runs = append(e.Checks, added), append(e.runs, args.Get("run").Lua)
}

func (e *exercise) grade(handIn HandIn) error {
	if handIn.Check >= len(e.runs) {
		return e.binder.ErrorAt(e.site, "the exercise has no check %d; has it changed?", handIn.Check+1)
	}
	e.binder.TopLevel = true
	defer func() { e.binder.TopLevel = false }()
	module, err := e.loadHandIn(handIn)
	if err := cmp.Or(e.hooks.threads.Failure(), err); err != nil {
		return &LoadError{err}
	}
	run := e.runs[handIn.Check]
	result, err := e.binder.Sandbox.Call(run, module)
	if err := cmp.Or(e.hooks.threads.Failure(), err); err != nil {
		return err
	}
	site := schema.SiteOf(run)
	check := &plugin{PluginFile: PluginFile{Path: site.File}, globals: e.binder.Sandbox.L.NewTable()}
	e.hooks.check, err = checkHooks(e.binder, check, result, site.Line)
	return err
}
