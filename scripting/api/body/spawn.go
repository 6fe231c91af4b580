package body

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"rubble/engine/world"
	"rubble/scripting/api/bind"
	"rubble/scripting/api/schema"
)

// SpawnEntries declares spawn.
var SpawnEntries = []schema.Entry{{
	Name: "spawn", Help: "Adds one body, even where it overlaps another.", Changes: true,
	Args:    []schema.Key{{Name: "body", Type: schema.Table, Keys: spawnKeys}},
	Results: []schema.Key{{Name: "body", Type: schema.Body}},
}}

// The defaults of spawn and field.
const DefaultRadius, DefaultMass = 0.5, 1

var spawnKeys = slices.Concat([]schema.Key{
	schema.ZeroVector("pos", "Position of its centre."),
	schema.ZeroVector("vel", "Velocity."),
	schema.Positive("radius", DefaultRadius, "Radius."),
	schema.Positive("mass", DefaultMass, "Mass."),
	schema.Flag("fixed", "It never moves."),
	schema.Flag("attracts", "It pulls on all others."),
	schema.ZeroVector("spin", "Angular velocity."),
}, LabelKeys, []schema.Key{
	{Name: "data", Type: schema.Any, Help: "Any value that state may hold."},
})

// LabelKeys are the keys that spawn and field share.
var LabelKeys = []schema.Key{
	{Name: "color", Type: schema.Color, Help: "Without one, the window chooses."},
	{Name: "tag", Type: schema.String, Longest: schema.LongestName, Help: "A name for bodies(tag) to select by."},
	{Name: "material", Type: schema.String, Longest: schema.LongestName, Help: "A name for response's between."},
	{Name: "label", Type: schema.String, Longest: schema.LongestName, Help: "A name that is shown beside it."},
	schema.Flag("glow", "It shines, like a star."),
}

// SpawnCall is a call of spawn.
type SpawnCall struct {
	Site       schema.Site
	Body       world.Body
	Attributes Attributes
	Data       Digest // of its data, at the top level
}

// topLevel is what a top level has declared. Those bodies are not in the simulation until it has ended.
type topLevel struct {
	bodies    map[world.ID]declaredBody
	order     []world.ID
	tagged    map[string][]world.ID
	fieldTags map[string]bool
	inherit   func(world.ID) *lua.LUserData // on a reload: gives the value of a body that the last top level spawned
}

type declaredBody struct {
	values     world.Body
	attributes Attributes
	data       lua.LValue
	isNew      bool
}

// Spawn implements the function spawn.
func (h *Handles) Spawn(c bind.Call) {
	args, attributes := h.Arguments(c)
	spawn := SpawnCall{Site: c.Site(), Body: world.Body{Radius: DefaultRadius, Mass: DefaultMass}, Attributes: attributes}
	for i := range args.Given {
		setField(&spawn.Body, args.Given[i].Name, &args.Given[i].Value)
	}
	c.Must(h.stage.NameMaterial(spawn.Body.Material))
	data := args.Get("data").Lua
	if c.TopLevel {
		spawn.Data = digestOf(data)
	}
	id, err := h.stage.Spawn(spawn)
	c.Must(err)
	if c.TopLevel {
		spawn.Body.ID = id
		h.declare(declaredBody{spawn.Body, attributes, data, id >= h.sim.NextID()})
	} else {
		h.SetData(id, data)
	}
	c.Return(h.Get(id))
}

func (h *Handles) declare(b declaredBody) {
	id := b.values.ID
	h.top.bodies[id], h.top.order = b, append(h.top.order, id)
	h.top.tagged[b.values.Tag] = append(h.top.tagged[b.values.Tag], id)
	if b.isNew {
		h.spawned[id] = h.Get(id)
	} else {
		h.spawned[id] = h.top.inherit(id)
	}
}

// DeclareField notes that the top level has added a field, whose bodies it cannot iterate over.
func (h *Handles) DeclareField(tag string) { h.top.fieldTags[tag] = true }

// Inherit prepares a reload, before there are any handles. An unchanged spawn of a removed body gets a copy of its handle.
func (h *Handles) Inherit(old *Handles, copyOf func(lua.LValue) lua.LValue) {
	h.reserve(len(old.spawned))
	h.top.inherit = func(id world.ID) *lua.LUserData {
		if earlier := old.spawned[id]; earlier != nil && Of(earlier).Removed() {
			return copyOf(earlier).(*lua.LUserData)
		}
		return h.Get(id)
	}
}

func (h *Handles) reserve(spawns int) {
	h.living, h.spawned = make(map[world.ID]*lua.LUserData, spawns), make(map[world.ID]*lua.LUserData, spawns)
	h.top.bodies = make(map[world.ID]declaredBody, spawns)
	h.top.tagged, h.top.fieldTags = map[string][]world.ID{}, map[string]bool{}
}

// EndTopLevel makes the top level's handles show live values. A body that a reload kept also keeps its data.
func (h *Handles) EndTopLevel() {
	for id, declared := range h.top.bodies {
		if declared.isNew {
			h.SetData(id, declared.data)
		}
	}
	h.top = topLevel{}
}
