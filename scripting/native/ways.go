package native

import (
	"fmt"
	"slices"

	"rubble/engine/expr"
)

// A function may take different ways for different bodies. The trace follows them all in one state. Its guard is the
// condition of the way that it is on, and a write under a guard leaves the old value to all other ways. Where ways meet
// again, numbers become a choice in the program, and values of different types part the ways again when they are used.

// ways holds that state, and the program that is being built. It knows nothing of the Lua state or of bodies.
type ways struct {
	position
	expr.Builder

	logic   conditions
	guard   condition   // of the present way
	untried []condition // the ways that the present instruction has yet to take
	isDead  bool        // the present way is being ended
	sound   expr.Value  // 0 where the program fails

	loop   *neighborLoop // that is being traced, if any
	rounds int           // of such loops so far
}

// cell is a variable: a register, an entry of a table, or a field of the function's own body.
type cell struct {
	value value
	round int // of the loop over neighbours in which it was made; 0 is none
}

// either is the value of a cell that was written under a guard.
type either struct {
	where     condition
	then, old value
}

// alternative is what a value is under a condition. It is not of the kind anEither.
type alternative struct {
	where condition
	value value
}

func (w *ways) set(c *cell, v value) {
	if w.loop != nil && c.round != w.loop.round {
		w.loop.noteWrite(c)
	}
	if w.guard == always {
		c.value = v
		return
	}
	old := c.value
	for old.kind == anEither && w.logic.without(old.either.where, w.guard) == never {
		old = old.either.old
	}
	c.value = value{kind: anEither, either: &either{w.guard, v, old}}
}

// alternatives appends all that a value can be under a condition.
func (w *ways) alternatives(found []alternative, v value, where condition) []alternative {
	for ; where != never && v.kind == anEither; v = v.either.old {
		found = w.alternatives(found, v.either.then, w.logic.and(where, v.either.where))
		where = w.logic.without(where, v.either.where)
	}
	if where != never {
		found = append(found, alternative{where, v})
	}
	return found
}

// where returns the part of the guard under which a value passes a test.
func (w *ways) where(v value, test func(*value) bool) (passes condition) {
	for _, a := range w.alternatives(nil, v, w.guard) {
		if test(&a.value) {
			passes = w.logic.or(passes, a.where)
		}
	}
	return passes
}

// cases returns the alternatives of a value under the guard, with those of one shape joined.
func (w *ways) cases(v value) (joined []alternative) {
	for _, a := range slices.Backward(w.alternatives(nil, v, w.guard)) {
		i := slices.IndexFunc(joined, func(other alternative) bool { return other.value.hasShapeOf(&a.value) })
		if i < 0 {
			joined = append(joined, a)
			continue
		}
		both := &joined[i]
		both.where = w.logic.or(both.where, a.where)
		isThis := w.logic.value(&w.Builder, w.logic.given(a.where, both.where))
		for part := range a.value.width() {
			both.value.parts[part] = w.Choose(isThis, a.value.parts[part], both.value.parts[part])
		}
		if both.value.lua != a.value.lua {
			both.value.lua = nil
		}
	}
	return joined
}

// known returns a value with one shape. If it has several, the way is narrowed to one of them.
func (w *ways) known(v value) value {
	if v.kind != anEither {
		return v
	}
	if e := v.either; e.where == w.guard {
		return w.known(e.then)
	}
	cases := w.cases(v)
	w.checkBranches()
	w.decide(cases[0].where)
	return cases[0].value
}

// decide reports whether a condition holds on this way. If that depends, it narrows the way to where it does, and the
// rest is tried afterwards from the start of the instruction. So an instruction must decide before it changes anything.
func (w *ways) decide(c condition) bool {
	yes, no := w.logic.and(w.guard, c), w.logic.without(w.guard, c)
	w.checkBranches()
	if yes != never && no != never {
		w.guard, w.untried = yes, append(w.untried, no)
	}
	return yes != never
}

func (w *ways) holds(op expr.Op, x, y expr.Value) bool {
	return w.decide(w.logic.of(w.Apply(op, x, y)))
}

func (w *ways) checkBranches() {
	if w.logic.full() {
		w.refuse("branches in too many ways on values that differ from call to call")
	}
}

// eachWay runs job under the guard, and again for each part of it that job's decisions leave untried.
func (w *ways) eachWay(job func()) {
	outer := w.untried
	w.untried = nil
	for w.try(job); len(w.untried) > 0; w.try(job) {
		w.guard, w.untried = w.untried[0], w.untried[1:]
	}
	w.untried = outer
}

// deadEnd is the panic that ends one way, and leaves the others.
type deadEnd struct{}

func (w *ways) try(job func()) {
	defer func() {
		if w.isDead {
			w.isDead, _ = false, recover()
		}
	}()
	job()
}

func (w *ways) endWay() {
	w.isDead = true
	panic(deadEnd{})
}

// refuseError is for a place where Lua raises an error. If only some calls get there, the program fails for those.
func (w *ways) refuseError(format string, args ...any) {
	if w.guard == always && w.loop == nil {
		refusal := w.refusal(fmt.Sprintf(format, args...))
		refusal.Raises = true
		panic(refusal)
	}
	w.ensure(expr.Constant(0))
	w.endWay()
}

// ensure makes the program fail where this way is taken and a value is 0.
func (w *ways) ensure(holds expr.Value) {
	w.sound = w.Both(w.Choose(w.logic.value(&w.Builder, w.guard), holds, expr.Constant(1)), w.sound)
}

// require makes the program fail where a value is NaN, or further from zero than most.
func (w *ways) require(most float64, values ...expr.Value) {
	all := expr.Constant(1)
	for _, v := range values {
		all = w.Both(w.Within(v, most), all)
	}
	w.ensure(all)
}

// requireBetween makes the program fail where a value is outside a range.
func (w *ways) requireBetween(x expr.Value, least, most float64) {
	w.ensure(w.Both(w.Apply(expr.LessOrEqual, expr.Constant(least), x), w.Within(x, most)))
}
