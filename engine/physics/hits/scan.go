package hits

import (
	"rubble/engine/physics/blocks"
	"rubble/engine/physics/broad"
)

// scanner finds the first events of a sub-step, as if no body changed its course.
type scanner struct {
	first []event
	found [][]event // by block
}

// scan builds the lists if they need that, unless they are fresh.
func (c *scanner) scan(team blocks.Team, p *predictor, phase *broad.Phase, fresh bool) {
	s := p.scene
	c.first = c.first[:0]
	if !s.Swept && !s.Box.Reflects && s.Walls == nil {
		return
	}
	if s.Swept && !fresh && !phase.Built() {
		phase.Build(team, s)
		fresh = true
	}
	if s.Stopped() {
		return
	}
	if leaving := c.scanBodies(team, p, phase); s.Swept && !fresh && phase.Outworn(s.Bodies.Len(), leaving) {
		phase.Build(team, s)
		if s.Stopped() {
			return
		}
		c.scanBodies(team, p, phase)
	}
	if s.Swept {
		c.scanPairs(team, p)
	}
}

// scanBodies renews the tracks, and finds when each body first meets a wall or leaves its bound.
func (c *scanner) scanBodies(team blocks.Team, p *predictor, phase *broad.Phase) (leaving int) {
	rows := len(p.scene.Bodies.Motion)
	p.index.Extend(rows)
	if p.scene.Walls != nil {
		p.clearings.fit(team, p.scene, phase)
	}
	p.marks, c.found = blocks.Resized(p.marks, rows), blocks.Resized(c.found, blocks.Of(rows, blocks.Rows))
	blocks.Over(team, rows, func(block int, from, to int32) {
		found := c.found[block][:0]
		doubtful := p.index.Survey(p.scene, from, to, new(broad.Doubtful))
		if p.scene.Walls != nil {
			doubtful = p.besideWalls(doubtful, from, to, make([]int32, 0, blocks.Rows))
		}
		for _, row := range doubtful {
			if own := p.ownEvent(row, 0); own.time <= p.scene.Span {
				found = append(found, own)
			}
		}
		c.found[block] = found
	})
	c.first = c.first[:0]
	c.gather()
	for i := range c.first {
		if c.first[i].what == leavesBound {
			leaving++
		}
	}
	return leaving
}

func (c *scanner) scanPairs(team blocks.Team, p *predictor) {
	c.found = blocks.Resized(c.found, p.index.PairBlocks(p.scene))
	team.Run(len(c.found), func(block int) {
		p.scene.Beat()
		if p.scene.Stopped() {
			return
		}
		found := c.found[block][:0]
		team.Count(block, p.index.Candidates(p.scene, block, p.contacts.Resting(), func(a, b int32) {
			if p.scene.Stopped() {
				return
			}
			if time := p.impact(a, b, 0); time <= p.scene.Span {
				found = append(found, p.pairEvent(a, b, time))
			}
		}))
		c.found[block] = found
	})
	if !p.scene.Stopped() {
		c.gather()
	}
}

// gather adds what the blocks found to the first events.
func (c *scanner) gather() {
	for _, found := range c.found {
		c.first = append(c.first, found...)
	}
}
