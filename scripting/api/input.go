package api

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"rubble/engine/frame"
	"rubble/scripting/api/bind"
	"rubble/scripting/api/schema"
	"rubble/scripting/api/vec3"
	"rubble/scripting/sandbox"
)

var inputEntries = []Entry{
	{
		Name: "key_down", Place: InHooks, Help: "Says whether a key is held.",
		Args: []Key{{Name: "key", Type: String, Required: true}}, Results: []Key{{Type: Boolean}},
	},
	{
		Name: "pointer", Place: InHooks, Help: "Gives the ray under the pointer. Until that is known, it is the one through the middle of the picture.",
		Results: []Key{
			{Name: "from", Type: Vector, Help: "In a flat world, its x and y are the point in the plane."},
			{Name: "dir", Type: Vector, Help: "Of length 1."},
			{Name: "down", Type: Boolean, Help: "Whether the left button is down on the scene."},
		},
	},
	{
		Name: "input", Help: "Takes keys and drags from the window.",
		Args: []Key{{Name: "input", Type: Table, Required: true, Keys: []Key{
			{Name: "take", Type: Table, Annotation: "string[]", Help: `Names of keys, and "drag", that go to the script in the window's place. It replaces any earlier list.`},
		}}},
	},
	{
		Name: "set", Place: InHooks, Changes: true, Help: "Tunes a param, as its control would: between this frame and the next.",
		Args: []Key{{Name: "name", Type: String, Required: true}, {Name: "value", Type: Number | Boolean | String, Required: true}},
	},
}

// listening implements the calls that ask about the user, and keeps what the script wants of the window.
type listening struct {
	host    *host
	vectors *vec3.Class
	params  *params

	frame.Input
	takenInHook bool // so a top level that says nothing of it leaves it
}

func (l *listening) calls() map[string]bind.Func {
	return map[string]bind.Func{"key_down": l.keyDown, "pointer": l.pointer, "input": l.take, "set": l.set}
}

func (l *listening) inherit(old *listening) {
	l.Pointer = old.Pointer
	if old.takenInHook {
		l.Taken, l.takenInHook = old.Taken, true
	}
}

// checkKey raises an error unless a key can have that name, or it is one of some other words.
func checkKey(c call, name string, others ...string) {
	typed := len(name) == 1 && name[0] > ' ' && name[0] <= '~' && name == strings.ToLower(name)
	if typed || slices.Contains(frame.NamedKeys, name) || slices.Contains(others, name) {
		return
	}
	c.Fail(`no key is called %s; a key's name is its character in lower case, or a word such as "space" or "left"%s`,
		schema.Describe(lua.LString(name)), schema.DidYouMean(name, slices.Concat(frame.NamedKeys, others)))
}

func (l *listening) keyDown(c call) {
	name := c.Arg(0).Text
	checkKey(c, name)
	c.Return(lua.LBool(l.host.run.KeyDown(name)))
}

func (l *listening) pointer(c call) {
	l.Pointer = true
	at := l.host.run.Pointer()
	c.Return(l.vectors.New(at.From))
	c.Return(l.vectors.New(at.Dir))
	c.Return(lua.LBool(at.Down))
}

func (l *listening) take(c call) {
	var taken []string
	if list, given := c.Table(0).Get("take").Lua.(*lua.LTable); given {
		for _, item := range sandbox.Pairs(list) {
			name := c.Check(&Key{Name: "an item of take", Type: String, Required: true}, item).Text
			checkKey(c, name, frame.Drags)
			if !slices.Contains(taken, name) {
				taken = append(taken, name)
			}
		}
	}
	l.Taken, l.takenInHook = taken, !c.TopLevel
}

func (l *listening) set(c call) {
	p, err := l.params.Param(c.Arg(0).Text)
	c.Must(err)
	value := c.Arg(1)
	if !p.allows(value) {
		c.Fail("%s is %s; it must be %s", p.Name, schema.Describe(value.Scalar()), p.allowed())
	}
	l.host.run.Set(p.Name, value)
}
