package threading

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// Show writes a value, which may be nil.
func Show(v Value) string {
	if v == nil {
		return "nil"
	}
	return v.String()
}

// Names words one report. It numbers the objects that have the same name, as it meets them. The zero value is ready.
type Names struct {
	ByLane bool // live objects go by their lasting names
	met    map[string][]*Object
}

// Of returns what the report calls a value.
func (n *Names) Of(v Value) string {
	o, isObject := v.(*Object)
	if !isObject {
		return Show(v)
	}
	if n.ByLane && o.Lane != "" {
		return o.Lane
	}
	if n.met == nil {
		n.met = map[string][]*Object{}
	}
	if !slices.Contains(n.met[o.Name], o) {
		n.met[o.Name] = append(n.met[o.Name], o)
	}
	if i := slices.Index(n.met[o.Name], o); i > 0 {
		return fmt.Sprintf("%s#%d", o.Name, i+1)
	}
	return o.Name
}

var identifier = regexp.MustCompile(`^[A-Za-z_]\w{0,40}$`)

// Field returns what the report calls a table's field. The keys of a table with no name speak for themselves.
func (n *Names) Field(table *Object, key Value) string {
	switch text, _ := key.(Text); {
	case key == AllKeys{}:
		return "the set of keys of " + n.Of(table)
	case table.Name == "":
		return Show(key)
	case identifier.MatchString(string(text)):
		return n.Of(table) + "." + string(text)
	}
	return n.Of(table) + "[" + n.Of(key) + "]"
}

// In these, O is the object, F the field, K the key, V the value and R the result.
var stepWords = [...]string{
	Compute: "computes", Call: "calls $V", Sleep: "sleeps $V", Start: "starts $O", Exit: "ends", Join: "joins $O",
	Read: "reads $F = $R", Write: "writes $F = $V", Length: "reads #$O = $R", Keys: "lists the keys of $O",
	Get: "gets $O = $R", Set: "sets $O = $V", Add: "adds $V to $O = $R", Swap: "swaps $O = $V, was $R",
	CompareAndSwap: "cas $O from $K to $V: $R", Lock: "locks $O", TryLock: "tries to lock $O: $R", Unlock: "unlocks $O",
	Wait: "waits on $O", Relock: "wakes from $O", Signal: "signals $O", Broadcast: "broadcasts $O",
	Acquire: "takes a permit of $O", Release: "signals $O", Arrive: "arrives at $O", Await: "waits for $O",
	Raise: "sets $O", Reset: "resets $O", Send: "sends $V to $O", Receive: "receives $R from $O", Close: "closes $O",
	Resume: "passes $O", Flush: "flushes $F = $V",
}

var placeholder = regexp.MustCompile(`\$[OFKVR]`)

// fill puts a step's values into words. A table with no name stands for values that are kept elsewhere, so there a
// read's Value is what it found, and a step that has no value is told without one.
func (n *Names) fill(words string, s *Step) string {
	result := s.Result
	if s.OnField() && s.Object.Name == "" {
		result = cmp.Or(result, s.Value)
		if result == nil {
			words, _, _ = strings.Cut(words, " = ")
		}
	}
	return placeholder.ReplaceAllStringFunc(words, func(name string) string {
		if name == "$F" {
			return n.Field(s.Object, s.Key)
		}
		return n.Of(map[string]Value{"$O": s.Object, "$K": s.Key, "$V": s.Value, "$R": result}[name])
	})
}

// Step says what a thread did, as in "reads box.count = 6".
func (n *Names) Step(s *Step) string {
	if misuse, ok := s.Result.(Misuse); ok {
		return "fails: " + string(misuse)
	}
	text := n.fill(stepWords[s.Verb], s)
	var woken []string
	for _, thread := range s.Woken {
		woken = append(woken, n.Of(thread))
	}
	if woken != nil {
		text += ", waking " + strings.Join(woken, ", ")
	}
	return text
}

// Waiter says where a thread is blocked, and on what.
func (n *Names) Waiter(m Memory, thread *Object, op *Op) string {
	head := fmt.Sprintf("%s: %s ", op.Site, n.Of(thread))
	if op.Verb == Sleep {
		return head + "waits in sleep, but the world's time stands still until the hook returns"
	}
	return head + n.Wait(m, thread, op)
}

// Wait says what a blocked thread waits for, as in "waits to lock left, which a holds".
func (n *Names) Wait(m Memory, thread *Object, op *Op) string {
	switch {
	case op.Verb == Sleep:
		return "sleeps"
	case op.Verb == Join:
		return "waits for " + n.Of(op.Object) + " to end"
	case WaitsForMutex(m, thread, op):
		mutex := cmp.Or(op.Object.Mutex, op.Object)
		owner, holds := m.Peek(mutex).Owner, "holds"
		if m.Peek(owner).Flag {
			holds = "held when it ended"
		}
		return fmt.Sprintf("waits to lock %s, which %s %s", n.Of(mutex), n.Of(owner), holds)
	case op.Verb == Receive:
		return "waits to receive from " + n.Of(op.Object)
	case op.Object.Kind == Channel:
		return "waits to send to " + n.Of(op.Object)
	}
	return fmt.Sprintf("waits on the %s %s", op.Object.Kind, n.Of(op.Object))
}

// Race words a data race.
func (n *Names) Race(r Race) string {
	use := func(a Access) string {
		verb := "reads"
		if a.Writes {
			verb = "writes"
		}
		return fmt.Sprintf("%s %s it at %s", n.Of(a.Thread), verb, a.Site)
	}
	return fmt.Sprintf("data race on %s: %s and %s, and nothing orders the two; guard both with one mutex",
		n.Field(r.Table, r.Key), use(r.First), use(r.Second))
}
