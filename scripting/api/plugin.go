package api

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"rubble/scripting/sandbox"
)

var pluginEntries = []Entry{{
	Name: "use", Place: TopLevel, run: use, Help: "Adds a plugin from the scenario's folder, or a built-in one. Its hooks run before the scenario's.",
	Args: []Key{
		{Name: "name", Type: String, Longest: longestName, Required: true, Help: "As for require."},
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
	label   string      // before the dot of its params: the name, numbered from the second use on
	globals *lua.LTable // its own, which fall back on the scenario's
	params  *lua.LTable
	hooks   *lua.LTable // nil while it loads
}

func use(c call) int {
	file, err := c.findPlugin(c.arg(0).Text)
	c.must(err)
	options, isGiven := c.arg(1).lua.(*lua.LTable)
	if !isGiven {
		options = c.L.NewTable()
	}
	if file.builtIn {
		c.checkOptions(&file, options)
	}
	hooks, err := c.addPlugin(file, options)
	if fault, ok := errors.AsType[*sandbox.Error](err); ok && file.builtIn && !fault.Limit && !fault.Interrupted {
		c.raise("plugin %s: %s", file.Name, fault.Message) // the cause is in the options, so that is the line to show
	}
	c.must(err)
	return c.result(hooks)
}

// findPlugin prefers the user's file, so that a new built-in plugin never changes a scenario.
func (c call) findPlugin(name string) (PluginFile, error) {
	file, folder := c.moduleFile(name), c.ownFolder()
	builtIn, isBuiltIn := folder.BuiltInPlugin(name)
	if isBuiltIn && folder.IsScenario(file) {
		return builtIn, nil
	}
	found := PluginFile{Name: strings.TrimSuffix(path.Base(file), ".lua"), Folder: folder}
	var err error
	c.box.Engine(func() { found.Path, found.Text, err = folder.Read(file) })
	switch {
	case err == nil && isBuiltIn && found.Path == c.site().File, errors.Is(err, fs.ErrNotExist) && isBuiltIn:
		return builtIn, nil
	case errors.Is(err, fs.ErrNotExist):
		known := BuiltInPlugins()
		for _, neighbour := range folder.Names(file) {
			if module, isLua := strings.CutSuffix(neighbour, ".lua"); isLua {
				known = append(known, strings.ReplaceAll(module, "/", "."))
			}
		}
		err = fmt.Errorf("there is no file %q in the folder, and no such built-in plugin (there are %s)%s",
			file, listOf(BuiltInPlugins(), "and"), didYouMean(name, known))
	}
	return found, err
}

// Use adds a plugin after Load, against the same draft, unless the scenario has added it already.
func (s *Script) Use(file PluginFile) error {
	if slices.ContainsFunc(s.plugins, func(p *plugin) bool { return p.Path == file.Path }) {
		return nil
	}
	s.top = s.stage.(Draft)
	defer func() { s.top = nil }()
	_, err := s.addPlugin(file, s.box.L.NewTable())
	return s.blame(err)
}

func (s *Script) addPlugin(file PluginFile, options *lua.LTable) (*lua.LTable, error) {
	p := &plugin{PluginFile: file, label: file.Name}
	for n := 2; s.plugin(p.label) != nil; n++ {
		p.label = fmt.Sprint(file.Name, n)
	}
	switch {
	case slices.ContainsFunc(s.plugins, func(other *plugin) bool { return other.Path == file.Path && other.hooks == nil }):
		return nil, fmt.Errorf("%s is still loading: plugins may not use each other in a circle", file.Name)
	case len(s.plugins) == mostPlugins:
		return nil, fmt.Errorf("there are already %d plugins, which is the limit", mostPlugins)
	}
	p.globals = s.newPluginGlobals(p)
	s.plugins = append(s.plugins, p)
	hooks, err := s.runPlugin(p, options)
	if err != nil {
		p.hooks = s.box.L.NewTable() // pcall may catch the error
		return nil, err
	}
	p.hooks = hooks
	return hooks, nil
}

func (s *Script) runPlugin(p *plugin, options *lua.LTable) (*lua.LTable, error) {
	chunk, err := s.compile(p.Path, p.Text)
	if err != nil {
		return nil, err
	}
	chunk.Env = p.globals
	setUp, err := s.box.Call(chunk)
	if err != nil {
		return nil, err
	}
	if setUp.Type() != lua.LTFunction {
		last := Site{p.Path, strings.Count(strings.TrimRight(p.Text, " \t\n"), "\n") + 1}
		return nil, s.ErrorAt(last, fmt.Errorf(`the file returns %s; it must end with "return function(options) ... end"`, describe(setUp)))
	}
	result, err := s.box.Call(setUp, options, lua.LString(p.label))
	if err != nil {
		return nil, err
	}
	return s.checkHooks(p, result, max(siteOf(setUp).Line, 1))
}

// checkHooks lets other keys pass, as the scenario gets the table and may have a use for them.
func (s *Script) checkHooks(p *plugin, result lua.LValue, line int) (*lua.LTable, error) {
	fail := func(value lua.LValue, format string, args ...any) error {
		site := siteOf(value)
		if site.Line == 0 {
			site = Site{p.Path, line}
		}
		return s.ErrorAt(site, fmt.Errorf(format, args...))
	}
	hooks, isTable := result.(*lua.LTable)
	if result == lua.LNil {
		hooks = s.box.L.NewTable()
	} else if !isTable {
		return nil, fail(result, "its function returns %s; it must return a table of hooks, such as { update = ... }", describe(result))
	}
	names := entryNames(hookEntries)
	for key, value := range entries(hooks) {
		name, isFunction := key.String(), value.Type() == lua.LTFunction
		switch isHook := slices.Contains(names, name); {
		case isHook && !isFunction && value != lua.LFalse:
			return nil, fail(value, "its hook %s is %s; it must be a function", name, describe(value))
		case !isHook && isFunction && key.Type() != lua.LTString:
			return nil, fail(value, "one of its hooks has no name; write { update = update }")
		case !isHook && isFunction && hookAdvice(name) != "":
			return nil, fail(value, "%s is not a hook%s", name, hookAdvice(name))
		}
	}
	for _, name := range names {
		if stray := p.globals.RawGetString(name); stray.Type() == lua.LTFunction && hooks.RawGetString(name) == lua.LNil {
			return nil, fail(stray, "nothing calls its global %[1]s; a plugin returns its hooks, as in return { %[1]s = %[1]s }", name)
		}
	}
	return hooks, nil
}

func (s *Script) plugin(label string) *plugin {
	if i := slices.IndexFunc(s.plugins, func(p *plugin) bool { return p.label == label }); i >= 0 {
		return s.plugins[i]
	}
	return nil
}

// newPluginGlobals gives a plugin the functions as they were before the scenario could replace any.
func (s *Script) newPluginGlobals(p *plugin) *lua.LTable {
	globals := s.record(s.pristine...)
	for i := range Reference {
		if entry := &Reference[i]; entry.Name == "param" || entry.Name == "require" || entry.Name == "use" {
			globals.RawSetString(entry.Name, s.bindFor(p, entry, 0))
		}
	}
	p.params = s.newParams(p.label + ".")
	globals.RawSetString("params", p.params)
	globals.Metatable = s.record(named{"__index", s.box.L.G.Global})
	return globals
}

// blame names the plugin, if any, whose code an error came from or passed through.
func (s *Script) blame(err error) error {
	fault, ok := errors.AsType[*sandbox.Error](err)
	if !ok || strings.HasPrefix(fault.Message, "plugin ") {
		return err
	}
	for place := range strings.Lines(fault.File + ":\n" + fault.Traceback) {
		for _, p := range s.plugins {
			if strings.HasPrefix(place, p.Path+":") {
				fault.Message = fmt.Sprintf("plugin %s: %s", p.Name, fault.Message)
				return err
			}
		}
	}
	return err
}
