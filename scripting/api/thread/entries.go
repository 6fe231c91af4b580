package thread

import (
	"slices"

	"rubble/engine/threading"
	"rubble/engine/threading/search"
	"rubble/engine/world"
	"rubble/scripting/api/schema"
)

type (
	entry = schema.Entry
	key   = schema.Key
)

// Entries declares the calls and their classes.
var Entries = slices.Concat(callEntries, classEntries)

// ScheduleKey is the key schedule of the setting threads.
var ScheduleKey = schema.Choice("schedule",
	"How a script's own threads run: on OS threads, or one at a time in an order drawn from the seed.", "os", Seeded)

// Seeded is the schedule that repeats.
const Seeded = "seeded"

const largestWhole = 1 << 53

var (
	nameKey     = key{Name: "name", Type: schema.String, Longest: schema.LongestName, Help: "For reports; by default that of its variable."}
	functionKey = key{Name: "fn", Type: schema.Function, Required: true}
	valueKey    = key{Name: "value", Type: schema.Any}
	doneKey     = key{Name: "done", Type: schema.Boolean}
)

func constructor(kind threading.Kind, help string, args ...key) entry {
	result := key{Name: string(kind), Type: schema.Any, Class: string(kind)}
	if kind == threading.Table {
		result.Class, result.Type = "", schema.Table
	}
	return entry{Name: string(kind), Help: help, Args: append(args, nameKey), Results: []key{result}}
}

var callEntries = []entry{
	{
		Name: "thread", Help: "Starts fn(...) on a thread with a Lua state of its own, where all that fn uses is a read-only copy.",
		Args: []key{
			{Name: "options", Type: schema.Table, Help: "May be left out, so that fn comes first.", Keys: []key{
				nameKey,
				{Name: "priority", Type: schema.Integer, Min: world.LowestPriority, Max: world.HighestPriority, Default: schema.NumberValue(0), Help: "Of its OS thread."},
				{Name: "cpu", Type: schema.Integer, Min: -1e9, Max: 1e9, Default: schema.NumberValue(-1), Help: "A core, or below 0 to leave it to the OS."},
			}},
			functionKey, {Name: schema.Rest, Type: schema.Any, Help: "They are copied."},
		},
		Results: []key{{Name: "thread", Type: schema.Any, Class: "script_thread"}},
	},
	constructor(threading.Table, "Makes a table that all threads see. Each read or write of a field is one step, and can race.",
		key{Name: "fields", Type: schema.Table, Help: "Numbers, booleans, strings, vectors, bodies and shared objects."}),
	constructor(threading.Atomic, "Makes a value whose every operation is one step, and never a data race.",
		key{Name: "value", Type: schema.Any, Help: "Anything that a shared field can hold."}),
	constructor(threading.Mutex, "Makes a lock that one thread holds at a time."),
	constructor(threading.Condition, "Makes a condition variable.", key{Name: "mutex", Type: schema.Any, Class: "mutex", Required: true}),
	constructor(threading.Semaphore, "Makes a counting semaphore.",
		key{Name: "permits", Type: schema.Integer, Max: 1e9, Default: schema.NumberValue(0)}),
	constructor(threading.Barrier, "Makes a barrier, which can be used again and again.",
		key{Name: "threads", Type: schema.Integer, Min: 1, Max: threading.MostThreads + 1, Required: true}),
	constructor(threading.Channel, "Makes a queue of messages, which are copied.",
		key{Name: "capacity", Type: schema.Integer, Max: 1e9, Default: schema.NumberValue(0), Help: "At 0 the two sides meet."}),
	constructor(threading.Event, "Makes a manual-reset event, which is not set."),
	{
		Name: "parallel_for", Help: "Shares fn(i) out among new threads, for each i from first to last, and joins them.",
		Args: []key{
			{Name: "first", Type: schema.Integer, Min: -largestWhole, Max: largestWhole, Required: true},
			{Name: "last", Type: schema.Integer, Min: -largestWhole, Max: largestWhole, Required: true},
			functionKey,
			{Name: "options", Type: schema.Table, Keys: []key{
				{Name: "threads", Type: schema.Integer, Min: 1, Max: threading.MostThreads, Help: "By default one for each core; 2 under explore and the seeded schedule."},
				{Name: "chunk", Type: schema.Integer, Min: 1, Max: largestWhole, Help: "The threads take so many in turn. By default each gets one equal part."},
			}},
		},
	},
	{
		Name: "sleep", Help: "In a thread, waits until that much of the world's time has passed.",
		Args: []key{{Name: "time", Type: schema.Number, Max: world.Largest, Required: true}},
	},
	{
		Name: "explore", Help: "Runs fn as a first thread under every order of steps that can make a difference. The world stays as it was.",
		Args: []key{functionKey, {Name: "options", Type: schema.Table, Keys: exploreKeys}},
		Results: []key{{Name: "found", Type: schema.Table, Keys: []key{
			{Name: "verdict", Type: schema.String, Help: "The worst that can happen.", Words: schema.Words(
				search.Error, search.Deadlock, search.Livelock, search.Race, search.OK, search.Unfinished)},
			{Name: "outcomes", Type: schema.Table, Annotation: "any[]", Help: "The distinct values that fn returned, sorted."},
			{Name: "report", Type: schema.String, Help: "What went wrong, and the order with the fewest preemptions that leads to it."},
			{Name: "schedule", Type: schema.String, Help: "Plays that order again; empty if nothing went wrong."},
			{Name: "states", Type: schema.Integer, Help: "How many different states the search met."},
			{Name: "spin", Type: schema.String, Annotation: "string?", Help: "Where a thread can wait by going round a loop; nil if none can."},
			{Name: "stall", Type: schema.String, Annotation: "string?", Help: "After an unfinished search, where the threads were in a long random order that did not end; else nil."},
		}}},
	},
}

