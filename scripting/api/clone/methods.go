package clone

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"
)

// class is a class of the source. It is not copied: a placeholder stands for it until Finish finds the target's own.
type class struct {
	source, placeholder *lua.LTable
	names               []className
	users               []*lua.LTable // the copies that have it as their metatable or their __index
	path                *path         // of the first
}

// KnowClasses tells the copier of the source's classes. Without it only a metatable with a __name is taken for one.
func (c *Copier) KnowClasses(source Classes) { c.sourceClasses = source }

// placeholder returns what is to stand for a metatable or an __index of the copy user, or nil if that is no class.
func (c *Copier) placeholder(value lua.LValue, user *lua.LTable, at *path) *lua.LTable {
	source, isTable := value.(*lua.LTable)
	if !isTable {
		return nil
	}
	names, given := c.sourceClasses.names[source], source.RawGetString("__name")
	if names == nil && (given.Type() != lua.LTString || at.key != nil) {
		return nil
	}
	used := c.classOf[source]
	if used == nil {
		used = &class{source: source, placeholder: c.to.State.CreateTable(0, 2), names: names, path: at.parent}
		if given.Type() == lua.LTString {
			used.placeholder.RawSetString("__name", given)
		}
		if indexesItself(source) {
			used.placeholder.RawSetString("__index", used.placeholder)
		}
		c.classes, c.classOf[source] = append(c.classes, used), used
	}
	used.users = append(used.users, user)
	return used.placeholder
}

func indexesItself(class *lua.LTable) bool { return class.RawGetString("__index") == class }

// Finish gives the copies the target's classes, and returns all warnings. Global finds a class by its __name if it
// has no other name. A class that is missing keeps its names in the target, so a later save can still supply it.
func (c *Copier) Finish(target Classes, global func(name string) *lua.LTable) []string {
	for _, class := range c.classes {
		found := target.find(class.names)
		given, isNamed := class.placeholder.RawGetString("__name").(lua.LString)
		if kept, ok := c.copies[class.source].(*lua.LTable); ok && !isNamed && !hasFunction(class.source) {
			found = kept // it is an object in its own right, from which others inherit
		} else if found == nil && isNamed {
			found = global(string(given))
		}
		if found != nil {
			class.become(found)
			continue
		}
		if class.names != nil {
			target.names[class.placeholder], given = class.names, lua.LString(class.names[0].path)
		}
		c.warnings = append(c.warnings, fmt.Sprintf(
			"%s has a metatable named %q, and the top level defines no class of that name; it has no methods for now",
			class.path, given))
	}
	return c.warnings
}

func (c *class) become(found *lua.LTable) {
	for _, user := range c.users {
		if user.Metatable == c.placeholder {
			user.Metatable = found
		}
		if user.RawGetString("__index") == c.placeholder {
			user.RawSetString("__index", found)
		}
	}
	// Many constructors set self.__index = self, and none may have run yet. That goes for the base classes too.
	old := c.source
	for range lua.MaxTableGetLoop {
		if indexesItself(old) && found.RawGetString("__index") == lua.LNil {
			found.RawSetString("__index", found)
		}
		old, _ = old.Metatable.(*lua.LTable)
		found, _ = found.Metatable.(*lua.LTable)
		if old == nil || found == nil {
			return
		}
	}
}
