package api

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"syscall"

	lua "github.com/yuin/gopher-lua"

	"rubble/scripting/api/bind"
	"rubble/scripting/api/schema"
	"rubble/scripting/sandbox"
)

var requireEntries = []Entry{
	{
		Name: "require", Help: "Runs a module from the scenario's folder, once, and returns its result.",
		Args:    []Key{{Name: "name", Type: String, Required: true, Help: `Without .lua; "lib.util" is lib/util.lua, or else lib/util/init.lua.`}},
		Results: []Key{{Name: "module", Type: Any}},
	},
}

// modules compiles the scenario's files, and keeps their text and the results of require.
type modules struct {
	sandbox  *sandbox.State
	folder   Folder // the scenario's
	mainPath string
	sources  map[string]string     // by path
	results  map[module]lua.LValue // nil while a module loads
	returned []sandbox.Definition  // the results that are tables, in order
}

// module names a file that require runs once.
type module struct {
	folder Folder
	file   string
}

func newModules(b *bind.Binder, folder Folder) *modules {
	m := &modules{sandbox: b.Sandbox, folder: folder, sources: map[string]string{}, results: map[module]lua.LValue{}}
	b.Sandbox.Keep(func() []lua.LValue { return slices.Collect(maps.Values(m.results)) })
	return m
}

func (m *modules) compile(path, text string) (*lua.LFunction, error) {
	m.sources[path] = text
	return m.sandbox.Compile(path, text)
}

func (m *modules) compileMain(name string) (*lua.LFunction, error) {
	path, text, err := m.folder.Read(name)
	if err != nil {
		return nil, err
	}
	m.mainPath = path
	return m.compile(path, text)
}

// require returns the result of the module that the call names. The folder and the globals are the caller's.
func (m *modules) require(c call, folder Folder, globals *lua.LTable) lua.LValue {
	name := c.Arg(0).Text
	key := module{folder, moduleFile(c, name)}
	if result, known := m.results[key]; known {
		if result == nil {
			c.Fail("%q is still loading: modules may not require each other in a circle", name)
		}
		return result
	}
	path, text, err := m.read(folder, key.file)
	if errors.Is(err, errNoFile) {
		if advice := sandbox.AdviceOnWithheld(name); advice != "" {
			err = fmt.Errorf("%w; %s", err, advice)
		}
		path, text, err = m.readInit(folder, key.file, err)
	}
	c.Must(err)
	chunk, err := m.compile(path, text)
	c.Must(err)
	if folder != m.folder {
		chunk.Env = globals // a module of a plugin from another folder shares that plugin's globals
	}
	m.results[key] = nil
	defer func() {
		if m.results[key] == nil { // it raised an error, and may be tried again
			delete(m.results, key)
		}
	}()
	c.L.Push(chunk)
	c.L.Push(lua.LString(name))
	c.L.Call(1, 1)
	result := c.L.Get(-1)
	c.L.Pop(1)
	if result == lua.LNil {
		result = lua.LTrue
	}
	if table, ok := result.(*lua.LTable); ok {
		m.returned = append(m.returned, sandbox.Definition{File: path, Variable: name, Table: table})
	}
	m.results[key] = result
	return result
}

func moduleFile(c call, name string) string {
	file := strings.ReplaceAll(strings.TrimSuffix(name, ".lua"), ".", "/") + ".lua"
	if !fs.ValidPath(file) {
		c.Fail(`%q is not the name of a module; modules lie in the scenario's folder or below it, as in %s("lib.util")`, name, c.Entry.Name)
	}
	return file
}

var errNoFile = errors.New("there is no file")

// readInit reads pkg/init.lua in place of pkg.lua. If that is missing too, the error is the one given.
func (m *modules) readInit(folder Folder, file string, missing error) (path, text string, err error) {
	m.sandbox.Engine(func() { path, text, err = folder.Read(strings.TrimSuffix(file, ".lua") + "/init.lua") })
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		err = missing
	}
	return path, text, err
}

func (m *modules) read(folder Folder, name string) (path, text string, err error) {
	m.sandbox.Engine(func() { path, text, err = folder.Read(name) })
	if errors.Is(err, fs.ErrNotExist) {
		owner := "scenario"
		if folder != m.folder {
			owner = "plugin"
		}
		err = fmt.Errorf("%w %q in the %s's folder%s", errNoFile, name, owner, schema.DidYouMean(name, folder.Names(name)))
	}
	return path, text, err
}

// loaded returns the results of the scenario's modules, by file.
func (m *modules) loaded() *lua.LTable {
	table := m.sandbox.L.NewTable()
	for _, key := range slices.SortedFunc(maps.Keys(m.results), func(a, b module) int { return cmp.Compare(a.file, b.file) }) {
		if result := m.results[key]; result != nil && key.folder == m.folder {
			table.RawSetString(key.file, result)
		}
	}
	return table
}

// lastLine returns the last line of a file that is not blank, where its return statement belongs.
func lastLine(path, text string) Site {
	return Site{File: path, Line: strings.Count(strings.TrimRight(text, " \t\n"), "\n") + 1}
}
