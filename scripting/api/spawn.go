package api

import (
	"slices"

	"rubble/engine/world"
)

var spawnEntries = []Entry{{
	Name: "spawn", Help: "Adds one body, even where it overlaps another.", Changes: true, run: spawn,
	Args:    []Key{{Name: "body", Type: Table, Keys: spawnKeys}},
	Results: []Key{{Name: "body", Type: Body}},
}}

const defaultRadius, defaultMass = 0.5, 1

// longestName bounds the names that the program keeps outside the script's memory.
const longestName = 200

var spawnKeys = slices.Concat([]Key{
	zeroVector("pos", "Position of its centre."),
	zeroVector("vel", "Velocity."),
	positive("radius", defaultRadius, "Radius."),
	positive("mass", defaultMass, "Mass."),
	flag("fixed", "It never moves."),
	flag("attracts", "It pulls on all others."),
	zeroVector("spin", "Angular velocity."),
}, labelKeys, []Key{
	{Name: "data", Type: Any, Help: "Any value that state may hold."},
})

var labelKeys = []Key{
	{Name: "color", Type: Color, Help: "Without one, the window chooses."},
	{Name: "tag", Type: String, Longest: longestName, Help: "A name for bodies(tag) to select by."},
	{Name: "material", Type: String, Longest: longestName, Help: "A name for response's between."},
}

func zeroVector(name, help string) Key {
	return Key{Name: name, Type: Vector, Default: VectorValue(world.Vec3{}), Help: help}
}

// SpawnCall is a call of spawn.
type SpawnCall struct {
	Site Site
	Body world.Body
	Data Digest // of its data, at the top level
}

func spawn(c call) int {
	args := c.table(0)
	values := world.Body{Radius: defaultRadius, Mass: defaultMass}
	for i := range args.given {
		setBodyField(&values, args.given[i].name, &args.given[i].value)
	}
	c.must(c.stage.NameMaterial(values.Material))
	data := args.get("data").lua
	if c.top == nil {
		id, err := c.stage.Spawn(SpawnCall{Body: values})
		c.must(err)
		c.setData(id, data)
		return c.result(c.handle(id))
	}
	id, err := c.stage.Spawn(SpawnCall{Site: c.site(), Body: values, Data: digestOf(data)})
	c.must(err)
	values.ID = id
	isNew := id >= c.sim.NextID()
	c.bodies.declared[id], c.bodies.order = declaredBody{values, data, isNew}, append(c.bodies.order, id)
	if isNew {
		c.bodies.spawned[id] = c.handle(id)
	} else {
		c.bodies.spawned[id] = c.heritage.spawned(id)
	}
	return c.result(c.bodies.spawned[id])
}

// settleSpawns lets the top level's bodies show their live values. One that was kept also keeps its data.
func (s *Script) settleSpawns() {
	for id, declared := range s.bodies.declared {
		if declared.isNew {
			s.setData(id, declared.data)
		}
	}
	s.bodies.declared, s.bodies.order, s.bodies.fieldTags = nil, nil, nil
}
