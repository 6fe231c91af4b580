package scenario

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"time"

	"rubble/engine/field"
	"rubble/engine/world"
	"rubble/scripting/sandbox"
)

// dropped returns the running script's groups that the draft does not keep, in order of their ids.
func (d *draft) dropped() []*group {
	if d.fresh {
		return nil
	}
	dropped := slices.DeleteFunc(slices.Clone(d.s.groups), func(g *group) bool { return d.matcher.claimed(g) })
	slices.SortFunc(dropped, func(a, b *group) int { return cmp.Compare(a.first, b.first) })
	return dropped
}

// living yields those of a group's bodies that have not been removed. The loop may remove them.
func (s *Scenario) living(g *group) iter.Seq[world.ID] {
	return func(yield func(world.ID) bool) {
		id, ok := s.sim.After(g.first - 1)
		for ok && id < g.first+world.ID(g.count) && yield(id) {
			id, ok = s.sim.After(id)
		}
	}
}

// place lays out the new fields, clear of every body that will be there after the commit.
func (d *draft) place(space world.Space, seed int64) error {
	if len(d.added) == 0 {
		return nil
	}
	dropped := d.dropped()
	if err := d.checkTotal(dropped); err != nil {
		return err
	}
	unplaced := slices.DeleteFunc(slices.Clone(d.added), func(g *declared) bool { return g.bodies != nil })
	if len(unplaced) == 0 {
		return nil
	}
	obstacles, taken := d.obstacles(dropped), d.keptStreams()
	var repeats sandbox.Repeats
	for i, g := range unplaced {
		began, stream := time.Now(), stream{spec: g.call.Spec}
		for taken[stream] {
			stream.copy++
		}
		taken[stream], g.copy = true, stream.copy
		var err error
		if g.bodies, err = placeField(g.call, d.centre(g), space, obstacles, stream.seed(seed, 0)); err != nil {
			return d.script.ErrorAt(g.site, fmt.Errorf("field: %w", err))
		}
		if i < len(unplaced)-1 {
			obstacles = appendObstacles(obstacles, g.bodies)
		}
		if repeats.Add(g.site.File, g.site.Line, time.Since(began)); repeats.Charged > d.s.options.Limits.Time {
			return d.script.ErrorAt(g.site, fmt.Errorf("time limit: the fields of this loop took over %v to place; make fewer and larger ones", d.s.options.Limits.Time))
		}
	}
	return nil
}

func (d *draft) checkTotal(dropped []*group) error {
	total := 0
	if !d.fresh {
		total = d.s.sim.Len()
	}
	for _, g := range dropped {
		for range d.s.living(g) {
			total--
		}
	}
	for _, g := range d.added {
		total += g.count
		if err := d.s.checkRoom(total); err != nil {
			return d.script.ErrorAt(g.site, err)
		}
	}
	return nil
}

func (d *draft) obstacles(dropped []*group) []field.Obstacle {
	var obstacles []field.Obstacle
	if !d.fresh {
		for body := range d.s.sim.All() {
			for len(dropped) > 0 && body.ID >= dropped[0].first+world.ID(dropped[0].count) {
				dropped = dropped[1:]
			}
			if len(dropped) == 0 || body.ID < dropped[0].first {
				obstacles = append(obstacles, field.Obstacle{Pos: body.Pos, Radius: body.Radius})
			}
		}
	}
	for _, g := range d.added {
		if g.bodies != nil {
			obstacles = appendObstacles(obstacles, g.bodies)
		}
	}
	return obstacles
}

func appendObstacles(obstacles []field.Obstacle, bodies batch) []field.Obstacle {
	for i := range bodies.Len() {
		body := bodies.Body(i)
		obstacles = append(obstacles, field.Obstacle{Pos: body.Pos, Radius: body.Radius})
	}
	return obstacles
}

func (d *draft) keptStreams() map[stream]bool {
	taken := map[stream]bool{}
	for _, g := range d.groups {
		if g.kept != nil && g.call != nil {
			taken[stream{g.call.Spec, g.copy}] = true
		}
	}
	return taken
}

// centre returns the body that a field orbits: as it is now if it lives, and else as it was declared.
func (d *draft) centre(g *declared) world.Body {
	if now, ok := d.s.sim.Body(g.call.Orbit.ID); ok {
		return now
	}
	return g.call.Orbit
}
