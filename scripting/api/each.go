package api

import (
	"errors"
	"math"
	"slices"
	"sync/atomic"

	lua "github.com/yuin/gopher-lua"

	"rubble/engine/expr"
	"rubble/engine/physics"
	"rubble/engine/sim"
	"rubble/engine/world"
	"rubble/scripting/api/body"
	"rubble/scripting/api/schema"
	"rubble/scripting/api/vec3"
	"rubble/scripting/native"
)

var onlyTagged = Key{Name: "tag", Type: String, Help: "Only those with this tag."}

var eachEntries = []Entry{
	{
		Name: "each", Place: InHooks, Changes: true, Yields: true,
		Help: "Calls a function for every body, natively if it can. All calls see the bodies as they were before, apart from their own changes.",
		Args: []Key{
			{Name: "fn", Type: Function, Annotation: "fun(body: body)", Required: true, Help: "fn(body) may change, push or remove that body, and no other."},
			onlyTagged,
		},
	},
	{
		Name: "sum", Place: InHooks, Yields: true, Help: "Adds up a function of every body, in order of creation, natively if it can.",
		Args: []Key{
			{Name: "fn", Type: Function, Annotation: "fun(body: body): number|vector?", Required: true, Help: "fn(body) returns a number or a vector, or nil to add nothing."},
			onlyTagged,
		},
		Results: []Key{{Name: "total", Type: Number | Vector, Annotation: "any", Help: "A number or a vector, as fn gives. It is the number 0 if nothing was added."}},
	},
}

// allBodies implements each and sum. Where a program fails they start again in Lua, which then gives the error.
type allBodies struct {
	functions *functions
	host      *host
	vectors   *vec3.Class

	slots   []int32 // of the bodies that the last program ran for
	results []float64
}

// bodiesInBlock is how many a worker takes at a time.
const bodiesInBlock = 256

// translate returns a program, or none once it has told why.
func (a *allBodies) translate(c call, translate func(lua.LValue) (native.Translation, error)) native.Translation {
	fn := c.Arg(0)
	fn.Site = c.Site()
	translation, err := translate(fn.Lua)
	c.Must(placeLimit(fn, err))
	if translation.Program == nil {
		a.functions.reportFallback(c.Entry.Name, fn, translation.Refusal, a.host.run.Notice)
	}
	return translation
}

// runNatively reports whether there is a program, and it has given its results for all bodies that the call selects.
func (a *allBodies) runNatively(c call, program *expr.Program) (view *physics.View, ok bool) {
	if program == nil {
		return nil, false
	}
	simulation, tag, width := a.functions.sim, c.Arg(1), program.Results()
	view, a.slots = simulation.Internals().View(), a.slots[:0]
	number := view.Bodies.TagNumber(tag.Text)
	for slot, row := range view.Bodies.Row {
		if row >= 0 && (!tag.IsSet() || view.Bodies.TagOf(int32(slot)) == number) {
			a.slots = append(a.slots, int32(slot))
		}
	}
	if len(a.slots)*width > mostResults {
		return nil, false
	}
	a.results = slices.Grow(a.results[:0], len(a.slots)*width)[:len(a.slots)*width]
	var failed atomic.Bool
	c.InEngine(func() error {
		err := simulation.Internals().Share((len(a.slots)+bodiesInBlock-1)/bodiesInBlock, func(block int) {
			first := block * bodiesInBlock
			if !program.OnBodies(view, a.slots[first:min(first+bodiesInBlock, len(a.slots))], a.results[first*width:]) {
				failed.Store(true)
			}
		}, c.Sandbox.Stopped)
		if errors.Is(err, sim.ErrStopped) {
			failed.Store(true) // Lua's first instruction raises the reason
			return nil
		}
		return err
	})
	return view, !failed.Load()
}

// mostResults bounds the memory of a native call, as the limit on a script's memory does that of one in Lua.
const mostResults = 1 << 27

// isInStep reports whether a kind of function, as a binder's ReadOnly names it, is one that a step calls.
func isInStep(kind string) bool { return kind != "" && kind != "each" && kind != "sum" }

// inLua calls visit for each body that the call selects. Meanwhile Lua may not change the world.
func (a *allBodies) inLua(c call, visit func(id world.ID)) {
	outer, tag, after := c.ReadOnly, c.Arg(1), a.functions.sim.After
	defer func() { c.ReadOnly = outer }()
	if !isInStep(outer) {
		c.ReadOnly = c.Entry.Name
	}
	if tag.IsSet() {
		after = func(id world.ID) (world.ID, bool) { return a.functions.sim.Internals().AfterTagged(id, tag.Text) }
	}
	for id, found := after(0); found; id, found = after(id) {
		visit(id)
	}
}

