package scenario

import (
	"sync"

	"rubble/engine/frame"
	"rubble/scripting/scenario/catalog"
	"rubble/scripting/scenario/internal/display"
)

// publisher hands frames to the window, if there is one.
type publisher struct {
	link    *frame.Link
	console *display.Console
	draw    func(*frame.Frame)

	changed bool   // since the window last got a frame
	line    uint64 // the console's last in that frame
}

// show publishes what has changed. While frames run it may leave some out, but never the last before a long sleep.
func (p *publisher) show(beforeSleep bool) {
	if p.link != nil && (p.changed || p.line != p.console.Serial) && (p.link.Wanted() || beforeSleep) {
		p.publish()
	}
}

func (p *publisher) publish() {
	if p.link != nil {
		p.link.Publish(p.draw)
	}
	p.changed, p.line = false, p.console.Serial
}

// interim publishes a frame that is still going on.
func (p *publisher) interim() {
	p.publish()
	p.changed = true
}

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
