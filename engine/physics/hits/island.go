package hits

import (
	"rubble/engine/physics/blocks"
	"rubble/engine/physics/contact"
	"rubble/engine/physics/response"
	"rubble/engine/physics/scene"
	"rubble/engine/world"
)

// try runs the island in hand, and reports whether it came to its end. If not, it has failed or met another.
func (r *region) try() bool {
	t := &r.timeline
	defer t.reset()
	r.tally, r.met, t.parting = scene.Outcome{Hits: r.log.hits}, -1, [2]int32{}
	t.virials = r.log.virials
	if len(r.trying) == 1 {
		r.bounce(&r.trying[0]) // most hits touch no other, and need no queue
	} else {
		for _, e := range r.trying {
			t.queue.push(e)
		}
	}
	for handled := 1; !t.queue.empty(); handled++ {
		r.failed = r.failed || handled >= mostIslandHandled
		if r.failed || r.met >= 0 {
			break
		}
		var e event
		if due, orphaned := t.next(&e); due {
			r.bounce(&e)
		} else if orphaned {
			r.predict(e.row, e.time)
		}
	}
	r.failed = r.failed || r.tally.Err != nil
	return !r.failed && r.met < 0
}

// bounce handles an event that is a plain bounce of the region's own bodies. Any other fails the island.
func (r *region) bounce(e *event) {
	t, s, rows := &r.timeline, r.timeline.scene, e.rows()
	r.failed = e.what != meetsPartner || e.partner.Wall != 0 || e.partner.Kind == scene.Body && s.Response(rows[0], rows[1]).Kind != world.Bounce ||
		!s.Fixed(rows[0]) && !r.window.Writable(rows[0]) || !s.Fixed(rows[1]) && !r.window.Writable(rows[1])
	if r.failed || (s.Bodies.Trait[rows[0]].Scratch|s.Bodies.Trait[rows[1]].Scratch)&world.Linked != 0 {
		r.failed = true
		return
	}
	hit := t.meet(e)
	r.failed = hit.MayRest(s)
	if hit.Partner.Kind == scene.Wall {
		// A widened track does not cover the jump of a body that is put back inside the walls.
		pos, _ := s.At(hit.Row, hit.Now)
		r.failed = r.failed || pos != hit.A.Pos
	}
	velA, velB := hit.A.Vel, hit.B.Vel
	hit.Bounce()
	r.remember(hit, &hit.A, hit.Row, velA)
	r.remember(hit, &hit.B, hit.Partner.Index, velB)
	var moved [2]int32
	for _, row := range t.commit(hit, moved[:0]) {
		t.index.Retrack(s, row)
		r.predict(row, e.time)
	}
}

// remember logs a body as it is, before a ball is written over it. A fixed one, or a wall, does not change.
func (r *region) remember(hit *contact.Hit, ball *response.Ball, row int32, oldVel vec3) {
	if ball.Flags&world.Fixed != 0 {
		return
	}
	s := r.timeline.scene
	m := &s.Bodies.Motion[row]
	r.log.changes = blocks.Resized(r.log.changes, len(r.log.changes)+1)
	before := &r.log.changes[len(r.log.changes)-1]
	before.pos, before.vel, before.clock, before.row, before.scratch = m.Pos, m.Vel, m.Clock, row, ball.Scratch
	before.swerve = ball.Vel.Sub(oldVel).Length() * hit.Now
	before.spun = hit.Turns()
	if before.spun {
		before.spin = s.Bodies.Spin[ball.Slot]
	}
}

func (r *region) predict(row int32, now float64) {
	t := &r.timeline
	near, inside := t.index.Near(t.scene, row, &t.query, &r.window)
	if r.failed || !inside {
		r.failed = true
		return
	}
	for _, other := range near {
		if r.islands.finished(&t.marks[other]) {
			r.met = other
			return
		}
	}
	t.predict(row, now, near)
}

// keep logs the island in hand as finished.
func (r *region) keep(firstChange int) {
	t, log, tally := &r.timeline, &r.log, &r.tally
	for i := firstChange; i < len(log.changes); i++ {
		row := log.changes[i].row
		t.index.Widen(row, log.changes[i].swerve)
		t.marks[row] = mark{era: r.islands.era, region: r.number, island: int32(len(log.finished))}
	}
	log.finished = append(log.finished, island{
		firsts:   span{int32(len(log.firsts)), int32(len(log.firsts) + len(r.trying))},
		changes:  span{int32(firstChange), int32(len(log.changes))},
		hits:     span{int32(len(log.hits)), int32(len(tally.Hits))},
		virials:  span{int32(len(log.virials)), int32(len(t.virials))},
		wallHits: int32(tally.WallHits),
	})
	log.firsts, log.hits, log.virials = append(log.firsts, r.trying...), tally.Hits, t.virials
}
