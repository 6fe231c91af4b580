package scenario

import (
	"fmt"
	"slices"

	"rubble/engine/frame"
	"rubble/scripting/api"
)

const mostOutcomes, mostCaveats = 32, 8

// findings is what a run has measured since its start.
type findings struct {
	outcomes  []frame.Outcome
	caveats   []string
	concluded bool
}

func (l live) Outcome(outcome frame.Outcome) error {
	f := &l.s.findings
	switch at := slices.IndexFunc(f.outcomes, func(known frame.Outcome) bool { return known.Label == outcome.Label }); {
	case at >= 0:
		f.outcomes[at] = outcome
	case len(f.outcomes) == mostOutcomes:
		return fmt.Errorf("there are already %d outcomes, which is the limit; keep the label the same from frame to frame", mostOutcomes)
	default:
		f.outcomes = append(f.outcomes, outcome)
	}
	return nil
}

func (l live) Caveat(text string) error { return l.s.findings.addCaveat(text) }

func (d *draft) Caveat(text string) error { return d.findings.addCaveat(text) }

func (f *findings) addCaveat(text string) error {
	if slices.Contains(f.caveats, text) {
		return nil
	}
	if len(f.caveats) == mostCaveats {
		return fmt.Errorf("there are already %d caveats, which is the limit; keep the text the same from frame to frame", mostCaveats)
	}
	f.caveats = append(f.caveats, text)
	return nil
}

func (l live) Conclude() {
	l.s.findings.concluded = true
	inWindow := l.s.options.Link != nil
	if r := l.s.options.Replay; r != nil {
		inWindow = r.recording.Header.Window
	}
	l.s.quit = l.s.quit || !inWindow
}

// Lesson returns what the scenario teaches. It has no Title if the scenario is no lesson.
func (s *Scenario) Lesson() (lesson frame.Lesson) {
	if s.script != nil {
		lesson = s.script.Lesson()
	}
	lesson.Concluded = s.findings.concluded
	return lesson
}

// Outcomes returns the latest value of each outcome, in the order of their first.
func (s *Scenario) Outcomes() []frame.Outcome { return slices.Clone(s.findings.outcomes) }

// Caveats returns what the scenario has said that this machine cannot show.
func (s *Scenario) Caveats() []string { return slices.Clone(s.findings.caveats) }

// Variant returns the value of the lesson's param, if it has one.
func (s *Scenario) Variant() api.Value { return s.params[s.Lesson().Param].Value }

func (s *Scenario) drawLesson(f *frame.Frame) {
	f.Lesson = s.Lesson()
	f.Outcomes, f.Caveats = append(f.Outcomes[:0], s.findings.outcomes...), append(f.Caveats[:0], s.findings.caveats...)
}
