package viewer

import (
	"math"
	"time"

	"rubble/cmd/internal/viewer/panels"
	"rubble/cmd/internal/viewer/widget"
	"rubble/engine/camera"
	"rubble/engine/frame"
	"rubble/engine/render"
)

// forever is a wait that only an event ends.
const forever = time.Duration(math.MaxInt64)

// controller is a window without GLFW or GL. It hands each frame and each event to the part that deals with it.
type controller struct {
	send     func(frame.Command)
	feed     feed
	rig      rig
	flight   flight
	keyboard keyboard
	pointer  pointer
	gestures gestures
	script   scriptPointer
	recent   recentFiles
	exit     exit
	board    *panels.Board
	layout   layout
	stale    bool // the picture on screen is out of date
	shooting bool // the next picture is to be saved
}

func newController(link *frame.Link, now time.Time) *controller {
	c := &controller{
		feed:     feed{link: link, frame: new(frame.Frame), arrived: now},
		flight:   flight{keys: map[int]string{}},
		keyboard: keyboard{send: link.Send, held: map[int]string{}},
		stale:    true,
	}
	c.exit.feed, c.send, c.gestures.send = &c.feed, c.exit.send, c.feed.send
	c.script.send = link.Send
	c.board = panels.New(c.send, c.flight.toggle, keyGroups())
	c.board.Dialogs.Files = c.recent.listings
	c.fit(surface{1, 1, 1})
	return c
}

// update takes in the latest frame and the time that has passed. It returns how soon to do so again.
func (c *controller) update(now time.Time) time.Duration {
	came, changed := c.feed.take(now)
	if came {
		c.rig.track(c.feed.frame)
		c.recent.note(c.feed.frame.Path)
	}
	if changed {
		c.stale, c.layout.dated = true, true
	}
	stopped, watchAgain := c.feed.watch(now)
	if stopped {
		c.stale, c.layout.touched = true, true
	}
	c.exit.proceed()
	to, flyAgain := c.flight.move(c.rig.camera, now)
	c.moveCamera(to)
	c.tellPointer()
	return min(watchAgain, flyAgain)
}

// moveCamera shows the user's view at once, and tells the scenario, whose physics may depend on it.
func (c *controller) moveCamera(to camera.Camera) {
	if c.feed.started && to != c.rig.camera {
		c.rig.override(to)
		c.stale = true
		to.Follow = c.feed.choice.followed
		c.send(frame.MoveCamera{Camera: to})
	}
}

// close closes the window, or asks about the tuning first.
func (c *controller) close() {
	c.exit.close()
	c.offer(widget.Event{})
}

// letGo releases every key and button: a window without the focus would not hear of it.
func (c *controller) letGo() {
	c.keyboard.releaseAll()
	clear(c.flight.keys)
	c.gestures.cancel()
	c.script.cancel()
	c.board.LetGo()
	c.layout.touched = true
}

func (c *controller) content(legend render.Legend) panels.Content {
	return panels.Content{
		Frame: c.feed.frame, Legend: legend, Fps: c.feed.meter.fps, Timings: &c.feed.meter.shown,
		Stalled: c.feed.stalled, Flying: c.flight.on, Question: c.exit.question,
	}
}

func (c *controller) fit(to surface) {
	if to != c.layout.surface {
		c.layout.surface = to
		c.board.Begin(to.width, to.height, to.scale)
		c.offer(widget.Event{})
	}
}

// offer lets the panels answer an event at once, so that none is lost between two pictures.
func (c *controller) offer(event widget.Event) {
	c.board.DryRun(func() { c.board.Lay(c.content(render.Legend{}), event) })
	c.layout.touched = true
}

// panelsDue reports whether the panels are to be drawn now, and how soon to ask again.
func (c *controller) panelsDue(now time.Time) (due bool, wake time.Duration) {
	due, wake = c.layout.due(now)
	changed, expiry := c.board.Notices.Age(c.feed.frame, now)
	if !expiry.IsZero() {
		wake = min(wake, expiry.Sub(now))
	}
	return due || changed, wake
}

func (c *controller) layPanels(now time.Time, legend render.Legend) {
	c.layout.laid, c.layout.touched, c.layout.dated, c.stale = now, false, false, true
	c.board.Begin(c.layout.width, c.layout.height, c.layout.scale)
	c.board.Lay(c.content(legend), widget.Event{})
}
