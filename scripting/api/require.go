package api

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

var requireEntries = []Entry{
	{
		Name: "require", run: require, Help: "Runs a module from the scenario's folder, once, and returns its result.",
		Args:    []Key{{Name: "name", Type: String, Required: true, Help: `Without .lua; "lib.util" is lib/util.lua.`}},
		Results: []Key{{Name: "module", Type: Any}},
	},
}

// module names a file that require runs once.
type module struct {
	folder Folder
	file   string
}

func require(c call) int {
	name := c.arg(0).Text
	key := module{c.ownFolder(), c.moduleFile(name)}
	if result, known := c.modules[key]; known {
		if result == nil {
			c.fail("%q is still loading: modules may not require each other in a circle", name)
		}
		return c.result(result)
	}
	path, text, err := c.read(key.folder, key.file)
	c.must(err)
	chunk, err := c.compile(path, text)
	c.must(err)
	if key.folder != c.folder {
		chunk.Env = c.caller.globals // a plugin from elsewhere has its modules to itself
	}
	c.modules[key] = nil
	defer func() {
		if c.modules[key] == nil { // it raised an error, and may be tried again
			delete(c.modules, key)
		}
	}()
	c.L.Push(chunk)
	c.L.Push(lua.LString(name))
	c.L.Call(1, 1)
	result := c.L.Get(-1)
	if result == lua.LNil {
		result = lua.LTrue
	}
	c.modules[key] = result
	return c.result(result)
}

func (c call) moduleFile(name string) string {
	file := strings.ReplaceAll(strings.TrimSuffix(name, ".lua"), ".", "/") + ".lua"
	if !fs.ValidPath(file) {
		c.fail(`%q is not the name of a module; modules lie in the scenario's folder or below it, as in %s("lib.util")`, name, c.entry.Name)
	}
	return file
}

// ownFolder returns the folder in which the caller's modules and plugins lie.
func (c call) ownFolder() Folder {
	if c.caller != nil && c.caller.Folder != nil {
		return c.caller.Folder
	}
	return c.folder
}

func (s *Script) read(folder Folder, name string) (path, text string, err error) {
	s.box.Engine(func() { path, text, err = folder.Read(name) })
	if errors.Is(err, fs.ErrNotExist) {
		owner := "scenario"
		if folder != s.folder {
			owner = "plugin"
		}
		err = fmt.Errorf("there is no file %q in the %s's folder%s", name, owner, didYouMean(name, folder.Names(name)))
	}
	return path, text, err
}
