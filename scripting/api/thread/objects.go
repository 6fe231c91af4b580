package thread

import (
	"cmp"
	"maps"

	lua "github.com/yuin/gopher-lua"

	"rubble/engine/threading"
	"rubble/scripting/api/bind"
	"rubble/scripting/api/schema"
	"rubble/scripting/sandbox"
)

// calls returns the global functions that every state has.
func (s *state) calls() map[string]bind.Func {
	number := func(c bind.Call) int { return int(c.Arg(0).Number) }
	sized := s.constructor(func(c bind.Call, o *threading.Object) { o.Size = number(c) })
	bare := s.constructor(func(bind.Call, *threading.Object) {})
	return map[string]bind.Func{
		"thread": s.thread, "parallel_for": s.parallelFor, "sleep": s.sleep,
		"mutex": bare, "event": bare, "barrier": sized, "channel": sized,
		"shared":    s.constructor(s.fillTable),
		"atomic":    s.constructor(func(c bind.Call, o *threading.Object) { o.Cell.Value = s.field(c.L, c.L.Get(1)) }),
		"semaphore": s.constructor(func(c bind.Call, o *threading.Object) { o.Cell.Count = number(c) }),
		"condition": s.constructor(func(c bind.Call, o *threading.Object) {
			o.Mutex = objectOf(c.L.Get(1), threading.Mutex)
			if o.Mutex == nil {
				c.Fail("mutex is %s; it must be a mutex", schema.Describe(c.L.Get(1)))
			}
		}),
	}
}

func (s *state) constructor(fill func(bind.Call, *threading.Object)) bind.Func {
	return func(c bind.Call) {
		name := cmp.Or(c.Arg(len(c.Entry.Args)-1).Text, sandbox.TargetName(c.L), c.Entry.Name)
		o := &threading.Object{Kind: threading.Kind(c.Entry.Name), Name: name}
		fill(c, o)
		o, err := s.scheduler.Make(o)
		s.must(c.L, err)
		c.Return(s.Import(o))
	}
}

// method is how one method of a class becomes operations.
type method struct {
	verb    threading.Verb
	then    threading.Verb // follows unless the first gives true; 0 is none
	returns bool
}

var methods = map[threading.Kind]map[string]method{
	threading.Thread: {"join": {verb: threading.Join}},
	threading.Atomic: {
		"get": {verb: threading.Get, returns: true}, "set": {verb: threading.Set}, "add": {verb: threading.Add, returns: true},
		"swap": {verb: threading.Swap, returns: true}, "cas": {verb: threading.CompareAndSwap, returns: true},
	},
	threading.Mutex: {
		"lock": {verb: threading.Lock}, "try_lock": {verb: threading.TryLock, returns: true}, "unlock": {verb: threading.Unlock},
	},
	threading.Condition: {
		"wait": {verb: threading.Wait, then: threading.Relock}, "signal": {verb: threading.Signal}, "broadcast": {verb: threading.Broadcast},
	},
	threading.Semaphore: {"wait": {verb: threading.Acquire}, "signal": {verb: threading.Release}},
	threading.Barrier:   {"wait": {verb: threading.Arrive, then: threading.Resume}},
	threading.Channel: {
		"send": {verb: threading.Send, then: threading.Resume}, "receive": {verb: threading.Receive, returns: true}, "close": {verb: threading.Close},
	},
	threading.Event: {
		"set": {verb: threading.Raise}, "reset": {verb: threading.Reset}, "wait": {verb: threading.Await, then: threading.Resume},
	},
}

func (s *state) openClasses() {
	common := map[string]bind.Func{
		"__tostring": func(c bind.Call) {
			o := c.L.Get(1).(*lua.LUserData).Value.(*ref)
			c.Return(lua.LString(string(o.Kind) + ": " + o.Name))
		},
		"__newindex": func(c bind.Call) { c.Raise("%s has no fields to set", schema.Describe(c.L.Get(1))) },
	}
	s.classes = map[threading.Kind]func(ref) *lua.LUserData{threading.Table: s.openTable(maps.Clone(common))}
	for i := range classEntries {
		declared, kind := &classEntries[i], threading.Kind(classEntries[i].Name)
		if methods[kind] == nil {
			kind = threading.Thread // the editor's language server has a type of that name
		}
		members := maps.Clone(common)
		for name, m := range methods[kind] {
			members[name] = func(c bind.Call) { s.callMethod(c, kind, m) }
		}
		noField := func(*lua.LState, *ref, string) lua.LValue { return nil }
		s.classes[kind] = bind.NewClass(s.binder, declared, noField, members).New
		s.builtIns.addMethods(s.binder.Sandbox.L, declared, s.classes[kind](ref{}))
	}
}

func (s *state) callMethod(c bind.Call, kind threading.Kind, m method) {
	op := threading.Op{Verb: m.verb, Object: objectOf(c.L.Get(1), kind)}
	if op.Object == nil {
		c.Fail("call it with a colon, as in %s:%s()", kind, c.Entry.Name)
	}
	switch given := c.L.Get(2); m.verb {
	case threading.Set, threading.Swap:
		op.Value = s.field(c.L, given)
	case threading.CompareAndSwap:
		op.Key, op.Value = s.field(c.L, given), s.field(c.L, c.L.Get(3))
	case threading.Add:
		op.Value = threading.Number(c.MethodArg().Number)
	case threading.Send:
		op.Value = s.message(c.L, given)
		if op.Value == nil {
			c.Fail("nil cannot be sent, as receive returns it for a closed channel")
		}
	}
	result := s.do(c.L, op)
	switch {
	case m.then != 0 && result != threading.Bool(true):
		s.do(c.L, threading.Op{Verb: m.then, Object: op.Object})
	case m.returns:
		c.Return(s.Import(result))
	case m.verb == threading.Join:
		if results, ok := result.(parcel); ok {
			for _, value := range s.unpack(results.Parcel) {
				c.Return(value)
			}
		}
	}
}

func (s *state) sleep(c bind.Call) {
	time := c.Arg(0).Number
	if s.isMain() {
		c.Fail("it works only in a thread, as the world's time stands still while a hook runs")
	}
	s.do(c.L, threading.Op{Verb: threading.Sleep, Value: threading.Number(time)})
}
