package api

import (
	"errors"
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"rubble/engine/async"
	"rubble/engine/physics"
	"rubble/engine/world"
	"rubble/scripting/api/schema"
)

var potentialEntries = []Entry{
	{
		Name: "potential", Place: TopLevel, Yields: true,
		Help: "Adds a force between pairs of bodies, which is the derivative of their energy. It runs natively if it can.",
		Args: []Key{
			{
				Name: "fn", Type: Function, Annotation: "fun(r: number, a: body, b: body): number?", Required: true,
				Help: "fn(r, a, b) returns the energy of a pair at the distance r, or nil for none. a is the older, or has the first material of between.",
			},
			{Name: "options", Type: Table, Keys: []Key{
				{Name: "range", Type: Number, Min: world.Smallest, Max: world.Largest, Help: "Pairs further apart have no energy. Without it, all pairs count."},
				{Name: "between", Type: Pair, Longest: schema.LongestName, Help: "Only pairs of these two materials count."},
			}},
		},
	},
	{
		Name: "potential_energy", Place: InHooks, Yields: true,
		Help: "The energy that is now in potentials, springs, attraction and uniform gravity.",
		Results: []Key{
			{Name: "energy", Type: Number},
			{Name: "virial", Type: Number, Help: "The sum over all pairs of their distance times the force that drives them apart."},
		},
	},
}

// potential is a call of potential.
type potential struct {
	fn      Value
	reach   float64 // 0 is no limit
	between *world.MaterialPair
}

// potentials holds those of a script, and gives each to the simulation as a program if it can, or else as calls of Lua.
type potentials struct {
	functions *functions
	host      *host
	list      []potential
}

const mostPotentials = 256

func (ps *potentials) add(c call) {
	options := c.Table(1)
	added := potential{fn: c.Arg(0), reach: options.Get("range").Number}
	added.fn.Site = c.Site()
	if len(ps.list) == mostPotentials {
		c.Fail("there are already %d potentials, which is the most; one function can serve many materials", mostPotentials)
	}
	if options.Has("between") {
		given := c.L.Get(2).(*lua.LTable).RawGetString("between").(*lua.LTable) // its order is lost in the checked value
		added.between = &world.MaterialPair{given.RawGetInt(1).String(), given.RawGetInt(2).String()}
	}
	ps.list = append(ps.list, added)
}

// refuseAsync names the first potential.
func (ps *potentials) refuseAsync(settings Settings) error {
	if len(ps.list) == 0 || !settings.isAsync() {
		return nil
	}
	return ps.functions.binder.ErrorAt(ps.list[0].fn.Site, "potential: %v; use lockstep mode", async.ErrPotential)
}

// install translates the potentials anew, and reports whether one of them runs in Lua.
func (ps *potentials) install() (runsLua bool, err error) {
	installed := make([]physics.Potential, len(ps.list))
	for i, p := range ps.list {
		installed[i], err = ps.translate(p)
		if err != nil {
			return false, placeLimit(p.fn, err)
		}
		runsLua = runsLua || !installed[i].Concurrent
		ps.checkRange(p)
	}
	for i := range installed {
		installed[i].Concurrent = !runsLua // so that they add up in their order
	}
	ps.functions.sim.Internals().SetPotentials(installed)
	return runsLua, nil
}

func (ps *potentials) translate(p potential) (physics.Potential, error) {
	f := ps.functions
	inLua := &luaPotential{functions: f, potential: p}
	form := physics.Potential{
		Energy: inLua.energies, Pull: inLua.pulls, Blame: inLua.blame, Range: p.reach, Between: p.between, ReadsBodies: true,
	}
	translation, err := f.translator.Potential(p.fn.Lua)
	switch {
	case err != nil:
	case translation.Program != nil:
		form.Energy, form.Pull = translation.Program.OnPairs, translation.Pull.OnPairs
		form.Concurrent, form.ReadsBodies = true, translation.Pull.ReadsWorld()
		if translation.Forceless {
			ps.host.run.Notice(fmt.Sprintf("%s: this potential gives no force, as that comes only from r and not from a "+
				"body's pos; write the energy as a function of r", p.fn.Site))
		}
	default:
		f.reportFallback("potential", p.fn, translation.Refusal, ps.host.run.Notice)
		inLua.lessEffects, err = f.translator.PotentialLessEffects(p.fn.Lua)
	}
	return form, err
}

func (ps *potentials) checkRange(p potential) {
	space := ps.functions.sim.Space()
	if side := min(space.Size.X, space.Size.Y, space.Size.Z); space.Boundary == world.Wrap && p.reach > side/2 {
		ps.host.run.Notice(fmt.Sprintf("%s: this potential's range is more than half of the wrapping box, but only the "+
			"nearest image of each body counts; lower the range, or enlarge the world", p.fn.Site))
	}
}

// energy implements potential_energy.
func (ps *potentials) energy(c call) {
	if isInStep(c.ReadOnly) {
		c.Fail("a %s function may not call it, as the step is under way; do it in update()", c.ReadOnly)
	}
	_, err := ps.install()
	c.Must(err)
	var energy, virial float64
	c.InEngine(func() error {
		energy, virial, err = ps.functions.sim.PotentialEnergy()
		if failed, ok := errors.AsType[*failure](err); ok {
			return failed.explain(ps.functions)
		}
		return err
	})
	c.Return(lua.LNumber(energy))
	c.Return(lua.LNumber(virial))
}