func (a *allBodies) each(c call) {
	bodies, translation := a.functions.bodies, a.translate(c, a.functions.translator.Each)
	if view, ok := a.runNatively(c, translation.Program); ok {
		c.InEngine(func() error { return a.assign(view, &translation) })
		return
	}
	fn := c.Arg(0).Lua
	var ids []world.ID
	var changes [][]body.Change
	a.inLua(c, func(id world.ID) {
		made, err := bodies.Visit(id, func() error {
			_, err := c.Sandbox.Call(fn, bodies.Get(id))
			return err
		})
		c.Must(err)
		if len(made) > 0 {
			ids, changes = append(ids, id), append(changes, made)
		}
	})
	c.InEngine(func() (err error) {
		for i := 0; i < len(ids) && err == nil; i++ {
			err = bodies.Apply(ids[i], changes[i])
		}
		return err
	})
}

// assign makes the changes that the results of an each program stand for.
func (a *allBodies) assign(view *physics.View, translation *native.Translation) error {
	bodies, width := a.functions.bodies, translation.Program.Results()
	blank := make([]body.Change, len(translation.Assignments))
	for i, assignment := range translation.Assignments {
		blank[i] = bodies.ChangeTo(assignment.Field, assignment.Constant)
	}
	// A change is large, so it is copied only where the last body had that of another assignment.
	changes, copied := make([]body.Change, len(blank)), make([]*body.Change, len(blank))
	for i, slot := range a.slots {
		made := 0
		for k := range translation.Assignments {
			assignment := &translation.Assignments[k]
			results := a.results[i*width+assignment.When:]
			if results[0] == 0 {
				continue
			}
			if copied[made] != &blank[k] {
				changes[made], copied[made] = blank[k], &blank[k]
			}
			made++
			switch value := &changes[made-1].Value; {
			case assignment.Width == 1:
				value.Number = results[1]
			case assignment.Width == 3 && assignment.Field == "color":
				value.Color, _ = schema.ColorOf(world.Vec3{X: results[1], Y: results[2], Z: results[3]})
			case assignment.Width == 3:
				value.Vector = world.Vec3{X: results[1], Y: results[2], Z: results[3]}
			}
		}
		if err := bodies.Apply(view.Bodies.ID[slot], changes[:made]); err != nil {
			return err
		}
	}
	return nil
}

// total is a sum so far. Its width is 0 until something is added, and then 1 for numbers or 3 for vectors.
type total struct {
	parts [3]float64
	width int
}

func (t *total) add(parts ...float64) {
	t.width = len(parts)
	for i, part := range parts {
		t.parts[i] += part
	}
}

func (a *allBodies) sum(c call) {
	var sum total
	var program *expr.Program
	if c.ReadOnly == "" { // else the caller may see a body otherwise than the workers would
		program = a.translate(c, a.functions.translator.Sum).Program
	}
	if _, ok := a.runNatively(c, program); ok {
		for terms := range slices.Chunk(a.results, program.Results()) {
			if terms[0] != 0 {
				sum.add(terms[1:]...)
			}
		}
	} else {
		fn := c.Arg(0).Lua
		a.inLua(c, func(id world.ID) { a.addInLua(c, fn, id, &sum) })
	}
	if sum.width == 3 {
		c.Return(a.vectors.New(world.Vec3{X: sum.parts[0], Y: sum.parts[1], Z: sum.parts[2]}))
	} else {
		c.Return(lua.LNumber(sum.parts[0]))
	}
}

func (a *allBodies) addInLua(c call, fn lua.LValue, id world.ID, sum *total) {
	result, err := c.Sandbox.Call(fn, a.functions.bodies.Get(id))
	c.Must(err)
	if result == lua.LNil {
		return
	}
	var parts []float64
	if x, isNumber := result.(lua.LNumber); isNumber {
		parts = []float64{float64(x)}
	} else if v, isVector := c.ToVector(result); isVector {
		parts = []float64{v.X, v.Y, v.Z}
	}
	if parts == nil || slices.ContainsFunc(parts, func(x float64) bool { return math.IsNaN(x) || math.IsInf(x, 0) }) {
		c.Fail("the result for body %d is %s; it must be a finite number or vector, or nil", id, schema.Describe(result))
	}
	if sum.width != 0 && sum.width != len(parts) {
		c.Fail("the result for body %d is %s, unlike those before; all must be numbers, or all vectors", id, schema.Describe(result))
	}
	sum.add(parts...)
}
