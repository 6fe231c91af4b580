package scene

import "rubble/engine/world"

// Strain is the quickest change that the forces ask a step to follow. The zero value is none.
type Strain struct {
	Rate        float64  // one over the longest span that follows it
	Body, Other world.ID // Other attracts Body, or is 0 if a force is the cause
}

// Raise keeps the greater of two strains. Ties go to the older body, so the order of the calls does not matter.
func (s *Strain) Raise(to Strain) {
	if to.Rate > s.Rate || to.Rate == s.Rate && (to.Body < s.Body || to.Body == s.Body && to.Other < s.Other) {
		*s = to
	}
}
