package hits

import (
	"cmp"
	"slices"

	"rubble/engine/physics/blocks"
	"rubble/engine/physics/contact"
	"rubble/engine/physics/scene"
	"rubble/engine/world"
)

// pile shares out the hits of a sub-step that has been cut into slabs.
type pile struct {
	slabs
	runners []*runner // by slab
	due     []*runner
}

// runner handles the events of one slab. It changes courses and contacts, but no bound.
type runner struct {
	timeline timeline
	tally    scene.Outcome
	blanks   contact.Blanks
	blows    []blow
	left     []event // for another slab, or for the main timeline
	handled  int
}

// runInSlabs handles the first events, and all that follow from them.
func (l *Loop) runInSlabs(team blocks.Team, first []event) {
	p, s := &l.pile, l.main.scene
	if s.Responses.Serial || s.AllPairs { // the second reads every body in every prediction
		team = blocks.Alone{}
	}
	p.begin(&l.main.predictor)
	l.main.inSlabs = true
	// The order of the search must leave no trace, not even among events that tie.
	slices.SortFunc(first, func(a, b event) int { return cmp.Or(cmp.Compare(a.time, b.time), cmp.Compare(a.rank, b.rank)) })
	l.main.queue.events = append(l.main.queue.events, first...)
	// A new bound may reach beyond the next layer, so the first one ends the sharing.
	for window := 1; window <= p.windows && !l.broad.Rebounded() && !s.Stopped(); window++ {
		end := s.Span * (float64(window) / float64(p.windows))
		for turn := range 4 { // twice each, for the hits that one slab hands to the next
			l.runSlabs(team, turn%2, end)
		}
		l.runUntil(end)
		s.Beat()
	}
	for _, r := range p.runners {
		for _, e := range r.timeline.queue.events {
			l.main.queue.push(e)
		}
	}
	l.main.inSlabs = false
	l.run()
	for _, r := range p.runners {
		r.timeline.reset()
	}
}

func (p *pile) begin(main *predictor) {
	p.runners = blocks.Resized(p.runners, p.count)
	for i := range p.runners {
		if p.runners[i] == nil {
			p.runners[i] = new(runner)
		}
		r := p.runners[i]
		r.timeline.predictor, r.timeline.outcome, r.timeline.inSlabs = *main, &r.tally, true
		r.timeline.hit.Blanks, r.blanks = &r.blanks, r.blanks[:0]
	}
}

// runSlabs runs the even slabs, or the odd ones, up to a time.
func (l *Loop) runSlabs(team blocks.Team, parity int, end float64) {
	p, main := &l.pile, &l.main
	for _, e := range main.queue.drain() {
		if slab := p.of(&e); slab%2 == parity || e.time > end {
			p.runners[slab].timeline.queue.push(e)
		} else {
			main.queue.push(e)
		}
	}
	p.due = p.due[:0]
	for slab := parity; slab < p.count; slab += 2 {
		if r := p.runners[slab]; r.timeline.queue.dueBy(end) {
			l.contacts.Reserve(main.scene, &r.blanks)
			p.due = append(p.due, r)
		}
	}
	if len(p.due) == 0 {
		return
	}
	team.Run(p.count/2, func(i int) { p.runners[2*i+parity].run(l.contacts, &p.slabs, 2*i+parity, end) })
	for _, r := range p.due {
		l.collect(r)
	}
}

// collect moves what a runner has done, and what it has left, to the main timeline.
func (l *Loop) collect(r *runner) {
	main, outcome := &l.main, l.main.outcome
	for _, e := range r.left {
		main.queue.push(e)
	}
	outcome.Collisions, outcome.WallHits = outcome.Collisions+r.tally.Collisions, outcome.WallHits+r.tally.WallHits
	outcome.Hits, outcome.Err = append(outcome.Hits, r.tally.Hits...), cmp.Or(outcome.Err, r.tally.Err)
	main.virials, r.timeline.virials = append(main.virials, r.timeline.virials...), r.timeline.virials[:0]
	l.blows, r.blows = append(l.blows, r.blows...), r.blows[:0]
	l.handled += r.handled
	r.tally, r.left, r.handled = scene.Outcome{Hits: r.tally.Hits[:0]}, r.left[:0], 0
}

func (r *runner) run(contacts *contact.Set, cut *slabs, slab int, end float64) {
	for t := &r.timeline; t.queue.dueBy(end) && !t.scene.Stopped(); r.handled++ {
		var e event
		switch due, orphaned := t.next(&e); {
		case !due && !orphaned:
		case cut.of(&e) != slab || due && !r.canHandle(&e):
			r.left = append(r.left, e)
		case due:
			r.bounce(contacts, &e)
		default:
			r.predict(e.row, e.time)
		}
	}
}

// canHandle reports whether an event is a hit that reaches no further than its own two sides.
func (r *runner) canHandle(e *event) bool {
	t, s, rows := &r.timeline, r.timeline.scene, e.rows()
	return e.what == meetsPartner && len(r.blanks) > 0 &&
		(s.Bodies.Trait[rows[0]].Scratch|s.Bodies.Trait[rows[1]].Scratch)&(world.Linked|world.Asleep) == 0 &&
		max(t.marks[rows[0]].hits, t.marks[rows[1]].hits) < contact.HitsBeforeCollapse &&
		(e.partner.Kind != scene.Body || s.Response(rows[0], rows[1]).Kind == world.Bounce) &&
		(e.partner.Wall == 0 || !s.WallOf(e.partner).Sweeps())
}

func (r *runner) bounce(contacts *contact.Set, e *event) {
	t := &r.timeline
	hit := t.meet(e)
	before := hit.A.Vel
	contacts.Answer(t.scene, hit)
	if hit.Wall != 0 {
		r.blows = append(r.blows, blowOf(hit, before.Sub(hit.A.Vel)))
	}
	var moved [2]int32
	for _, row := range t.commit(hit, moved[:0]) {
		t.index.Retrack(t.scene, row)
		r.predict(row, e.time)
	}
}

func (r *runner) predict(row int32, now float64) {
	t := &r.timeline
	near, _ := t.index.Near(t.scene, row, &t.query, nil)
	t.predict(row, now, near)
}
