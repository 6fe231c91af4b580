package physics

import "rubble/engine/world"

// scanBlock is what one block of the scan found.
type scanBlock struct {
	events  []event
	leaving int // how many of them are bodies leaving their bounds
}

// allPairsRows is the rows in a block of the search of all pairs. Each of them meets every later row.
const allPairsRows = 16

// scan finds the first events of the step, as if no body changed its course.
func (s *Stepper) scan(team Team) {
	s.first = s.first[:0]
	if !s.plan.Swept && !s.box.walls {
		return
	}
	fresh := s.plan.Swept && !s.leash.valid
	if fresh {
		s.rebuild(team)
	}
	if leaving := s.scanBodies(team); s.plan.Swept && !fresh && s.outworn(leaving) {
		s.rebuild(team)
		s.scanBodies(team)
	}
	s.gatherScanned()
	if s.plan.Swept {
		s.scanPairs(team)
		s.gatherScanned()
	}
}

func (s *Stepper) gatherScanned() {
	for _, block := range s.scanned {
		s.first = append(s.first, block.events...)
	}
}

// scanBodies finds each body's track, and when it first meets a wall or leaves its bound.
func (s *Stepper) scanBodies(team Team) (leaving int) {
	rows := len(s.bodies.Motion)
	s.lists.extend()
	s.tracks, s.marks, s.scanned = resized(s.tracks, rows), resized(s.marks, rows), resized(s.scanned, blocksOf(rows, blockRows))
	survey := s.newSurvey()
	overRows(team, rows, func(block int, from, to int32) {
		var doubtful [blockRows + lanes]int32
		found := scanBlock{events: s.scanned[block].events[:0]}
		for _, index := range doubtful[:survey.run(s.bodies.Motion[from:to], s.lists.bound[from:to], s.tracks[from:to], &doubtful)] {
			row := from + index
			s.showTrack(row)
			if own := s.ownEvent(row, 0); own.time <= s.span {
				found.events = append(found.events, own)
				if own.b == leavesBound {
					found.leaving++
				}
			}
		}
		s.scanned[block] = found
	})
	for _, block := range s.scanned {
		leaving += block.leaving
	}
	return leaving
}

// path returns a sphere around all that a body covers from now to the end of the step.
func (s *Stepper) path(row int32, now float64) sphere {
	m, half := &s.bodies.Motion[row], (s.span-now)/2
	if !s.falls(row) {
		return sphere{m.Pos.AddScaled(m.Vel, now+half-m.Clock), m.Radius + m.Vel.Length()*half}
	}
	pos, vel := fly(m.Pos, m.Vel, s.box.gravity, now+half-m.Clock)
	return sphere{pos, m.Radius + (vel.Length()+s.box.pull*half/2)*half}
}

// leashed reports whether a path lies within the body's bound.
func (s *Stepper) leashed(row int32, path sphere) bool {
	bound := &s.lists.bound[row]
	d, slack := s.box.nearest(path.center.Sub(bound.center)), bound.radius-path.radius
	return slack > 0 && d.Dot(d) < slack*slack
}

func (s *Stepper) scanPairs(team Team) {
	blocks, scan := s.lists.pairBlocks(), s.scanListed
	if s.allPairs() {
		blocks, scan = blocksOf(len(s.tracks), allPairsRows), s.scanEvery
	}
	s.scanned = resized(s.scanned, blocks)
	team.Run(blocks, func(block int) {
		found, tested := scan(block, s.scanned[block].events[:0])
		s.scanned[block].events = found
		team.Count(block, tested)
	})
}

func (s *Stepper) scanListed(batch int, found []event) (_ []event, tested int) {
	var passed [filterBatch + lanes]int32
	var sifted [filterBatch]pair
	for pairs := s.lists.pairs(batch); len(pairs) > 0; {
		taken := min(len(pairs), filterBatch)
		some := s.lens.sift(s.tracks, pairs[:taken], &passed, &sifted)
		meeting := passed[:s.lens.filter(s.tracks, some, &passed)]
		for _, index := range meeting {
			s.prefetchBody(some[index].a)
			s.prefetchBody(some[index].b)
		}
		for _, index := range meeting {
			found = s.appendHit(found, some[index].a, some[index].b)
		}
		pairs, tested = pairs[taken:], tested+taken
	}
	return found, tested
}

func (s *Stepper) scanEvery(block int, found []event) (_ []event, tested int) {
	rows := int32(len(s.tracks))
	for a := int32(block * allPairsRows); a < min(int32(block+1)*allPairsRows, rows); a++ {
		if s.bodies.Trait[a].Flags&world.Untested != 0 {
			continue
		}
		for b := a + 1; b < rows; b++ {
			if s.lens.meet(&s.tracks[a], &s.tracks[b]) {
				found = s.appendHit(found, a, b)
			}
		}
		tested += int(rows - a - 1)
	}
	return found, tested
}

func (s *Stepper) appendHit(found []event, a, b int32) []event {
	if time := s.impact(a, b, 0); time <= s.span {
		return append(found, s.pairEvent(a, b, time))
	}
	return found
}
