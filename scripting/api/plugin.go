package api

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"rubble/scripting/api/bind"
	"rubble/scripting/api/schema"
	"rubble/scripting/sandbox"
)

var pluginEntries = []Entry{{
	Name: "use", Place: TopLevel, Help: "Adds a plugin from the scenario's folder, or a built-in one. Its hooks run before the scenario's.",
	Args: []Key{
		{Name: "name", Type: String, Longest: schema.LongestName, Required: true, Help: "As for require."},
		{Name: "options", Type: Table, Help: "Handed to the plugin."},
	},
	Results: []Key{{Name: "hooks", Type: Table, Help: "The table that the plugin returned."}},
}}

const mostPlugins = 256

// PluginFile is the source of a plugin.
type PluginFile struct {
	Name, Path, Text string
	Folder           Folder // where its require and use look, if not in the scenario's
	builtIn          bool
}

// plugin is one use of a PluginFile.
type plugin struct {
	PluginFile
	label   string      // the prefix of its params: its name, with a number from the second use on
	globals *lua.LTable // its own, which fall back on the scenario's
	hooks   *lua.LTable // nil while it loads
}

// plugins loads plugins, and holds those in use.
type plugins struct {
	binder   *bind.Binder
	modules  *modules
	params   *params
	builtIns []named   // the global functions as they were before any script ran, apart from yielding
	yielding []named   // those whose names a script may take for its own
	used     []*plugin // in order of use
}

func newPlugins(b *bind.Binder, modules *modules, params *params) *plugins {
	ps := &plugins{binder: b, modules: modules, params: params}
	b.Sandbox.Keep(func() (values []lua.LValue) {
		for _, p := range ps.used {
			values = append(values, p.globals, cmp.Or(p.hooks, p.globals)) // a nil *LTable is not a Lua value
		}
		return values
	})
	return ps
}

// find returns the first use of the plugin at that path, or nil.
func (ps *plugins) find(path string) *plugin {
	if i := slices.IndexFunc(ps.used, func(p *plugin) bool { return p.Path == path }); i >= 0 {
		return ps.used[i]
	}
	return nil
}

func (ps *plugins) use(c call, folder Folder) {
	file, err := ps.locate(c, folder, c.Arg(0).Text)
	c.Must(err)
	options, isGiven := c.Arg(1).Lua.(*lua.LTable)
	if !isGiven {
		options = c.L.NewTable()
	}
	if file.builtIn {
		checkOptions(c, &file, options)
	}
	hooks, err := ps.add(file, options)
	if fault, ok := errors.AsType[*sandbox.Error](err); ok && file.builtIn && !fault.Limit && !fault.Interrupted {
		c.Raise("plugin %s: %s", file.Name, fault.Message) // the cause is in the options, so that is the line to show
	}
	c.Must(err)
	c.Return(hooks)
}

// locate prefers the user's file, so that a new built-in plugin never changes a scenario.
func (ps *plugins) locate(c call, folder Folder, name string) (PluginFile, error) {
	file := moduleFile(c, name)
	builtIn, isBuiltIn := folder.BuiltInPlugin(name)
	if isBuiltIn && folder.IsScenario(file) {
		return builtIn, nil
	}
	found := PluginFile{Name: strings.TrimSuffix(path.Base(file), ".lua"), Folder: folder}
	var err error
	c.Sandbox.Engine(func() { found.Path, found.Text, err = folder.Read(file) })
	switch {
	case err == nil && isBuiltIn && found.Path == c.Site().File, errors.Is(err, fs.ErrNotExist) && isBuiltIn:
		return builtIn, nil
	case errors.Is(err, fs.ErrNotExist):
		known := BuiltInPlugins()
		for _, neighbour := range folder.Names(file) {
			if module, isLua := strings.CutSuffix(neighbour, ".lua"); isLua {
				known = append(known, strings.ReplaceAll(module, "/", "."))
			}
		}
		err = fmt.Errorf("there is no file %q in the folder, and no such built-in plugin (there are %s)%s",
			file, schema.Join(BuiltInPlugins(), "and"), schema.DidYouMean(name, known))
		found.Path, found.Text, err = ps.modules.readInit(folder, file, err)
	}
	return found, err
}

