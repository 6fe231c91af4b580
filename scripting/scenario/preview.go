package scenario

import (
	"fmt"
	"strings"

	"rubble/engine/frame"
	"rubble/scripting/api"
	"rubble/scripting/scenario/internal/display"
)

// mostPreviewBodies keeps the copies that a preview needs from costing more than it is worth.
const mostPreviewBodies = 200_000

// preview is what will come of the changes that the user has made in a pause, and what would have come without them.
type preview struct {
	news     chan struct{} // yields when a forecast has found more; nil if the run has no previews
	refused  bool          // the run is one of a comparison
	wanted   bool
	stale    bool        // the run has changed since ahead began
	before   *snapshot   // of the run without the changes, or nil
	reloaded *api.Script // no frame has run since this one was loaded, so a forecast has its locals too

	ahead, without *forecast // the latest of each, even if stopped
	shown          *prospect // of an earlier ahead from this frame, until the latest has found something
}

// ghosts is the curves of futures that were not taken.
type ghosts struct {
	future  display.Curves // as far as the run had come, while it is in the past
	earlier display.Curves // of the future that was last left, or of the last run
}

// leaveFuture comes before the curves are lost for good.
func (s *session) leaveFuture(wholeRun bool) {
	if s.history.IsPast(s.sim.Frame()) {
		s.ghosts.earlier = s.ghosts.future
	} else if wholeRun {
		if curves := s.run.Charts.Curves(); !curves.IsEmpty() {
			s.ghosts.earlier = curves
		}
	}
	s.ghosts.future = display.Curves{}
}

// expectChange comes before a save or a control changes the run.
func (s *session) expectChange() {
	if p := &s.preview; p.news != nil && !p.refused && s.playback.paused {
		if !p.wanted && !s.halted() && s.whyNoPreview() == "" {
			p.before = s.snapshot()
		}
		p.wanted, p.stale = true, true
	}
}

// end stops the forecasts, as the run is leaving their frame.
func (p *preview) end() {
	if p.wanted {
		p.ahead.stop()
		p.without.stop()
	}
	p.wanted, p.stale, p.before, p.shown, p.reloaded = false, true, nil, nil, nil
}

func (p *preview) close() {
	p.end()
	p.ahead.wait()
	p.without.wait()
}

func (s *session) whyNoPreview() string {
	switch {
	case s.isAsync():
		return "in async mode"
	case s.run.Lesson().Title != "":
		return "in a lesson"
	case s.sim.Len() > mostPreviewBodies:
		return fmt.Sprintf("of more than %d bodies", mostPreviewBodies)
	case s.run.Left.Any():
		return "in the middle of a frame"
	case len(s.run.Script.RunningThreads()) > 0:
		return "while the script's threads are running"
	}
	return ""
}

// lookAhead starts the forecasts that are out of date.
func (s *session) lookAhead() {
	p := &s.preview
	if !p.wanted || !s.playback.paused || s.halted() || s.whyNoPreview() != "" {
		return
	}
	tell := func() {
		select {
		case p.news <- struct{}{}:
		default:
		}
	}
	if p.stale || p.ahead.body != s.selected {
		p.ahead, p.stale = startForecast(p.ahead, s.snapshot(), s.selected, tell), false
	}
	// In the past the curves of the future are known, and only a path is lacking.
	needed := p.before != nil && (s.selected != 0 || !s.history.IsPast(s.sim.Frame()))
	if needed && (p.without == nil || p.without.from != p.before || p.without.body != s.selected) {
		p.without = startForecast(p.without, p.before, s.selected, tell)
	}
}

// drawFutures adds the ghosts and the preview to a frame that has its plots.
func (s *session) drawFutures(f *frame.Frame) {
	p, ghost, isPast := &s.preview, s.ghosts.earlier, s.history.IsPast(s.sim.Frame())
	f.Preview = frame.Preview{}
	if p.refused {
		return
	}
	if p.wanted && !s.halted() {
		s.drawPreview(f)
	}
	if without := p.without; without != nil && without.from == p.before && without.body == s.selected {
		if found := without.latest.Load(); found != nil {
			ghost, f.Preview.GhostPath = found.curves, found.path
		}
	}
	if isPast {
		ghost = s.ghosts.future
	}
	ghost.DrawAsGhosts(f, isPast)
}

func (s *session) drawPreview(f *frame.Frame) {
	p := &s.preview
	if why := s.whyNoPreview(); why != "" {
		f.Preview = frame.Preview{Status: "There is no preview " + why, Doubt: true}
		return
	}
	var found *prospect
	if !p.stale {
		found = p.ahead.latest.Load()
	}
	switch f.Preview.Status = "Working out the preview…"; {
	case found == nil || !found.done:
	case found.err != nil:
		cause, _, _ := strings.Cut(found.err.Error(), "\n")
		f.Preview = frame.Preview{Status: fmt.Sprintf("The preview ends at time %.4g: %s", max(found.until, f.Time), cause), Doubt: true}
	case p.reloaded != s.run.Script:
		f.Preview.Status = fmt.Sprintf("Preview up to time %.4g, with the script's locals and globals reset as by a save", found.until)
	default:
		f.Preview.Status = fmt.Sprintf("Preview up to time %.4g", found.until)
	}
	if found != nil {
		p.shown = found
	}
	if p.shown != nil {
		p.shown.curves.DrawAhead(f)
		f.Preview.Path = p.shown.path
	}
}
