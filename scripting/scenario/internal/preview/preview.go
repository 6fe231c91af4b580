// Package preview works out what will come of the changes that the user has made in a pause, and what would have come
// without them. It runs each forecast on a goroutine and a stage of its own, so that nothing in it can reach the run.
package preview

import (
	"fmt"
	"strings"

	"rubble/engine/frame"
	"rubble/engine/world"
	"rubble/scripting/api"
	"rubble/scripting/scenario/internal/display"
	"rubble/scripting/scenario/internal/stage"
)

// mostBodies keeps the copies that a preview needs from costing more than it is worth.
const mostBodies = 200_000

// Preview is the forecasts from the frame at which a stage has been paused.
type Preview struct {
	Refused bool // the run is one of a comparison

	stage    *stage.Stage
	news     chan struct{} // nil if the run has no previews
	wanted   bool
	stale    bool        // the run has changed since ahead began
	before   *snapshot   // of the run without the changes, or nil
	reloaded *api.Script // no frame has run since this one was loaded, so a forecast has its locals too

	ahead, without *forecast // the latest of each, even if stopped
	shown          *prospect // of an earlier ahead from this frame, until the latest has found something
}

// New returns the preview of a stage. One that is not enabled is never wanted.
func New(of *stage.Stage, enabled bool) *Preview {
	p := &Preview{stage: of}
	if enabled {
		p.news = make(chan struct{}, 1)
	}
	return p
}

// News yields when a forecast has found more.
func (p *Preview) News() <-chan struct{} { return p.news }

// ExpectChange comes before a save or a control changes the run.
func (p *Preview) ExpectChange() {
	if p.news != nil && !p.Refused && p.stage.Playback.Paused {
		if !p.wanted && !p.stage.Halted() && p.whyNot() == "" {
			p.before = snapshotOf(p.stage)
		}
		p.wanted, p.stale = true, true
	}
}

// Outdate follows any other change of the run.
func (p *Preview) Outdate() { p.stale = true }

// Reloaded follows a reload.
func (p *Preview) Reloaded() { p.reloaded = p.stage.Run.Script }

// End stops the forecasts, as the run is leaving their frame.
func (p *Preview) End() {
	p.Restart()
	p.wanted = false
}

// Restart is End, but a preview that was wanted is made anew from where the run then is.
func (p *Preview) Restart() {
	if p.wanted {
		p.ahead.stop()
		p.without.stop()
	}
	p.stale, p.before, p.shown, p.reloaded = true, nil, nil, nil
}

// Close ends the forecasts, and waits for their goroutines.
func (p *Preview) Close() {
	p.End()
	p.Wait()
}

// Wait returns once the forecasts have ended.
func (p *Preview) Wait() {
	p.ahead.wait()
	p.without.wait()
}

func (p *Preview) whyNot() string {
	switch s := p.stage; {
	case s.IsAsync():
		return "in async mode"
	case s.Run.Lesson().Title != "":
		return "in a lesson"
	case s.Sim.Len() > mostBodies:
		return fmt.Sprintf("of more than %d bodies", mostBodies)
	case s.Run.Left.Any():
		return "in the middle of a frame"
	case len(s.Run.Script.RunningThreads()) > 0:
		return "while the script's threads are running"
	}
	return ""
}

// LookAhead starts the forecasts that are out of date. They follow the path of the selected body.
func (p *Preview) LookAhead(selected world.ID, inPast bool) {
	if !p.wanted || !p.stage.Playback.Paused || p.stage.Halted() || p.whyNot() != "" {
		return
	}
	tell := func() {
		select {
		case p.news <- struct{}{}:
		default:
		}
	}
	if p.stale || p.ahead.body != selected {
		p.ahead, p.stale = startForecast(p.ahead, snapshotOf(p.stage), selected, tell), false
	}
	// In the past the curves of the future are known, and only a path is lacking.
	if p.before != nil && (selected != 0 || !inPast) && !p.without.isOf(p.before, selected) {
		p.without = startForecast(p.without, p.before, selected, tell)
	}
}

// Draw adds the preview to a frame that has its plots. It returns the curves without the changes, if it has them.
func (p *Preview) Draw(f *frame.Frame, selected world.ID) (without display.Curves, found bool) {
	if p.wanted && !p.stage.Halted() {
		p.drawAhead(f)
	}
	if p.without.isOf(p.before, selected) {
		if latest := p.without.latest.Load(); latest != nil {
			f.Preview.GhostPath = latest.path
			return latest.curves, true
		}
	}
	return without, false
}

func (p *Preview) drawAhead(f *frame.Frame) {
	if why := p.whyNot(); why != "" {
		f.Preview = frame.Preview{Status: "There is no preview " + why, Doubt: true}
		return
	}
	var found *prospect
	if !p.stale {
		found = p.ahead.latest.Load()
	}
	f.Preview.Status = "Working out the preview…"
	switch {
	case found == nil || !found.done:
	case found.err != nil:
		cause, _, _ := strings.Cut(found.err.Error(), "\n")
		f.Preview = frame.Preview{Status: fmt.Sprintf("The preview ends at time %.4g: %s", max(found.until, f.Time), cause), Doubt: true}
	case p.reloaded != p.stage.Run.Script:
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
