package scenario

import (
	"sync"
	"time"

	"rubble/engine/frame"
	"rubble/scripting/scenario/catalog"
)

// listings is what a window can open by name.
var listings = sync.OnceValue(func() []frame.Listing {
	all := catalog.BuiltIn()
	for _, part := range catalog.Course() {
		for _, lesson := range part.Lessons {
			outline, _ := ReadOutline(Options{Source: lesson}) // opening one that is broken will say why
			all = append(all, frame.Listing{Name: lesson.Name, Summary: outline.Lesson.Title, IsLesson: true})
		}
	}
	return all
})

// Draw fills a frame with the run as it is now.
func (s *Scenario) Draw(f *frame.Frame) {
	playback, camera := s.inputs.view(s.session)
	camera.Track()
	s.session.draw(f, camera)
	s.drawCopies(f)
	f.Paused, f.TimeScale = playback.paused || s.session.halted(), playback.scale
	f.Period, f.Unsaved = s.period(), s.session.unsavedTuning()
	if s.options.Replay != nil {
		f.Input = frame.Input{} // the viewer of a replay keeps the window's keys and drags
	}
	if s.options.Link != nil {
		f.Catalog, f.Names = listings(), s.session.names.of(s.session.run.Script)
	}
}

// show publishes what has changed. While frames run it may leave some out, but never the last before a sleep.
func (s *Scenario) show() {
	const longSleep = 50 * time.Millisecond
	link, changed := s.options.Link, s.unpublished || s.publishedLine != s.session.console.Serial
	if link != nil && changed && (link.Wanted() || !s.inputs.playing(s.session) || time.Until(s.due()) > longSleep) {
		s.publish()
	}
}

func (s *Scenario) publish() {
	if s.options.Link != nil {
		s.options.Link.Publish(s.Draw)
	}
	s.unpublished, s.publishedLine = false, s.session.console.Serial
}
