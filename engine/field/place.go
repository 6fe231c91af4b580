package field

import (
	"cmp"
	"math"

	"rubble/engine/world"
)

// ball is a body's place and radius.
type ball struct {
	at     point
	radius float64
}

// Placed is a field that is ready to be added. It keeps 32 bytes a body and works out the rest on demand.
type Placed struct {
	spec   Spec
	space  world.Space
	balls  []ball
	motion uint64 // seeds each body's own stream
	drift  point  // the mass-weighted mean of the raw velocities
}

// Place puts spec.Count bodies wholly inside their shape and a reflecting box, so that they overlap
// neither each other nor an obstacle. If there is no room for them the error is a *FullError.
func Place(spec Spec, space world.Space, obstacles []Obstacle, seed uint64) (*Placed, error) {
	return PlaceUntil(nil, spec, space, Obstacles{List: obstacles}, seed)
}

// PlaceUntil is Place that asks stopped every few microseconds, and returns ErrStopped once that is true.
func PlaceUntil(stopped func() bool, spec Spec, space world.Space, obstacles Obstacles, seed uint64) (_ *Placed, err error) {
	defer catchStop(&err)
	space = space.Flattened()
	spec.Shape, spec.Size = cmp.Or(spec.Shape, Box), cmp.Or(spec.Size, space.Size)
	if err := spec.validate(space); err != nil {
		return nil, err
	}
	if space.Flat {
		spec.flatten()
		obstacles.List = flattened(obstacles.List)
	}
	rng := newRandom(seed)
	placed := &Placed{spec: spec, space: space, motion: rng.bits()}
	if spec.Count == 0 {
		return placed, nil
	}
	region, err := newRegion(&spec, space)
	if err != nil {
		return nil, err
	}
	region.stopped = stopped
	arrange := scatter
	if spec.Shape == Lattice {
		arrange = stack
	}
	if placed.balls, err = arrange(&spec, region, newObstacleSet(obstacles, region, spec.RadiusHi), rng); err != nil {
		return nil, err
	}
	if region.wraps {
		for i := range placed.balls {
			placed.balls[i].at = region.imageNear(placed.balls[i].at, point{})
		}
	}
	placed.findDrift()
	return placed, nil
}

// Len returns the number of bodies.
func (p *Placed) Len() int { return len(p.balls) }

// Body returns the position, velocity, spin, radius and mass of body i, counting from 0.
func (p *Placed) Body(i int) world.Body {
	b, rng := p.balls[i], p.streamOf(i)
	vel, spin := pointOf(p.spec.Velocity), point{}
	if p.spec.Dispersion > 0 {
		vel = vel.plus(p.rawVelocity(&rng).minus(p.drift), p.spec.Dispersion)
	}
	if p.spec.Orbit != nil {
		vel = vel.plus(p.orbitalVelocity(b.at), 1)
	}
	if p.spec.Spin > 0 {
		spin = spin.plus(rng.gaussian(), p.spec.Spin)
	}
	body := world.Body{Pos: b.at.vec3(), Vel: vel.vec3(), Spin: spin.vec3(), Radius: b.radius, Mass: p.spec.massOf(b.radius)}
	if p.space.Flat {
		body.Flatten()
	}
	return body
}

func (p *Placed) streamOf(i int) random { return *newRandom(p.motion + uint64(i)) }

// rawVelocity has no part across a box that is one diameter thick: it would rattle there without end.
func (p *Placed) rawVelocity(rng *random) point {
	v := rng.gaussian()
	for axis, size := range pointOf(p.space.Size) {
		if p.space.Boundary == world.Reflect && isFlat(size, p.spec.RadiusHi) {
			v[axis] = 0
		}
	}
	return v
}

func (p *Placed) findDrift() {
	if p.spec.Dispersion == 0 {
		return
	}
	momentum, total := point{}, 0.0
	for i, b := range p.balls {
		rng, mass := p.streamOf(i), p.spec.massOf(b.radius)
		momentum = momentum.plus(p.rawVelocity(&rng), mass)
		total += mass
	}
	p.drift = point{momentum[0] / total, momentum[1] / total, momentum[2] / total}
}

func (p *Placed) orbitalVelocity(at point) point {
	orbit := p.spec.Orbit
	out := at.minus(pointOf(orbit.Pos))
	along := point{out[2], 0, -out[0]}
	if p.space.Flat {
		out[2], along = 0, point{-out[1], out[0], 0}
	}
	distance := math.Sqrt(out.squared())
	if distance == 0 {
		return pointOf(orbit.Vel)
	}
	if along.squared() == 0 { // right above or below the body
		along = point{1, 0, 0}
	}
	return pointOf(orbit.Vel).plus(along, math.Sqrt(p.space.G*orbit.Mass/distance)/math.Sqrt(along.squared()))
}
