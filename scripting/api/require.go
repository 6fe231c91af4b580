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
	{Name: "use", Refused: true, Help: "Adds a plugin."},
}

func require(c call) int {
	name := c.arg(0).Text
	file := strings.ReplaceAll(strings.TrimSuffix(name, ".lua"), ".", "/") + ".lua"
	if !fs.ValidPath(file) {
		c.fail(`%q is not the name of a module; modules lie in the scenario's folder or below it, as in require("lib.util")`, name)
	}
	if module, known := c.modules[file]; known {
		if module == nil {
			c.fail("%q is still loading: modules may not require each other in a circle", name)
		}
		return c.result(module)
	}
	path, text, err := c.read(file)
	c.must(err)
	chunk, err := c.compile(path, text)
	c.must(err)
	c.modules[file] = nil
	defer func() {
		if c.modules[file] == nil { // it raised an error, and may be tried again
			delete(c.modules, file)
		}
	}()
	c.L.Push(chunk)
	c.L.Push(lua.LString(name))
	c.L.Call(1, 1)
	module := c.L.Get(-1)
	if module == lua.LNil {
		module = lua.LTrue
	}
	c.modules[file] = module
	return c.result(module)
}

// read returns a file of the scenario's folder.
func (s *Script) read(name string) (path, text string, err error) {
	s.box.Engine(func() { path, text, err = s.folder.Read(name) })
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("there is no file %q in the scenario's folder%s", name, didYouMean(name, s.folder.Names(name)))
	}
	return path, text, err
}
