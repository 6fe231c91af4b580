package native

import "rubble/engine/expr"

// condition says for which calls of a function something holds, in terms of the comparisons that the function makes.
// It is a node of a reduced binary decision diagram, so equal conditions are the same number, and the two sides of a
// branch add up to exactly what held before it.
type condition int32

const (
	never condition = iota
	always
)

// decision is a condition: yes where a comparison holds, and else no. Later comparisons are nearer the root.
type decision struct {
	comparison int32 // counted from 1
	yes, no    condition
}

// conditions holds those of one trace. Its zero value is ready.
type conditions struct {
	comparisons []expr.Value
	numbers     map[expr.Value]int32
	decisions   []decision // from the first that is neither never nor always
	known       map[decision]condition
	choices     map[[3]condition]condition
	values      map[condition]expr.Value
}

// Past these bounds the diagram is full, and its answers mean nothing.
const mostComparisons, mostChoices = 200, 50_000

func (cs *conditions) full() bool {
	return len(cs.comparisons) > mostComparisons || len(cs.choices) > mostChoices
}

// of returns the condition that a value, which is 1 or 0, is 1.
func (cs *conditions) of(comparison expr.Value) condition {
	if truth, isConstant := comparison.Constant(); isConstant {
		return condition(truth)
	}
	if cs.numbers == nil {
		cs.numbers, cs.known = map[expr.Value]int32{}, map[decision]condition{}
		cs.choices, cs.values = map[[3]condition]condition{}, map[condition]expr.Value{}
	}
	if cs.numbers[comparison] == 0 {
		cs.comparisons = append(cs.comparisons, comparison)
		cs.numbers[comparison] = int32(len(cs.comparisons))
	}
	return cs.make(decision{cs.numbers[comparison], always, never})
}

func (cs *conditions) make(d decision) condition {
	if d.yes == d.no {
		return d.yes
	}
	if cs.known[d] == never {
		cs.decisions = append(cs.decisions, d)
		cs.known[d] = always + condition(len(cs.decisions))
	}
	return cs.known[d]
}

func (cs *conditions) root(c condition) decision {
	if c <= always {
		return decision{0, c, c}
	}
	return cs.decisions[c-always-1]
}

// split returns what is left of a condition where a comparison, which is not below its root, holds and where it does not.
func (cs *conditions) split(c condition, comparison int32) (yes, no condition) {
	if d := cs.root(c); d.comparison == comparison {
		return d.yes, d.no
	}
	return c, c
}

// choose returns the condition that is yes where c holds, and else no.
func (cs *conditions) choose(c, yes, no condition) condition {
	switch {
	case c == always || yes == no:
		return yes
	case c == never:
		return no
	case yes == always && no == never:
		return c
	}
	key := [3]condition{c, yes, no}
	chosen, isKnown := cs.choices[key]
	if !isKnown && !cs.full() {
		top := max(cs.root(c).comparison, cs.root(yes).comparison, cs.root(no).comparison)
		c1, c0 := cs.split(c, top)
		yes1, yes0 := cs.split(yes, top)
		no1, no0 := cs.split(no, top)
		chosen = cs.make(decision{top, cs.choose(c1, yes1, no1), cs.choose(c0, yes0, no0)})
		cs.choices[key] = chosen
	}
	return chosen
}

func (cs *conditions) and(a, b condition) condition { return cs.choose(a, b, never) }

func (cs *conditions) or(a, b condition) condition { return cs.choose(a, always, b) }

// without returns where a holds and b does not.
func (cs *conditions) without(a, b condition) condition { return cs.choose(b, never, a) }

// given returns a condition that agrees with c wherever known holds, less the first comparisons that this settles or
// makes needless.
func (cs *conditions) given(c, known condition) condition {
	d, k := cs.root(c), cs.root(known)
	switch {
	case c <= always || known <= always:
		return c
	case c == known:
		return always
	case k.comparison > d.comparison:
		return cs.given(c, cs.or(k.yes, k.no))
	}
	yes, no := cs.split(known, d.comparison)
	switch {
	case yes == never:
		return cs.given(d.no, no)
	case no == never:
		return cs.given(d.yes, yes)
	case d.yes == never:
		return cs.make(decision{d.comparison, never, cs.given(d.no, no)})
	case d.no == never:
		return cs.make(decision{d.comparison, cs.given(d.yes, yes), never})
	}
	return c
}

// value returns 1 where a condition holds, and else 0.
func (cs *conditions) value(b *expr.Builder, c condition) expr.Value {
	if c <= always {
		return expr.Constant(float64(c))
	}
	v, isKnown := cs.values[c]
	if !isKnown {
		d := cs.root(c)
		v = b.Choose(cs.comparisons[d.comparison-1], cs.value(b, d.yes), cs.value(b, d.no))
		cs.values[c] = v
	}
	return v
}
