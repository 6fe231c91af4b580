package native

import (
	"fmt"
	"slices"

	"rubble/engine/expr"
)

// A function may take different ways for different bodies. The trace follows them all in one state. Its guard is the
// condition of the way that it is on, and a write under a guard leaves the old value to all other ways. Where ways meet
// again, numbers become a choice in the program, and values of different types part the ways again when they are used.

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

func (t *trace) set(c *cell, v value) {
	if t.loop != nil && c.round != t.loop.round {
		t.loop.noteWrite(c)
	}
	if t.guard == always {
		c.value = v
		return
	}
	old := c.value
	for old.kind == anEither && t.logic.without(old.either.where, t.guard) == never {
		old = old.either.old
	}
	c.value = value{kind: anEither, either: &either{t.guard, v, old}}
}

// alternatives appends all that a value can be under a condition.
func (t *trace) alternatives(found []alternative, v value, where condition) []alternative {
	for ; where != never && v.kind == anEither; v = v.either.old {
		found = t.alternatives(found, v.either.then, t.logic.and(where, v.either.where))
		where = t.logic.without(where, v.either.where)
	}
	if where != never {
		found = append(found, alternative{where, v})
	}
	return found
}

// where returns the part of the guard under which a value passes a test.
func (t *trace) where(v value, test func(*value) bool) (passes condition) {
	for _, a := range t.alternatives(nil, v, t.guard) {
		if test(&a.value) {
			passes = t.logic.or(passes, a.where)
		}
	}
	return passes
}

// cases returns the alternatives of a value under the guard, with those of one shape joined.
func (t *trace) cases(v value) (joined []alternative) {
	for _, a := range slices.Backward(t.alternatives(nil, v, t.guard)) {
		i := slices.IndexFunc(joined, func(other alternative) bool { return other.value.hasShapeOf(&a.value) })
		if i < 0 {
			joined = append(joined, a)
			continue
		}
		both := &joined[i]
		both.where = t.logic.or(both.where, a.where)
		isThis := t.logic.value(&t.Builder, t.logic.given(a.where, both.where))
		for part := range a.value.width() {
			both.value.parts[part] = t.Choose(isThis, a.value.parts[part], both.value.parts[part])
		}
		if both.value.lua != a.value.lua {
			both.value.lua = nil
		}
	}
	return joined
}

// known returns a value with one shape. If it has several, the way is narrowed to one of them.
func (t *trace) known(v value) value {
	if v.kind != anEither {
		return v
	}
	if e := v.either; e.where == t.guard {
		return t.known(e.then)
	}
	cases := t.cases(v)
	t.checkBranches()
	t.decide(cases[0].where)
	return cases[0].value
}

// decide reports whether a condition holds on this way. If that depends, it narrows the way to where it does, and the
// rest is tried afterwards from the start of the instruction. So an instruction must decide before it changes anything.
func (t *trace) decide(c condition) bool {
	yes, no := t.logic.and(t.guard, c), t.logic.without(t.guard, c)
	t.checkBranches()
	if yes != never && no != never {
		t.guard, t.untried = yes, append(t.untried, no)
	}
	return yes != never
}

func (t *trace) holds(op expr.Op, x, y expr.Value) bool {
	return t.decide(t.logic.of(t.Apply(op, x, y)))
}

func (t *trace) checkBranches() {
	if t.logic.full() {
		t.refuse("branches in too many ways on values that differ from call to call")
	}
}

// eachWay runs job under the guard, and again for each part of it that job's decisions leave untried.
func (t *trace) eachWay(job func()) {
	outer := t.untried
	t.untried = nil
	for t.try(job); len(t.untried) > 0; t.try(job) {
		t.guard, t.untried = t.untried[0], t.untried[1:]
	}
	t.untried = outer
}

// deadEnd is the panic that ends one way, and leaves the others.
type deadEnd struct{}

func (t *trace) try(job func()) {
	defer func() {
		if t.isDead {
			t.isDead, _ = false, recover()
		}
	}()
	job()
}

func (t *trace) endWay() {
	t.isDead = true
	panic(deadEnd{})
}

// refuseError is for a place where Lua raises an error. If only some calls get there, the program fails for those.
func (t *trace) refuseError(format string, args ...any) {
	if t.guard == always && t.loop == nil {
		refusal := t.refusal(fmt.Sprintf(format, args...))
		refusal.Raises = true
		panic(refusal)
	}
	t.ensure(expr.Constant(0))
	t.endWay()
}

// ensure makes the program fail where this way is taken and a value is 0.
func (t *trace) ensure(holds expr.Value) {
	t.sound = t.Both(t.Choose(t.logic.value(&t.Builder, t.guard), holds, expr.Constant(1)), t.sound)
}

// require makes the program fail where a value is NaN, or further from zero than most.
func (t *trace) require(most float64, values ...expr.Value) {
	all := expr.Constant(1)
	for _, v := range values {
		all = t.Both(t.Within(v, most), all)
	}
	t.ensure(all)
}
