package tune

import (
	"fmt"
	"math"
	"slices"
)

// Doubts says why the best trial may not be what the user is after.
func (s *Search) Doubts(best *Trial) (doubts []string) {
	failed := slices.DeleteFunc(slices.Clone(s.Trials), func(t *Trial) bool { return t.Err == nil })
	if len(failed) > 0 {
		doubts = append(doubts, fmt.Sprintf("%d of %d trials failed, the first with %s: %v",
			len(failed), len(s.Trials), s.Describe(failed[0]), failed[0].Err))
	}
	if s.spread() == 0 {
		return append(doubts, "Every trial gave the same outcome. Does the plot depend on these params by the last frame?")
	}
	for i, r := range s.Ranges {
		if best.Values[i] == r.at(0) || best.Values[i] == r.at(1) {
			doubts = append(doubts, r.Name+" is at an end of its range, so a better value may lie beyond it.")
		}
	}
	return doubts
}

// Reaches reports whether a trial's outcome is at a target, to within a hundredth of how far the outcomes lie apart
// and of the target's own size.
func (s *Search) Reaches(t *Trial, target float64) bool {
	scale := s.spread()
	if target != 0 {
		scale = min(scale, math.Abs(target))
	}
	return math.Abs(t.Outcome-target) <= scale/100
}

func (s *Search) spread() float64 {
	least, most := math.Inf(1), math.Inf(-1)
	for _, t := range s.Trials {
		if t.Err == nil {
			least, most = min(least, t.Outcome), max(most, t.Outcome)
		}
	}
	return most - least
}
