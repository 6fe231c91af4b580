package load

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"rubble/engine/field"
	"rubble/engine/physics"
	"rubble/engine/world"
	"rubble/scripting/api"
	"rubble/scripting/sandbox"
)

// dropped returns the running script's groups that the draft does not keep, in order of their ids.
func (d *draft) dropped() []*group {
	if d.Fresh {
		return nil
	}
	dropped := slices.DeleteFunc(slices.Clone(d.base.groups), d.matcher.claimed)
	slices.SortFunc(dropped, func(a, b *group) int { return cmp.Compare(a.first, b.first) })
	return dropped
}

// place lays out the new fields, clear of every body that will be there after the commit.
func (d *draft) place(dropped []*group, space world.Space, seed int64) error {
	if len(d.result.added) == 0 {
		return nil
	}
	if err := d.checkTotal(dropped); err != nil {
		return err
	}
	unplaced := slices.DeleteFunc(slices.Clone(d.result.added), func(g *declared) bool { return g.bodies != nil })
	if len(unplaced) == 0 {
		return nil
	}
	there, taken, nextCopy := occupied{list: d.obstacles(dropped)}, d.keptStreams(), map[field.Spec]int{}
	walls := LayOut(d.wallsToCome, space)
	var repeats sandbox.Repeats
	for i, g := range unplaced {
		began, stream := time.Now(), Stream{g.call.Spec, nextCopy[g.call.Spec]}
		for taken[stream] {
			stream.Copy++
		}
		g.copy, nextCopy[stream.Spec] = stream.Copy, stream.Copy+1
		obstacles := AndWalls(there.obstaclesFor(stream.Spec.Count, i, space), walls)
		var err error
		g.bodies, err = PlaceField(d.result.Script.Stopped, g.call, d.centre(g), space, obstacles, stream.Seed(seed, 0))
		if err != nil {
			return d.unplacedAt(g.site, err)
		}
		if i < len(unplaced)-1 {
			there.list = appendObstacles(there.list, g.bodies)
		}
		repeats.Add(g.site.File, g.site.Line, time.Since(began))
		if limit := d.loader.Limits.Time; repeats.Charged > limit {
			return d.timeLimitAt(g.site, limit)
		}
	}
	return nil
}

// occupied is the bodies that the next field must keep clear of.
type occupied struct {
	list  []field.Obstacle
	index physics.Spheres // of the first index.Len() of list
}

func (o *occupied) obstaclesFor(count, earlierFields int, space world.Space) field.Obstacles {
	if earlierFields < fieldsBeforeIndex || !SearchPays(count, len(o.list), earlierFields) {
		return field.Obstacles{List: o.list}
	}
	for _, obstacle := range o.list[o.index.Len():] {
		o.index.Add(obstacle.Pos, obstacle.Radius)
	}
	return field.Obstacles{Touch: func(pos world.Vec3, radius float64) bool { return o.index.Touch(space, pos, radius) }}
}

func (d *draft) unplacedAt(site api.Site, cause error) error {
	err := d.result.Script.ErrorAt(site, fmt.Errorf("field: %w", cause))
	if fault, ok := errors.AsType[*sandbox.Error](err); ok {
		fault.Interrupted = errors.Is(cause, field.ErrStopped)
	}
	return err
}

func (d *draft) timeLimitAt(site api.Site, limit time.Duration) error {
	err := d.result.Script.ErrorAt(site, fmt.Errorf("time limit: the fields of this loop took over %v to place; make fewer and larger ones", limit))
	if fault, ok := errors.AsType[*sandbox.Error](err); ok {
		fault.Limit, fault.Varies = true, true
	}
	return err
}

func (d *draft) checkTotal(dropped []*group) error {
	total := 0
	if !d.Fresh {
		total = d.loader.Sim.Len()
	}
	for _, g := range dropped {
		for range g.living(d.loader.Sim) {
			total--
		}
	}
	for _, g := range d.result.added {
		total += g.count
		if err := CheckRoom(total, d.loader.Limits.Bodies); err != nil {
			return d.result.Script.ErrorAt(g.site, err)
		}
	}
	return nil
}

func (d *draft) obstacles(dropped []*group) []field.Obstacle {
	var obstacles []field.Obstacle
	if !d.Fresh {
		for body := range d.loader.Sim.All() {
			for len(dropped) > 0 && body.ID >= dropped[0].first+world.ID(dropped[0].count) {
				dropped = dropped[1:]
			}
			if len(dropped) == 0 || body.ID < dropped[0].first {
				obstacles = append(obstacles, field.Obstacle{Pos: body.Pos, Radius: body.Radius})
			}
		}
	}
	for _, g := range d.result.added {
		if g.bodies != nil {
			obstacles = appendObstacles(obstacles, g.bodies)
		}
	}
	return obstacles
}

func appendObstacles(obstacles []field.Obstacle, bodies Batch) []field.Obstacle {
	for i := range bodies.Len() {
		body := bodies.Body(i)
		obstacles = append(obstacles, field.Obstacle{Pos: body.Pos, Radius: body.Radius})
	}
	return obstacles
}

func (d *draft) keptStreams() map[Stream]bool {
	taken := map[Stream]bool{}
	for _, g := range d.result.calls {
		if g.kept != nil && g.call != nil {
			taken[Stream{g.call.Spec, g.copy}] = true
		}
	}
	return taken
}

// centre returns the body that a field orbits: as it is now if it lives, and else as it was declared.
func (d *draft) centre(g *declared) world.Body {
	if now, ok := d.loader.Sim.Body(g.call.Orbit.ID); ok {
		return now
	}
	return g.call.Orbit
}
