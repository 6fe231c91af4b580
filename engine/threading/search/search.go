// Package search runs a program's threads under every order that can make a difference.
//
// It builds the graph of the program's states, and merges the equal ones, so a spin loop is a cycle and the search
// ends. It visits them in order of the preemptions needed, so the first failure that it meets has the fewest.
package search

import (
	"errors"
	"math/bits"
	"math/rand/v2"
	"slices"

	"rubble/engine/threading"
)

// Verdict is the worst that a program can do.
type Verdict string

const (
	Error      Verdict = "error"
	Deadlock   Verdict = "deadlock"
	Livelock   Verdict = "livelock"
	Race       Verdict = "race"
	Unfinished Verdict = "unfinished"
	OK         Verdict = "ok"
)

// DefaultSteps is a budget that takes a few seconds to spend. The states of MostSteps can fill a gigabyte.
const DefaultSteps, MostSteps = 2_000_000, 20_000_000

// Options say how to search.
type Options struct {
	StoreBuffers bool
	Steps        int
	Schedule     string              // an order to play first; the search goes on from where it ends
	Shared       []*threading.Object // new objects that the program finds there
	Cancelled    func() bool         // may be nil
}

// ErrCancelled ends a search whose Options.Cancelled has reported true.
var ErrCancelled = errors.New("the search was cancelled")

// Result is what a search found.
type Result struct {
	Verdict  Verdict
	Outcomes []threading.Value // what the first thread has returned, each once
	States   int
	Steps    []threading.Step // of the failing order
	Schedule string           // plays them again
	Report   string
	Spin     string // where a thread can go round a loop that changes nothing, if one can
	Stall    string // where the threads were in a long random order that did not end, if there was one
	Err      error  // what a thread raised
}

// searcher is one search.
type searcher struct {
	machine
	options  Options
	graph    graph
	failures map[Verdict][]move // the first order found for each
	outcomes []*point
	stall    string
}

// Explore searches the orders of the program that begins with that code.
func Explore(code threading.Code, options Options) (*Result, error) {
	prefix, buffers, err := parseSchedule(options.Schedule)
	if err != nil {
		return nil, err
	}
	options.StoreBuffers = options.StoreBuffers || buffers
	s, start := newSearcher(code, options)
	defer s.close()
	root, _, err := s.play(start, prefix)
	if err != nil {
		return nil, err
	}
	const randomShare = 8
	complete := s.visitAll(root, s.cost()+options.Steps-options.Steps/randomShare)
	if !complete && s.failures[Error] == nil {
		s.tryRandomOrders(root, options.Steps/randomShare)
	}
	if s.cancelled() {
		return nil, ErrCancelled
	}
	if s.failures[Error] == nil && s.failures[Deadlock] == nil {
		s.failures[Livelock] = s.graph.endlessOrder()
	}
	result := s.conclude(start, prefix, complete)
	result.Spin = s.spin(root)
	return result, nil
}

// newSearcher returns a searcher, which must be closed, and the program's first state.
func newSearcher(code threading.Code, options Options) (*searcher, *state) {
	s := &searcher{options: options, failures: map[Verdict][]move{}}
	s.machine = machine{storeBuffers: options.StoreBuffers, points: points{
		digester: digester{ids: map[any]uint64{}}, known: map[digest]*point{}, first: map[*threading.Object]*point{},
		home: &threading.Home{}, objects: map[digest]*threading.Object{},
	}}
	first := &threading.Object{Kind: threading.Thread, Name: "main", Code: code}
	for _, o := range append([]*threading.Object{first}, options.Shared...) {
		s.adopt(o)
	}
	return s, s.begin(first)
}

func (s *searcher) cancelled() bool { return s.options.Cancelled != nil && s.options.Cancelled() }

// visitAll reports whether it has reached every state within the budget. An error ends it.
func (s *searcher) visitAll(root *state, budget int) bool {
	g := &s.graph
	g.ids = map[digest]int32{}
	level, later := []visit{{node: g.nodeOf(s.identify(root), root), from: -1}}, []visit(nil)
	for ; len(level) > 0; level, later = later, nil {
		for ; len(level) > 0; level = level[1:] {
			v := level[0]
			if !g.mark(v) {
				continue
			}
			at := int32(len(g.visits) - 1)
			if st := g.nodes[v.node].state; st != nil {
				moves := st.moves()
				s.judge(st, moves, func() []move { return g.orderTo(at) })
				if st.err != nil || s.cost() > budget && len(moves) > 0 || s.cancelled() {
					return false
				}
				s.expand(v.node, moves)
			}
			edges := g.nodes[v.node].edges
			couldGoOn := slices.ContainsFunc(edges, func(e edge) bool { return e.thread == v.thread })
			for _, e := range edges {
				switch next := (visit{e.to, at, e.move}); {
				case g.isMarked(next):
				case couldGoOn && e.thread != v.thread:
					later = append(later, next)
				default:
					level = append(level, next)
				}
			}
		}
	}
	return true
}

