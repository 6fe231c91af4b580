package hand

import (
	"cmp"
	"fmt"
	"strings"

	"rubble/engine/frame"
	"rubble/engine/threading/search"
	"rubble/scripting/api"
	"rubble/scripting/api/thread"
)

// secondsPerStep is the pace of an order that plays by itself.
const secondsPerStep = 0.7

// order is an explored function, part of the way along one order of its steps. It changes nothing in the run.
type order struct {
	script  *api.Script
	of      *thread.Explored
	place   *search.Place
	playing bool
	waited  float64 // since the last step that it took by itself
}

// load returns the order that a command asks for.
func (h *Hand) load(watch frame.Watch) (*order, error) {
	if watch.Subject == returned {
		if _, err := h.script.Explore(search.Options{Steps: search.DefaultSteps}); err != nil {
			return nil, err
		}
	}
	all, latest := h.script.Threads().Explored()
	o := &order{script: h.script, of: latest}
	if h.order != nil {
		all = append([]*thread.Explored{h.order.of}, all...)
	}
	for _, e := range all {
		if e.Name == watch.Subject {
			o.of = e
		}
	}
	// The text may have been copied with the rest of its line.
	schedule := strings.Trim(strings.TrimPrefix(strings.TrimSpace(watch.Schedule), "schedule:"), ` "'`)
	moves, err := search.ParseOrder(cmp.Or(schedule, o.of.Failing), o.of.StoreBuffers)
	if err != nil {
		return nil, err
	}
	return o, o.visit(moves, 0)
}

func (o *order) visit(moves search.Order, steps int) error {
	place, err := o.script.Visit(o.of, moves, steps)
	o.playing = false
	if err == nil {
		o.place = place
	}
	return err
}

func (o *order) show() frame.Stepping {
	p := o.place
	shown := o.script.Threads().Show(&p.View)
	shown.Schedule, shown.Playing, shown.Back, shown.Forward = p.Order.String(), o.playing, p.Done, p.Order.Len()-p.Done
	shown.Finding, shown.IsFault = p.Finding, p.Verdict != search.OK
	return shown
}

func (o *order) step(column int, _ string, way int) error {
	return o.visit(o.place.Branch(column, way), o.place.Done+1)
}

func (o *order) seek(by int) error { return o.visit(o.place.Order, o.place.Done+by) }

// play begins again if the order is at its end. It needs frames to keep the time.
func (o *order) play(on bool, player Player) (err error) {
	if on && o.place.Done == o.place.Order.Len() {
		err = o.visit(o.place.Order, 0)
	}
	o.playing, o.waited = on && err == nil && o.place.Order.Len() > 0, 0
	if o.playing {
		player.SetPaused(false)
	}
	return err
}

func (o *order) tick(seconds float64) error {
	o.waited += seconds
	if !o.playing || o.waited < secondsPerStep {
		return nil
	}
	err := o.seek(1)
	o.playing, o.waited = err == nil && o.place.Done < o.place.Order.Len(), 0
	return err
}

func (o *order) drawBodies(f *frame.Frame) {
	if thread.DrawWrites(f, o.place.Steps) {
		text := fmt.Sprintf("Drawn as after step %d of %s", o.place.Done, o.of.Name)
		f.Sketch.Texts = append(f.Sketch.Texts, frame.Text{Text: text, Place: frame.AtTop, Size: 13})
	}
}
