package load

import (
	"cmp"
	"fmt"

	"rubble/engine/sim"
	"rubble/engine/world"
	"rubble/scripting/api/link"
)

// linkEnds is what a link of the top level is known by over a reload. Links with the same ends are matched in order.
type linkEnds struct {
	a, b  world.ID
	point world.Vec3
}

func endsOf(l *world.Link) linkEnds { return linkEnds{l.A, l.B, l.Point} }

// linkPlan is the links that a top level declares, and what they do to those of the running script.
type linkPlan struct {
	calls     []link.Call
	earlier   []*link.Call // for each of calls: the one whose link it takes over, or nil
	unclaimed map[linkEnds][]*link.Call
	added     int
}

func newLinkPlan(running []link.Call) linkPlan {
	plan := linkPlan{unclaimed: make(map[linkEnds][]*link.Call, len(running))}
	for i := range running {
		ends := endsOf(&running[i].Link)
		plan.unclaimed[ends] = append(plan.unclaimed[ends], &running[i])
	}
	return plan
}

// Link keeps a link with the same ends. One that has ended stays so, unless more than its colour or tag has changed.
func (d *draft) Link(call link.Call) (world.LinkID, error) {
	plan, values, ends := &d.result.links, &call.Link, endsOf(&call.Link)
	if err := CheckLinks(len(plan.calls) + 1); err != nil {
		return 0, err
	}
	var earlier *link.Call
	if same := plan.unclaimed[ends]; len(same) > 0 {
		earlier, plan.unclaimed[ends] = same[0], same[1:]
		if call.Measured && earlier.Measured {
			values.Length = earlier.Link.Length // a body from state has moved since
		}
		values.ID = earlier.Link.ID
		relabelled := earlier.Link
		relabelled.Color, relabelled.Tag = values.Color, values.Tag
		if _, alive := d.loader.Sim.Link(values.ID); !alive && relabelled != *values {
			earlier = nil
		}
	}
	if earlier == nil {
		values.ID = d.loader.Sim.Internals().NextLinkID() + world.LinkID(plan.added)
		plan.added++
	}
	plan.calls, plan.earlier = append(plan.calls, call), append(plan.earlier, earlier)
	return values.ID, nil
}

// Space returns the world as it has been declared so far.
func (d *draft) Space() world.Space {
	if d.space == nil {
		d.space = new(d.Settings().Space())
	}
	return *d.space
}

// completeLinks refuses async mode if a link would live in it.
func (d *draft) completeLinks() error {
	r := d.result
	r.linkCalls = r.links.calls
	if r.Engine.Threads.Mode != world.Async {
		return nil
	}
	if len(r.linkCalls) > 0 {
		return r.Script.ErrorAt(r.linkCalls[0].Site, fmt.Errorf("link: %w", sim.ErrLinkInAsync))
	}
	living := 0
	for range d.loader.Sim.LinksAfter(0) {
		living++
	}
	for _, call := range d.base.linkCalls {
		if _, alive := d.loader.Sim.Link(call.Link.ID); alive {
			living--
		}
	}
	if living > 0 && !d.Fresh {
		return fmt.Errorf("%w, and hooks have made %d; remove them or restart", sim.ErrLinkInAsync, living)
	}
	return nil
}

// Configure gives the simulation the load's settings. For async mode it first ends the links, none of which is to be kept.
func (r *Result) Configure(simulation *sim.Sim) error {
	if r.Engine.Threads.Mode == world.Async {
		for l := range simulation.LinksAfter(0) {
			simulation.RemoveLink(l.ID)
		}
	}
	return simulation.Configure(r.Engine)
}

// UpdateLinks follows UpdateBodies. It removes, changes and adds links.
func (r *Result) UpdateLinks(simulation *sim.Sim) error {
	for _, calls := range r.links.unclaimed {
		for _, call := range calls {
			simulation.RemoveLink(call.Link.ID)
		}
	}
	var first error
	for i, call := range r.links.calls {
		var err error
		if earlier := r.links.earlier[i]; earlier == nil {
			_, err = simulation.AddLink(call.Link)
		} else if _, alive := simulation.Link(call.Link.ID); alive {
			err = simulation.EditLink(call.Link.ID, func(l *world.Link) { redeclare(l, &earlier.Link, &call.Link) })
		}
		if err != nil {
			first = cmp.Or(first, fmt.Errorf("%s: link: %w", call.Site, err))
		}
	}
	return first
}

// redeclare changes only the values whose declaration changed; the others may have been set by hooks.
func redeclare(l, from, to *world.Link) {
	follow(&l.Kind, from.Kind, to.Kind)
	follow(&l.Length, from.Length, to.Length)
	follow(&l.Stiffness, from.Stiffness, to.Stiffness)
	follow(&l.Damping, from.Damping, to.Damping)
	follow(&l.Breaks, from.Breaks, to.Breaks)
	follow(&l.Color, from.Color, to.Color)
	follow(&l.Tag, from.Tag, to.Tag)
}

// follow changes a value only if its declaration has changed.
func follow[T comparable](value *T, from, to T) {
	if from != to {
		*value = to
	}
}