func (ps *plugins) add(file PluginFile, options *lua.LTable) (*lua.LTable, error) {
	p := &plugin{PluginFile: file, label: file.Name}
	for n := 2; slices.ContainsFunc(ps.used, func(other *plugin) bool { return other.label == p.label }); n++ {
		p.label = fmt.Sprint(file.Name, n)
	}
	switch {
	case slices.ContainsFunc(ps.used, func(other *plugin) bool { return other.Path == file.Path && other.hooks == nil }):
		return nil, fmt.Errorf("%s is still loading: plugins may not use each other in a circle", file.Name)
	case len(ps.used) == mostPlugins:
		return nil, fmt.Errorf("there are already %d plugins, which is the limit", mostPlugins)
	}
	p.globals = ps.newGlobals(p)
	ps.used = append(ps.used, p)
	hooks, err := ps.run(p, options)
	p.hooks = cmp.Or(hooks, ps.binder.Sandbox.L.NewTable()) // pcall may catch the error, so it needs a table even then
	return p.hooks, err
}

func (ps *plugins) run(p *plugin, options *lua.LTable) (*lua.LTable, error) {
	chunk, err := ps.modules.compile(p.Path, p.Text)
	if err != nil {
		return nil, err
	}
	chunk.Env = p.globals
	setUp, err := ps.binder.Sandbox.Call(chunk)
	if err != nil {
		return nil, err
	}
	if setUp.Type() != lua.LTFunction {
		last := lastLine(p.Path, p.Text)
		return nil, ps.binder.ErrorAt(last, `the file returns %s; it must end with "return function(options) ... end"`, schema.Describe(setUp))
	}
	result, err := ps.binder.Sandbox.Call(setUp, options, lua.LString(p.label))
	if err != nil {
		return nil, err
	}
	return checkHooks(ps.binder, p, result, max(schema.SiteOf(setUp).Line, 1))
}

// checkHooks checks what a plugin returned. Keys that are not hooks are allowed, as the scenario may use them.
func checkHooks(b *bind.Binder, p *plugin, result lua.LValue, line int) (*lua.LTable, error) {
	fail := func(value lua.LValue, format string, args ...any) error {
		return b.ErrorAt(cmp.Or(schema.SiteOf(value), Site{File: p.Path, Line: line}), format, args...)
	}
	hooks, isTable := result.(*lua.LTable)
	if result == lua.LNil {
		hooks = b.Sandbox.L.NewTable()
	} else if !isTable {
		return nil, fail(result, "its function returns %s; it must return a table of hooks, such as { update = ... }", schema.Describe(result))
	}
	for key, value := range sandbox.Pairs(hooks) {
		name, isFunction := key.String(), value.Type() == lua.LTFunction
		switch isHook := slices.Contains(hookNames, name); {
		case isHook && !isFunction && value != lua.LFalse:
			return nil, fail(value, "its hook %s is %s; it must be a function", name, schema.Describe(value))
		case !isHook && isFunction && key.Type() != lua.LTString:
			return nil, fail(value, "one of its hooks has no name; write { update = update }")
		case !isHook && isFunction && hookAdvice(name) != "":
			return nil, fail(value, "%s is not a hook%s", name, hookAdvice(name))
		}
	}
	for _, name := range hookNames {
		if stray := p.globals.RawGetString(name); stray.Type() == lua.LTFunction && hooks.RawGetString(name) == lua.LNil {
			return nil, fail(stray, "nothing calls its global %[1]s; a plugin returns its hooks, as in return { %[1]s = %[1]s }", name)
		}
	}
	return hooks, nil
}

// attribute adds to an error the name of the plugin, if any, whose code it came from or passed through.
func (ps *plugins) attribute(err error) error {
	fault, ok := errors.AsType[*sandbox.Error](err)
	if !ok || strings.HasPrefix(fault.Message, "plugin ") {
		return err
	}
	for _, file := range fault.Files() {
		if p := ps.find(file); p != nil {
			fault.Message = fmt.Sprintf("plugin %s: %s", p.Name, fault.Message)
			break
		}
	}
	return err
}
