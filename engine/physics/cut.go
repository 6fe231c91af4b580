package physics

import (
	"math"

	"rubble/engine/physics/pair"
	"rubble/engine/physics/scene"
)

// A span times the rate of its strain is its coarseness. A step is cut if that is over 1.
const (
	wantedCoarseness = 0.25 // of each part
	mostCoarseness   = 0.4  // of a part that is not tried again shorter
	tooCoarse        = 2    // above this, the outcome reports the strain

	mostShrinking = 8 // from one try to the next; the strain may lie late in the span
	mostGrowth    = 2

	// The tries of a step may cost about cutWork pulls of one body on another. Counts decide, and never a clock.
	cutWork                = 2e7
	stepWork, forceWork    = 20, 200 // for each body
	fewestTries, mostTries = 8, 4096
)

// Settle follows ApplyForces, and makes the accelerations final. It reports whether the span is short enough for them.
// If not, Cut takes the place of Prepare and Resolve.
func (s *Stepper) Settle() (fits bool) {
	s.forces.Damp(&s.scene)
	s.Outcome.Unfollowed.Raise(s.forces.Runaway())
	return s.strain().Rate*s.scene.Span <= 1
}

// SettleUncut is Settle for a caller that moves the bodies itself. It returns the accelerations by row, or nil if no force
// acts, and the strain that the span is too long for.
func (s *Stepper) SettleUncut() ([]vec3, Strain) {
	s.Settle()
	s.noteIfTooCoarse()
	if len(s.scene.Acceleration) == 0 {
		return nil, Strain{}
	}
	return s.scene.Acceleration, s.Outcome.Unfollowed
}

func (s *Stepper) noteIfTooCoarse() {
	if strain := s.strain(); strain.Rate*s.scene.Span > tooCoarse {
		s.Outcome.Unfollowed.Raise(strain)
	}
}

func (s *Stepper) strain() scene.Strain {
	strain := s.tree.Strain
	strain.Raise(s.forces.Strain)
	strain.Raise(s.pairs.Strain)
	return strain
}

// Cut runs the step as parts that are as long as their forces allow, up to the move of the last. It applies forces of
// both kinds. If one fails, the step must be undone.
func (s *Stepper) Cut(team Team) error {
	start, whole := s.plan.Time, s.plan.Span
	s.plan.Sum = false
	rate, before := s.strain().Rate, 0.0
	for tries, done, left := s.allowedTries(), 0.0, s.allowedTries(); !s.scene.Stopped(); left-- {
		span := max(s.plan.Span/mostShrinking, min(s.plan.Span*mostGrowth, wantedCoarseness/rate))
		parts := math.Ceil((whole - done) / span)
		// The first half of the tries go where they are needed. The others must also reach the end.
		isRationed := left <= tries/2 && parts >= float64(left)
		if isRationed {
			parts = float64(left)
		}
		if err := s.tryPart(team, start+done, (whole-done)/parts); err != nil || s.scene.Stopped() {
			return err
		}
		rate = s.strain().Rate
		if !isRationed && rate*s.plan.Span > mostCoarseness {
			before = 0
			continue
		}
		// Going by the last rate would make parts longer on the way in than on the way out, and the energy would drift.
		now := rate
		if before > 0 {
			rate = now * max(0.5, min(2, now/before))
		}
		before = now
		s.noteIfTooCoarse()
		s.Prepare(team)
		s.Resolve(team)
		if parts == 1 || s.scene.Stopped() {
			break
		}
		s.Move(team)
		s.scene.Beat()
		done += s.plan.Span
	}
	return nil
}

func (s *Stepper) allowedTries() int {
	work := stepWork + s.tree.Work() + pair.Work(s.plan.Potentials, s.scene.Bodies.Len())
	if len(s.plan.Forces) > 0 {
		work += forceWork
	}
	return max(fewestTries, min(mostTries, cutWork/(work*s.scene.Bodies.Len())))
}

func (s *Stepper) tryPart(team Team, start, span float64) error {
	s.plan.Time, s.plan.Span = start, span
	s.scene.Start, s.scene.Span, s.scene.Acceleration = start, span, s.scene.Acceleration[:0]
	s.forces.Begin()
	s.pairs.Begin()
	for _, concurrent := range [...]bool{false, true} {
		if err := s.ApplyForces(team, concurrent); err != nil {
			return err
		}
	}
	s.Settle()
	return nil
}