func (s *searcher) expand(id int32, moves []move) {
	from, edges := s.graph.nodes[id].state, make([]edge, len(moves))
	for i, mv := range moves {
		to, _ := s.step(from, mv)
		edges[i] = edge{mv, s.graph.nodeOf(s.identify(to), to)}
	}
	s.graph.nodes[id].state, s.graph.nodes[id].edges = nil, edges
}

// judge notes a state's outcome, and the order that leads to it if it is the first to fail in its way.
func (s *searcher) judge(st *state, moves []move, order func() []move) {
	if first := st.threads[0]; first.ended && !first.at.isOutcome {
		first.at.isOutcome, s.outcomes = true, append(s.outcomes, first.at)
	}
	verdict := OK
	if st.err != nil {
		verdict = Error
	} else if len(moves) == 0 && !st.hasEnded() {
		verdict = Deadlock
	} else if _, found := st.race(); found {
		verdict = Race
	}
	if verdict != OK && s.failures[verdict] == nil {
		s.failures[verdict] = append([]move{}, order()...)
	}
}

// tryRandomOrders looks for failures that lie deeper than the budget let the graph grow.
func (s *searcher) tryRandomOrders(root *state, steps int) {
	random, budget := rand.New(rand.NewPCG(1, 1)), s.cost()+steps
	goesOn := func() bool { return s.cost() < budget && s.failures[Error] == nil && !s.cancelled() }
	for round := uint(1); goesOn(); round++ {
		var order []move
		// Orders that never end must not use up the budget. Once there has been one, short and long ones get an equal share.
		longest := 32 << bits.TrailingZeros(round)
		if s.stall == "" {
			longest = max(steps/64, 32)
		}
		stay := 1 << random.IntN(5) // steps that a thread takes in a row, on average
		for st := root; ; {
			moves := st.moves()
			s.judge(st, moves, func() []move { return order })
			if len(moves) == 0 {
				s.spent++
				break
			}
			if len(order) == longest || !goesOn() {
				if s.stall == "" && (len(order) == longest || round == 1) { // a later one may just have begun too late
					s.stall = stallReport(len(order), st)
				}
				break
			}
			moves = mostlyQuick(st, moves, random)
			mv := moves[random.IntN(len(moves))]
			if len(order) > 0 && random.IntN(stay) > 0 && slices.Contains(moves, order[len(order)-1]) {
				mv = order[len(order)-1]
			}
			st, _ = s.step(st, mv)
			order = append(order, mv)
		}
	}
}

// mostlyQuick usually leaves out the threads that are in a long computation, as others would overtake them in a real run.
// Otherwise a pause that doubles with each try would take the whole budget.
func mostlyQuick(st *state, moves []move, random *rand.Rand) []move {
	const slowness = 32
	isSlow := func(mv move) bool { return !mv.flush && st.threads[mv.thread].at.op.Verb == threading.Compute }
	if !slices.ContainsFunc(moves, isSlow) || random.IntN(slowness) == 0 {
		return moves
	}
	if quick := slices.DeleteFunc(slices.Clone(moves), isSlow); len(quick) > 0 {
		return quick
	}
	return moves
}

func (s *searcher) conclude(start *state, prefix []move, complete bool) *Result {
	result := &Result{Verdict: OK, States: len(s.graph.nodes), Stall: s.stall}
	for _, end := range s.outcomes {
		result.Outcomes = append(result.Outcomes, end.op.Value)
	}
	if !complete {
		result.Verdict = Unfinished
	}
	for _, verdict := range [...]Verdict{Error, Deadlock, Livelock, Race} {
		if s.failures[verdict] == nil {
			continue
		}
		order := slices.Concat(prefix, s.failures[verdict])
		end, steps, _ := s.play(start, order) // the search has taken these moves before
		result.Verdict, result.Steps, result.Err = verdict, steps, end.err
		result.Schedule, result.Report = formatSchedule(order, s.storeBuffers), report(verdict, steps, end)
		break
	}
	if !complete && result.Verdict != Error {
		result.Report += "The budget ran out before every order was tried; give more steps, or fewer threads and rounds.\n"
	}
	return result
}
