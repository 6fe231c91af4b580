package api

import (
	"errors"
	"fmt"
	"math"

	lua "github.com/yuin/gopher-lua"

	"rubble/engine/sim"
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
		Help: "The energy that is now in potentials, attraction and uniform gravity.",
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
	return ps.functions.binder.ErrorAt(ps.list[0].fn.Site, "potential: %v; use lockstep mode", sim.ErrPotentialInAsync)
}

// install translates the potentials anew, and reports whether one of them runs in Lua.
func (ps *potentials) install() (runsLua bool, err error) {
	f := ps.functions
	installed := make([]sim.Potential, len(ps.list))
	for i, p := range ps.list {
		translation, err := f.translator.Potential(p.fn.Lua)
		if err != nil {
			return false, placeLimit(p.fn, err)
		}
		inLua := luaPotential{f, p}
		installed[i] = sim.Potential{
			Energy: inLua.energies, Pull: inLua.pulls, Blame: inLua.blame, Range: p.reach, Between: p.between, ReadsBodies: true,
		}
		if native := &installed[i]; translation.Program != nil {
			native.Energy, native.Pull = translation.Program.OnPairs, translation.Pull.OnPairs
			native.Concurrent, native.ReadsBodies = true, translation.Pull.ReadsWorld()
		} else {
			f.reportFallback("potential", p.fn, translation.Refusal, ps.host.run.Notice)
			runsLua = true
		}
		ps.checkRange(p)
	}
	f.sim.SetPotentials(installed)
	return runsLua, nil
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
	if c.ReadOnly != "" && c.ReadOnly != "each" && c.ReadOnly != "sum" {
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

// luaPotential calls a potential's function in Lua.
type luaPotential struct {
	functions *functions
	potential
}

func (p luaPotential) at(distance float64, a, b world.ID) (float64, error) {
	f := p.functions
	outer := f.binder.ReadOnly
	f.binder.ReadOnly = "potential"
	result, err := f.callInLua(p.fn, lua.LNumber(distance), f.bodies.Get(a), f.bodies.Get(b))
	f.binder.ReadOnly = outer
	energy, isNumber := result.(lua.LNumber)
	if err == nil && result != lua.LNil && (!isNumber || !(math.Abs(float64(energy)) <= math.MaxFloat64)) {
		err = f.binder.ErrorAt(p.fn.Site, "potential: the energy of bodies %d and %d at the distance %s is %s; it must be a finite number",
			a, b, schema.FormatNumber(distance), schema.Describe(result))
	}
	return float64(energy), err
}

func (p luaPotential) energies(pairs *sim.Pairs) (err error) {
	ids := pairs.View.Bodies.ID
	for i := 0; i < len(pairs.Square) && err == nil; i++ {
		pairs.Result[i], err = p.at(math.Sqrt(pairs.Square[i]), ids[pairs.A[i]], ids[pairs.B[i]])
	}
	return err
}

// stencil gives a derivative of the fourth order from the values at some steps from a point, each with its weight.
type stencil []struct{ steps, weight float64 }

var (
	central  = stencil{{-2, 1}, {-1, -8}, {1, 8}, {2, -1}}
	backward = stencil{{0, 25}, {-1, -48}, {-2, 36}, {-3, -16}, {-4, 3}}
)

// stepShare, of the distance, balances the error of a stencil on a steep potential against that of rounding.
const stepShare = 1.0 / (1 << 13)

// pulls takes differences, as Lua gives only values. It never asks beyond the range.
func (p luaPotential) pulls(pairs *sim.Pairs) error {
	ids := pairs.View.Bodies.ID
	for i, square := range pairs.Square {
		distance, sum, points := math.Sqrt(square), 0.0, central
		step := distance * stepShare
		if p.reach > 0 && distance+2*step > p.reach {
			points = backward
		}
		for _, point := range points {
			energy, err := p.at(distance+float64(point.steps*step), ids[pairs.A[i]], ids[pairs.B[i]])
			if err != nil {
				return err
			}
			sum += float64(point.weight * energy)
		}
		pairs.Result[i] = sum / (12 * step) / distance
	}
	return nil
}

// blame is safe to call concurrently.
func (p luaPotential) blame(a, b world.ID, distance float64) error {
	message := fmt.Sprintf("potential: the force between bodies %d and %d at the distance %s is not finite, or too great to follow",
		a, b, schema.FormatNumber(distance))
	return &failure{p.functions, p.fn.Site, message, func() error {
		_, err := p.at(distance, a, b)
		return err
	}}
}
