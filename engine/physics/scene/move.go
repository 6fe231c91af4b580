package scene

import "rubble/engine/world"

// Move brings some rows to the end of the span.
func (s *Scene) Move(from, to int32) {
	motions, span := s.Bodies.Motion[from:to], s.Span
	if s.Box.Pull == 0 {
		for i := range motions {
			m := &motions[i]
			m.Pos, m.Clock = m.Pos.AddScaled(m.Vel, span-m.Clock), 0
		}
	} else {
		for i := range motions {
			m := &motions[i]
			m.Pos, m.Vel = s.At(from+int32(i), span)
			m.Clock = 0
		}
	}
	if s.Box.Wraps {
		s.wrapRows(from, to)
	}
}

// Shift moves a body a little way after a move. A step that can be undone from there has journalled all bodies.
func (s *Scene) Shift(row int32, by vec3) {
	m := &s.Bodies.Motion[row]
	m.Pos = m.Pos.Add(by)
	if s.Box.Wraps {
		s.wrapRows(row, row+1)
	}
}

func (s *Scene) wrapRows(from, to int32) {
	for row := from; row < to; row++ {
		m, trait := &s.Bodies.Motion[row], &s.Bodies.Trait[row]
		if s.Box.Holds(m.Pos, 0) || trait.Flags&world.Removed != 0 {
			continue
		}
		var laps [3]int32
		m.Pos, laps = s.Box.Wrap(m.Pos)
		for axis, count := range laps {
			s.Bodies.Laps[trait.Slot][axis] += count
		}
	}
}

// Kick gives some rows half of what the forces add to their velocities over the span.
// A fixed body's acceleration is zero.
func (s *Scene) Kick(from, to int32) {
	if len(s.Acceleration) == 0 {
		return
	}
	motions := s.Bodies.Motion[from:to]
	for i, acceleration := range s.Acceleration[from:to] {
		motions[i].Vel = motions[i].Vel.AddScaled(acceleration, s.Span/2)
	}
}