var exploreKeys = []key{
	schema.Choice("memory", "With tso, each thread has a store buffer for shared fields.", "sc", "tso"),
	{Name: "steps", Type: schema.Integer, Min: 1, Max: search.MostSteps, Default: schema.NumberValue(search.DefaultSteps), Help: "The budget."},
	{Name: "schedule", Type: schema.String, Help: "An order from an earlier result, to play before the search begins."},
}

var classEntries = []entry{
	{Name: "script_thread", Kind: schema.Class, Help: "What thread() returns.", Methods: []entry{
		{Name: "join", Help: "Waits for it to end, and returns copies of its function's results.", Results: []key{{Name: schema.Rest, Type: schema.Any}}},
	}},
	{Name: "atomic", Kind: schema.Class, Help: "One value that threads share.", Methods: []entry{
		{Name: "get", Help: "Returns the value.", Results: []key{valueKey}},
		{Name: "set", Help: "Replaces the value.", Args: []key{valueKey}},
		{Name: "add", Help: "Adds n, and returns the new value.", Args: []key{{Name: "n", Type: schema.Number, Required: true}}, Results: []key{{Name: "sum", Type: schema.Number}}},
		{Name: "swap", Help: "Replaces the value, and returns the old one.", Args: []key{valueKey}, Results: []key{valueKey}},
		{
			Name: "cas", Help: "Replaces the value if it equals old, and returns whether it did.",
			Args: []key{{Name: "old", Type: schema.Any}, {Name: "new", Type: schema.Any}}, Results: []key{doneKey},
		},
	}},
	{Name: "mutex", Kind: schema.Class, Help: "A lock. To lock it twice, or to unlock another thread's, is an error.", Methods: []entry{
		{Name: "lock", Help: "Waits until it is free, and takes it."},
		{Name: "try_lock", Help: "Takes it if it is free, and returns whether it did.", Results: []key{doneKey}},
		{Name: "unlock", Help: "Frees it."},
	}},
	{Name: "condition", Kind: schema.Class, Help: "A condition variable. A thread that is woken must compete for the mutex.", Methods: []entry{
		{Name: "wait", Help: "Frees the mutex, waits for a signal, and locks the mutex again."},
		{Name: "signal", Help: "Wakes any one waiter."},
		{Name: "broadcast", Help: "Wakes all waiters."},
	}},
	{Name: "semaphore", Kind: schema.Class, Help: "A count of permits.", Methods: []entry{
		{Name: "wait", Help: "Waits for a permit, and takes it."},
		{Name: "signal", Help: "Adds a permit."},
	}},
	{Name: "barrier", Kind: schema.Class, Help: "A place where threads meet.", Methods: []entry{
		{Name: "wait", Help: "Waits until all have come."},
	}},
	{Name: "channel", Kind: schema.Class, Help: "A queue of messages: first in, first out.", Methods: []entry{
		{Name: "send", Help: "Waits for room, and adds a copy. On a closed channel it is an error.", Args: []key{{Name: "message", Type: schema.Any, Required: true}}},
		{Name: "receive", Help: "Waits for a message, and returns it; nil once the channel is closed and empty.", Results: []key{valueKey}},
		{Name: "close", Help: "Ends the sending. Twice is an error."},
	}},
	{Name: "event", Kind: schema.Class, Help: "A flag that threads can wait for.", Methods: []entry{
		{Name: "set", Help: "Wakes all waiters, and lets later ones pass until it is reset."},
		{Name: "reset", Help: "Makes wait block again."},
		{Name: "wait", Help: "Waits until it is set."},
	}},
}
