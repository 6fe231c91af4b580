package search

import (
	"cmp"
	"iter"
	"slices"

	"rubble/engine/threading"
)

// point is a place that one thread can reach, with all its private values. A thread's future depends only on the
// results that it gets, so its code runs once for each point and result, however many orders lead there.
type point struct {
	id     int
	thread *threading.Object
	op     threading.Op // what it asks for there; Exit once it has returned
	err    error        // what it raised instead
	next   map[digest]*point

	before *point // with result: one way to get here
	result threading.Value
	parked *replay // a run that waits here, if any

	isOutcome bool // the search has seen the first thread end here
}

// What the budget is charged, in steps, for work that takes longer than one.
const (
	loadCost             = 20
	pointCost            = 4
	batchCost            = 4
	instructionsPerBatch = 200
	bytesPerStep         = 128
	mostParked           = 64
)

// points finds the points of all threads.
type points struct {
	digester digester
	spent    int
	count    int
	known    map[digest]*point
	first    map[*threading.Object]*point
	parked   []*replay // oldest first

	home    *threading.Home
	objects map[digest]*threading.Object
	initial []digest // of their cells, by id
}

func (p *points) adopt(o *threading.Object) {
	p.home.Adopt(o)
	p.initial = append(p.initial, p.digester.ofCell(&o.Cell))
}

// replay is one run of a thread's code, which advances a step at a time. It is that run's threading.Scheduler.
type replay struct {
	points *points
	thread *threading.Object
	runner threading.Runner
	at     *point
	made   int // objects

	resume func() (threading.Op, bool)
	stop   func()
	yield  func(threading.Op) bool
	result threading.Value
	err    error
}

// Make gives the same object to every run that makes it in the same way.
func (r *replay) Make(o *threading.Object) (*threading.Object, error) {
	p := r.points
	d := &p.digester
	d.digest(d.ofCell(&o.Cell))
	r.made++
	for _, part := range [...]any{r.thread, r.made, o.Kind, o.Name, o.Size, o.Mutex, o.Code} {
		d.emit(part)
	}
	key := d.sum()
	if p.objects[key] == nil {
		p.adopt(o)
		p.objects[key] = o
	}
	return p.objects[key], nil
}

func (r *replay) Do(op threading.Op) (threading.Value, error) {
	var misuse threading.Value
	for o := op.Object; o != nil; o = o.Mutex {
		if o.Home != r.points.home {
			misuse = threading.Misuse(o.Name + " was made outside explore; the function must make its own shared objects")
			op = threading.Op{Verb: threading.Call, Value: o, Site: op.Site} // still a step, so that a loop of them ends
		}
	}
	if !r.yield(op) {
		return nil, threading.ErrStopped
	}
	return cmp.Or(misuse, r.result), nil
}

// advance gives the run a result, and returns what it asks for next.
func (r *replay) advance(result threading.Value) threading.Op {
	r.result = result
	op, _ := r.resume()
	r.points.spent++
	if op.Verb != threading.Exit {
		r.points.spent += r.runner.Computed() / instructionsPerBatch * batchCost
	}
	return op
}

func (p *points) load(thread *threading.Object) *replay {
	p.spent += loadCost
	r := &replay{points: p, thread: thread}
	r.runner = thread.Code.Load(thread, r)
	r.resume, r.stop = iter.Pull(func(yield func(threading.Op) bool) {
		r.yield = yield
		var results threading.Value
		results, r.err = r.runner.Run()
		yield(threading.Op{Verb: threading.Exit, Object: thread, Value: results})
	})
	return r
}

// start returns a thread's first point.
func (p *points) start(thread *threading.Object) *point {
	if p.first[thread] == nil {
		p.first[thread] = p.reach(p.load(thread), nil, nil)
	}
	return p.first[thread]
}

// after returns the point that a thread goes on to when its operation has that result.
func (p *points) after(from *point, result threading.Value) *point {
	p.digester.emit(result)
	key := p.digester.sum()
	if from.next[key] == nil {
		if from.next == nil {
			from.next = map[digest]*point{}
		}
		from.next[key] = p.reach(p.runTo(from), from, result)
	}
	return from.next[key]
}

// runTo returns a run that waits at the point.
func (p *points) runTo(target *point) *replay {
	if r := target.parked; r != nil {
		target.parked = nil
		p.parked = slices.DeleteFunc(p.parked, func(other *replay) bool { return other == r })
		return r
	}
	var results []threading.Value
	for at := target; at != nil; at = at.before {
		results = append(results, at.result)
	}
	r := p.load(target.thread)
	for _, result := range slices.Backward(results) {
		r.advance(result)
	}
	return r
}

// reach advances a run, and returns the point that it comes to, which may be a known one.
func (p *points) reach(r *replay, from *point, result threading.Value) *point {
	op := r.advance(result)
	p.spent += pointCost
	p.count++
	d, ended := &p.digester, op.Verb == threading.Exit
	for _, part := range [...]any{r.thread, op.Verb, op.Object, op.Key, op.Value, op.Site} {
		d.emit(part)
	}
	if !ended {
		d.emit(r.made)
	}
	if r.err != nil || !ended && !r.runner.Describe(d.emit) {
		d.word('#', uint64(p.count)) // it is like no other
	}
	key := d.sum()
	if p.known[key] == nil {
		p.known[key] = &point{id: p.count, thread: r.thread, op: op, err: r.err, before: from, result: result}
	}
	r.at = p.known[key]
	if ended || r.at.parked != nil {
		r.stop()
		return r.at
	}
	r.at.parked, p.parked = r, append(p.parked, r)
	if len(p.parked) > mostParked {
		p.dropOldest()
	}
	return r.at
}

func (p *points) dropOldest() {
	p.parked[0].at.parked = nil
	p.parked[0].stop()
	p.parked = slices.Delete(p.parked, 0, 1)
}

func (p *points) close() {
	for len(p.parked) > 0 {
		p.dropOldest()
	}
}

func (p *points) cost() int { return p.spent + p.digester.total/bytesPerStep }
