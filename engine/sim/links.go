package sim

import (
	"errors"
	"fmt"
	"iter"

	"rubble/engine/physics/geom"
	"rubble/engine/physics/link"
	"rubble/engine/world"
)

// ErrNoLink means that an id names no living link.
var ErrNoLink = errors.New("the link has ended")

// ErrLinkInAsync refuses a link in async mode, and async mode while there is a link.
var ErrLinkInAsync = errors.New("async mode takes no link, as its workers move each body by itself")

// NextLinkID returns the id that the next AddLink gives. Ids are consecutive.
func (s internals) NextLinkID() LinkID { return s.run.stepper.Links.NextID() }

// AddLink joins two bodies, or a body and a fixed point. It ignores ID and Tension. A link ends with either body, so
// one to a body that is gone has ended at once. In a wrapping box it takes the shortest way.
func (s *Sim) AddLink(values Link) (LinkID, error) {
	if s.setup.Threads.Mode == Async {
		return 0, ErrLinkInAsync
	}
	if err := values.Validate(); err != nil {
		return 0, err
	}
	if body, alive := s.Body(values.A); alive && values.Kind != Spring && values.Stiffness+values.Damping > 0 {
		s.run.dropped.tell(idleStiffness, &body, `has a %s, which does not stretch, so its stiffness and damping do nothing. `+
			`Those are for kind = "spring"`, values.Kind)
	}
	return s.run.stepper.Links.Add(&s.run.bodies, new(geom.NewBox(s.setup.Space)), values), nil
}

// Link returns a copy of a living link.
func (s *Sim) Link(id LinkID) (Link, bool) {
	if values := s.run.stepper.Links.Find(&s.run.bodies, id); values != nil {
		return *values, true
	}
	return Link{}, false
}

// EditLink has change alter a copy of a link, and stores the result if it is valid. ID, A, B and Tension cannot be changed.
func (s *Sim) EditLink(id LinkID, change func(*Link)) error {
	stored := s.run.stepper.Links.Find(&s.run.bodies, id)
	if stored == nil {
		return ErrNoLink
	}
	values := *stored
	change(&values)
	values.ID, values.A, values.B, values.Tension = id, stored.A, stored.B, stored.Tension
	if err := values.Validate(); err != nil {
		return err
	}
	*stored = values
	return nil
}

// RemoveLink ends a link. That is harmless if it has ended already.
func (s *Sim) RemoveLink(id LinkID) { s.run.stepper.Links.Remove(&s.run.bodies, id) }

// LinksAfter yields the living links that were created after id, in order; 0 gives all. The loop may edit and remove
// links, but not add any.
func (s *Sim) LinksAfter(id LinkID) iter.Seq[Link] {
	return func(yield func(Link) bool) {
		for values := range s.spans(id) {
			if !yield(*values) {
				return
			}
		}
	}
}

// LinksHeld returns how many links take up memory: those that live, and those that have ended since the last Step began.
func (s internals) LinksHeld() int { return s.run.stepper.Links.Held() }

func (s *Sim) spans(after LinkID) iter.Seq2[*Link, link.Span] {
	return s.run.stepper.Links.After(&s.run.bodies, new(geom.NewBox(s.setup.Space)), after)
}

func (r *run) hasLinks(space Space) bool {
	for range r.stepper.Links.After(&r.bodies, new(geom.NewBox(space)), 0) {
		return true
	}
	return false
}

// Broken returns the last values of the links that broke in the last Step. The slice is valid until the next.
func (s *Sim) Broken() []Link { return s.run.last.Broken }

// stretchNotice says once in a run that rods or ropes cannot keep their lengths.
type stretchNotice struct{ steps int }

func (n *stretchNotice) tell(s *Sim) []string {
	const patience = 30 // steps; a new length takes a few
	values, stretched := s.Link(s.run.last.Stretched)
	switch {
	case n.steps > patience:
		return nil
	case !stretched:
		n.steps = 0
	default:
		n.steps++
	}
	if n.steps <= patience {
		return nil
	}
	body, _ := s.Body(values.A)
	return []string{fmt.Sprintf("the %s on body %d%s cannot keep its length of %g. Other links or bodies leave it no room, "+
		"or its load is too great for such light bodies; lower dt, or make them heavier", values.Kind, values.A, tagOf(&body), values.Length)}
}

// linkNumbers returns what the hash covers of a link. Its ends stand for its bodies, whose ids run on over a Reset.
func linkNumbers(l *Link, span link.Span) []float64 {
	kind := map[world.LinkKind]float64{Rod: 0, Rope: 1, Spring: 2}[l.Kind]
	return []float64{
		kind, l.Length, l.Stiffness, l.Damping, l.Breaks,
		span.From.X, span.From.Y, span.From.Z, span.Offset.X, span.Offset.Y, span.Offset.Z,
	}
}
