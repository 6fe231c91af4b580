package native

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"rubble/engine/expr"
	"rubble/engine/world"
	"rubble/scripting/sandbox"
)

// mostRounds bounds how often the body of a loop over neighbours is traced before all that it changes is known.
const mostRounds = 8

// search is the result of a body's near.
type search struct {
	self, distance expr.Value
	center         vector
	used           condition // an iterator runs only once
}

func near(t *trace, args []value) []value {
	body := first(args)
	switch {
	case body.kind != aBody:
		t.refuse("calls a body's method on something else")
	case t.purpose < forReading:
		t.refuse("calls near")
	case t.loop != nil:
		t.refuse("calls near within a loop over neighbours")
	}
	t.atMost(2, args)
	s := &search{self: body.parts[0], center: t.readField(body, lua.LString("pos")).parts, distance: t.asNumber(nth(args, 1))}
	t.requireBetween(s.distance, 0, world.Largest)
	return []value{{kind: aSearch, search: s}}
}

// neighborLoop is one round of a loop over neighbours, traced so that it stands for all. Each cell from outside that the
// round writes is carried from round to round by the program. Which those are shows only by tracing, so the round is
// traced again until it writes no new cell and gives none a new shape.
type neighborLoop struct {
	*expr.Loop
	search  *search
	round   int
	carried []*carried
}

// carried is a cell that a loop changes.
type carried struct {
	cell   *cell
	before value
	shapes []value
	// What the program carries: which of the shapes the cell has, and then the parts of each. Nil until it has been begun.
	numbers []expr.Value
}

func (w *ways) currentRound() int {
	if w.loop == nil {
		return 0
	}
	return w.loop.round
}

func (l *neighborLoop) noteWrite(c *cell) {
	if !slices.ContainsFunc(l.carried, func(known *carried) bool { return known.cell == c }) {
		l.carried = append(l.carried, &carried{cell: c, before: c.value})
	}
}

// loopOverNeighbors takes the place of the instruction that asks a for loop's iterator for the first item.
func (f *frame) loopOverNeighbors(in sandbox.Instruction, s *search) {
	if f.loop != nil || f.logic.and(s.used, f.guard) != never {
		f.refuse("uses the result of near within a loop over neighbours, or twice")
	}
	end, guard, sound := f.next-1, f.guard, f.sound
	locals, waiting := slices.Clone(f.registers[in.A+3:]), f.waiting
	s.used, f.loop = f.logic.or(s.used, guard), &neighborLoop{search: s}
	l := f.loop
	var soundSoFar expr.Value
	for settled, left := false, mostRounds; !settled; left-- {
		if left == 0 {
			f.pc = end
			f.refuse("keeps a table or a function that it made for one neighbour")
		}
		f.rounds++
		l.Loop, l.round = f.Loop(), f.rounds
		soundSoFar = l.Carry(expr.Constant(1))
		f.sound = soundSoFar
		for _, c := range l.carried {
			f.begin(c)
		}
		f.traceRound(in, end)
		f.guard = guard
		settled = f.learnShapes()
	}

	l.Pass(soundSoFar, f.sound)
	for _, c := range l.carried {
		for i, next := range f.flatten(c, c.cell.value) {
			l.Pass(c.numbers[i], next)
		}
	}
	l.End(s.self, s.center, f.Choose(f.logic.value(&f.Builder, guard), s.distance, expr.Constant(-1)))
	if f.sound != soundSoFar {
		sound = f.Both(l.After(soundSoFar), sound)
	}
	f.loop, f.sound, f.waiting = nil, sound, waiting
	for _, c := range l.carried {
		for i, number := range c.numbers {
			c.numbers[i] = l.After(number)
		}
		c.cell.value = c.before
		f.set(c.cell, f.unflatten(c))
	}
	copy(f.registers[in.A+3:], locals)

	f.guard = f.where(f.outcome.exit.value, func(exit *value) bool { return exit.isNil() || exit.mark == brokeOut })
	f.set(&f.outcome.exit, value{})
	f.next, f.leftOpen = end+2, 0
}

// traceRound runs the loop's body, which ends at an instruction, for the ways that have not left the loop.
func (f *frame) traceRound(in sandbox.Instruction, end int) {
	for i := in.A + 3; i < len(f.registers); i++ {
		f.registers[i] = cell{round: f.loop.round}
	}
	f.guard, f.waiting = f.where(f.outcome.exit.value, (*value).isNil), nil
	f.store(in.A+3, in.C+1, results{values: []value{bodyAt(f.loop.Neighbor), vector(f.loop.Offset).value()}})
	f.schedule(thread{pc: end + 2 + sandbox.Decode(f.code.Code[end+1]).Jump(), guard: f.guard})
	f.runUntil(end)
	for _, left := range f.waiting {
		if left.pc > end {
			f.guard = left.guard
			f.set(&f.outcome.exit, value{kind: aMark, mark: brokeOut})
		}
	}
}

// learnShapes notes those that the carried cells have before and after a round, and reports whether all were known.
func (w *ways) learnShapes() (settled bool) {
	settled = true
	for _, c := range w.loop.carried {
		for _, a := range w.alternatives(w.alternatives(nil, c.before, w.guard), c.cell.value, w.guard) {
			if c.shapeOf(&a.value) < 0 {
				c.shapes, settled = append(c.shapes, a.value), false
			}
		}
	}
	return settled
}

func (c *carried) shapeOf(v *value) int {
	return slices.IndexFunc(c.shapes, func(shape value) bool { return shape.hasShapeOf(v) })
}

// begin gives a cell a value that stands for any round's.
func (w *ways) begin(c *carried) {
	c.numbers = w.flatten(c, c.before)
	for i, first := range c.numbers {
		c.numbers[i] = w.loop.Carry(first)
	}
	c.cell.value = w.unflatten(c)
}

// flatten returns the numbers that stand for a value of a carried cell.
func (w *ways) flatten(c *carried, v value) []expr.Value {
	numbers, cases := []expr.Value{{}}, w.cases(v)
	for i := range c.shapes {
		var parts vector
		for _, a := range cases {
			if a.value.hasShapeOf(&c.shapes[i]) {
				isThis := w.logic.value(&w.Builder, w.logic.given(a.where, w.guard))
				numbers[0], parts = w.Choose(isThis, expr.Constant(float64(i)), numbers[0]), a.value.parts
			}
		}
		numbers = append(numbers, parts[:c.shapes[i].width()]...)
	}
	return numbers
}

// unflatten is the reverse of flatten, for the cell's own numbers.
func (w *ways) unflatten(c *carried) (v value) {
	rest := c.numbers[1:]
	for i, shape := range c.shapes {
		if shape.width() > 0 {
			shape.lua, rest = nil, rest[copy(shape.parts[:shape.width()], rest):]
		}
		if i > 0 {
			isThis := w.logic.of(w.Apply(expr.Equal, c.numbers[0], expr.Constant(float64(i))))
			shape = value{kind: anEither, either: &either{isThis, shape, v}}
		}
		v = shape
	}
	return v
}
