package run

import (
	"fmt"
	"slices"

	"rubble/engine/frame"
	"rubble/scripting/scenario/internal/load"
)

const mostOutcomes = 32

// Findings is what a lesson has measured since the start.
type Findings struct {
	Outcomes  []frame.Outcome // the latest value of each, in the order of their first
	Caveats   load.Caveats
	concluded bool
}

func (f *Findings) Outcome(outcome frame.Outcome) error {
	switch at := slices.IndexFunc(f.Outcomes, func(known frame.Outcome) bool { return known.Label == outcome.Label }); {
	case at >= 0:
		f.Outcomes[at] = outcome
	case len(f.Outcomes) == mostOutcomes:
		return fmt.Errorf("there are already %d outcomes, which is the limit; keep the label the same from frame to frame", mostOutcomes)
	default:
		f.Outcomes = append(f.Outcomes, outcome)
	}
	return nil
}

func (f *Findings) Caveat(text string) error { return f.Caveats.Add(text) }

func (r *Run) Conclude() { r.concluded, r.Quitting = true, r.Quitting || !r.host.Window }

// Lesson returns what the scenario teaches. It has no Title if the scenario is no lesson.
func (r *Run) Lesson() (lesson frame.Lesson) {
	if r.Script != nil {
		lesson = r.Script.Lesson()
	}
	lesson.Concluded = r.concluded
	return lesson
}
