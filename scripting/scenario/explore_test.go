package scenario

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// A random program has three threads, each with a register r, and a few of each kind of shared object.
// The enumeration below gives its instructions their meaning anew, and tries every order with nothing merged.
type instruction struct {
	verb    string
	at, arg int
}

var luaOfVerb = map[string]string{
	"load": "r = r + s[%[1]d]", "store": "s[%[1]d] = r + %[2]d", "branch": "if r > 0 then s[%[1]d] = %[2]d end",
	"add": "r = a:add(%[2]d)", "cas": "if a:cas(r, %[2]d) then r = 7 end", "lock": "m[%[1]d]:lock()", "unlock": "m[%[1]d]:unlock()",
	"wait": "permits:wait()", "signal": "permits:signal()", "send": "c:send(r + %[2]d)", "receive": "r = c:receive()",
}

func randomProgram(random *rand.Rand) (threads [3][]instruction) {
	verbs := strings.Fields("load load load store store store branch add cas")
	insert := func(verb string) {
		code := &threads[random.IntN(3)]
		*code = slices.Insert(*code, random.IntN(len(*code)+1), instruction{verb, 1 + random.IntN(2), 1 + random.IntN(3)})
	}
	for range 5 {
		insert(verbs[random.IntN(len(verbs))])
	}
	switch random.IntN(4) {
	case 0:
		insert("wait")
		insert("signal")
	case 1:
		insert("send")
		insert("receive")
	case 2:
		for i := range 2 {
			at := 1 + random.IntN(2)
			threads[i] = slices.Concat([]instruction{{"lock", at, 0}}, threads[i], []instruction{{"unlock", at, 0}})
		}
	}
	return threads
}

func luaOfProgram(threads [3][]instruction) string {
	text := "local s, a, m, permits, c = shared { 0, 0 }, atomic(0), { mutex(), mutex() }, semaphore(), channel(1)\n"
	for i, code := range threads {
		text += fmt.Sprintf("local t%d = thread(function() local r = 0 ", i)
		for _, in := range code {
			text += strings.NewReplacer("%[1]d", fmt.Sprint(in.at), "%[2]d", fmt.Sprint(in.arg)).Replace(luaOfVerb[in.verb]) + " "
		}
		text += "return r end)\n"
	}
	return text + `return table.concat({ t0:join(), t1:join(), t2:join(), s[1], s[2], a:get() }, ",")`
}

type plainState struct {
	next, r               [3]int
	fields                [3]int
	locked                [3]bool
	atomic, permits, sent int // sent is 0 while the channel is empty

	buffers [3][][2]int
}

// run reports whether thread i's instruction could happen.
func (s *plainState) run(i int, in instruction, tso bool) bool {
	r := &s.r[i]
	store := func(value int) {
		if tso {
			s.buffers[i] = append(slices.Clip(s.buffers[i]), [2]int{in.at, value})
		} else {
			s.fields[in.at] = value
		}
	}
	possible := len(s.buffers[i]) == 0
	switch in.verb {
	case "load":
		value := s.fields[in.at]
		for _, write := range s.buffers[i] {
			if write[0] == in.at {
				value = write[1]
			}
		}
		*r, possible = *r+value, true
	case "store":
		store(*r + in.arg)
		possible = true
	case "branch":
		if *r > 0 {
			store(in.arg)
		}
		possible = true
	case "add":
		s.atomic += in.arg
		*r = s.atomic
	case "cas":
		if s.atomic == *r {
			s.atomic, *r = in.arg, 7
		}
	case "lock":
		possible, s.locked[in.at] = possible && !s.locked[in.at], true
	case "unlock":
		s.locked[in.at] = false
	case "wait":
		possible, s.permits = possible && s.permits > 0, s.permits-1
	case "signal":
		s.permits++
	case "send":
		possible, s.sent = possible && s.sent == 0, *r+in.arg
	case "receive":
		possible, *r, s.sent = possible && s.sent != 0, s.sent, 0
	}
	s.next[i]++
	return possible
}

func (s plainState) enumerate(threads *[3][]instruction, tso bool, outcomes map[string]bool) {
	ended, moved := true, false
	for i, code := range threads {
		if next := s; s.next[i] < len(code) {
			ended = false
			if next.run(i, code[s.next[i]], tso) {
				moved = true
				next.enumerate(threads, tso, outcomes)
			}
		}
		if next := s; len(s.buffers[i]) > 0 {
			next.fields[s.buffers[i][0][0]], next.buffers[i], moved = s.buffers[i][0][1], s.buffers[i][1:], true
			next.enumerate(threads, tso, outcomes)
		}
	}
	if !moved && ended {
		outcomes[fmt.Sprintf("%d,%d,%d,%d,%d,%d", s.r[0], s.r[1], s.r[2], s.fields[1], s.fields[2], s.atomic)] = true
	} else if !moved {
		outcomes["deadlock"] = true
	}
}

func TestExploreFindsWhatEnumerationFinds(t *testing.T) {
	for seed := range uint64(120) {
		threads, tso, outcomes := randomProgram(rand.New(rand.NewPCG(seed, 0))), seed%3 == 0, map[string]bool{}
		plainState{}.enumerate(&threads, tso, outcomes)
		program, r := luaOfProgram(threads), newRig(t)
		r.must(r.open(fmt.Sprintf(`local function program() %s end
			local found = explore(program, { memory = %v and "tso" or "sc" })
			local outcomes, possible = found.outcomes, {}
			if found.verdict == "deadlock" then table.insert(outcomes, "deadlock") end
			print(table.concat(outcomes, " "))
			for _, outcome in ipairs(outcomes) do possible[outcome] = true end
			function init()
				for round = 1, possible.deadlock and 1 or 6 do
					threads { schedule = round %% 2 == 0 and "seeded" or "os" }
					local ok, outcome = pcall(program)
					assert(possible[ok and outcome or outcome:match("deadlock")], outcome)
				end
				assert(found.verdict ~= "ok" or stats().races.data_races == 0, "only real threads had a race")
			end`, program, tso), Options{Limits: patient}))
		what := fmt.Sprintf("seed %d, store buffers %v:\n%s\n", seed, tso, program)
		want(t, what, strings.TrimSpace(r.console.String()), strings.Join(slices.Sorted(maps.Keys(outcomes)), " "))
		r.Close()
	}
}
