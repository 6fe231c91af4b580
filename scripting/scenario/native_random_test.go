package scenario

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

var randomFunctions = flag.Int("functions", 250, "how many random functions to run both natively and in Lua")

// grammar has a list of forms for each of $N (number), $U (number that all bodies share), $V (vector),
// $C (condition) and $S (statement). Once it is deep enough it takes only the first list, whose forms are leaves.
type grammar map[byte][2][]string

func functionGrammar(numbers, vectors, shared string) grammar {
	forms := func(list string) []string { return strings.Split(list, "|") }
	return grammar{
		'N': {forms(numbers + "|n|n|0|1|0.3|(-2.5)|k|g|state.s|params.p"), forms(
			"($N + $N)|($N - $N)|($N * $N)|($N * $N)|($N / $N)|($N % $N)|($N ^ $N)|(- $N)|$U|$V.x|$V.y|$V.z|$V:length()|$V:dot($V)|" +
				"($C and $N or $N)|mix($N, $N)|math.max($N, $N, $N)|math.min($N, $N)|math.atan2($N, -1)|math.atan2($N, $N)|" +
				"math.$F($N)|math.$F($N)|math.$F($N)|math.$G($N, $N)|mix(math.modf($N))|mix(math.frexp($N))")},
		'F': {forms("abs|acos|asin|atan|ceil|cos|cosh|deg|exp|floor|log|log10|rad|sin|sinh|sqrt|tan|tanh")},
		'G': {forms("fmod|mod|pow|ldexp")},
		'U': {forms(shared + "|k|g|state.s|params.p|2|#list"), forms("($U + $U)|($U * $U)|($U % 2)|math.sin($U)")},
		'V': {forms(vectors + "|v|wind"), forms(
			"($V + $V)|($V - $V)|($V * $V)|($V / $V)|($V * $N)|($N * $V)|($V / $N)|(- $V)|vec3($N, $N, $N)|$V:cross($V)|$V:normalize()|" +
				"($V + { $N, $N, $N })|({ x = $N, y = $N, z = $N } - $V)|vec3($V:unpack())|vec3($V)|($C and $V or $V)|($V - list)")},
		'C': {forms("true|nil|n|state.flag"), forms("($U < $U)|($U >= $U)|($U == $U)|($U ~= $U)|($U > $U)|(not $C)|($C or $C)|(type($N) == 'number')|($N < $N)")},
		'S': {forms("n = $N|v = $V"), forms(
			"n, v = $N, $V|if $C then $S else $S end|for i = 1, k do n = n + i $S end|for i = 1, -1, -0.5 do n = n * i + $N end|" +
				"for i, x in ipairs(list) do n = n + x / i end|do local function add(x) n = n + x end add($N) add($N) end|" +
				"do local i = 0 repeat i = i + 1 $S until i >= 2 end|do local l = { $N, a = $N } l[2] = l.a n = l[#l] + l[1] end")},
	}
}

func (g grammar) expand(random *rand.Rand, form string, depth int) string {
	before, after, found := strings.Cut(form, "$")
	if !found {
		return form
	}
	lists := g[after[0]]
	forms := lists[0]
	if depth > 0 && lists[1] != nil && random.IntN(4) > 0 {
		forms = lists[1]
	}
	return before + g.expand(random, forms[random.IntN(len(forms))], depth-1) + g.expand(random, after[1:], depth)
}

// withBodies adds the forms that read bodies. $B is a body, $T a string or nil, and $L a statement in a loop over neighbours.
func (g grammar) withBodies() grammar {
	g.add('B', "b|b|o|sun", "(near or b)|($C and $B or $B)")
	g.add('T', "b.tag|b.material|'a'|nil", "$B.tag|($C and $T or $T)")
	g.add('N', "b.q", "$B.q|$B.id|$B.mass|$B.spin.y|(weights[$T] or 4)|(list[$B.id] or 0)")
	g.add('V', "d", "$B.pos|$B.vel")
	g.add('C', "near|found|(b.pos.x < 0)|(b.q > 1)", "($N < $N)|($N >= $N)|($C and $C)|($B == $B)|($B.tag == 'a')|$T|$B.fixed|($B.tag ~= $B.tag)")
	g.add('L', "n = n + o.q|v = v + d|near = o|found = true|n, m = m, n", "$S|if $C then $L else $L end|if $C then $L break end|$L $L|"+
		"if d:length() < m then m, near = d:length(), o end|if $C then return $R end|t.x = t.x + $N")
	g.add('S', "", "for o, d in b:near(5) do $L $L end|for o, d in $B:near(math.abs($N)) do $L end|for o, d in b:near(9) do $L end n = n + m + t.x|"+
		"if $C then $S end|if $C then return $R end|for i = 1, 3 do $S if $C then break end end|found = $C|n = pick($N, $N)")
	return g
}

// add appends leaves and other forms.
func (g grammar) add(name byte, leaves, others string) grammar {
	lists := g[name]
	for i, forms := range []string{leaves, others} {
		lists[i] = append(lists[i], strings.FieldsFunc(forms, func(r rune) bool { return r == '|' })...)
	}
	g[name] = lists
	return g
}

const randomSetting = `param("p", 0.7) g, state.s = 1.5, -0.25 local k, wind, list = 1, vec3(1, 0, -2), { 3, 0.5, -1 }
local function mix(a, b) return a * 0.25 + b end
local function pick(a, b) if a > b then return mix(a, b) elseif a == b then return 1, 2 end return b end
attribute("q", 0.5) local weights, sun = { a = 2, b = -1 }, spawn { pos = { 2, 6, 1 }, vel = { 0, 0, 1 }, q = 3, tag = "b" }
function update() k, g, state.s, state.flag, wind = k % 3 + 1, -g, state.s + 0.125, not state.flag, wind * 0.5 list[2] = k end
for i = 1, 3 do
  spawn { pos = { -0.52, 4 * i, 0 }, vel = { i, 0, 0 }, mass = i, tag = i < 3 and "a" }
  spawn { pos = { 0.52, 4 * i, 0.1 }, vel = { -0.3, 0.2, 0 }, radius = 0.49, q = i, material = i == 2 and "a" }
end
`

func TestRandomFunctionsAgreeWithLua(t *testing.T) {
	const start = "@ local n, v = 0.5, vec3(1, 2, 3)\n$S\n$S\n"
	const ofBodies = "local o, d, m, t, near, found = sun, wind, 6, { x = 0 }, nil, false " + start
	const later = " local before = update function update() before() "
	ofBody := func(result string) grammar {
		return functionGrammar("b.mass|b.radius|b.pos.x|b.vel.z", "b.pos|b.vel", "2").withBodies().add('R', result, "")
	}
	const assignments = "b.vel = $V|b.q = $N|b.pos = b.pos + $V|b:push($V)|b.tag = $C and 'a' or nil|b.spin = $V|b.q = b.q + 1|" +
		"b.color = $C and 'red' or { 0, $N % 1, 1 }|if $C and b.id > 5 then b:remove() end|b.fixed = not $C"
	kinds := []struct {
		form string
		grammar
	}{
		{"force(function(b, t) " + start + "return $V + v * n end)", functionGrammar("b.mass|b.radius|b.pos.x|b.vel.z|t", "b.pos|b.vel", "(t * 30)")},
		{"response { restitution = function(speed) " + start + "return ($N + n) % 1.2 end }", functionGrammar("speed|speed", "vec3(speed, 0, 1)", "0")},
		{"force(function(b) " + ofBodies + "return $V + v * n end)", ofBody("v|nil|$V")},
		{later + "print(('%.17g'):format(sum(function(b) " + ofBodies + "return n + v.x end))) end", ofBody("n|nil|$N")},
		{later + "each(function(b) " + ofBodies + "b.q, b.spin = n, v end) end", ofBody("nil").add('S', assignments, assignments)},
	}
	native, failed := make([]int, len(kinds)), 0
	for seed := range *randomFunctions {
		kind := seed % len(kinds)
		script := kinds[kind].expand(rand.New(rand.NewPCG(uint64(seed), 0)), kinds[kind].form, 3)
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			notices, outcome := bothWays(t, randomSetting+script, 4)
			switch {
			case strings.Contains(notices, "runs in Lua"):
			case strings.Contains(outcome, "main.lua"):
				failed++
			default:
				native[kind]++
			}
		})
	}
	t.Logf("of %d functions, %v of each kind ran natively to the end, and %d to an error", *randomFunctions, native, failed)
	if slices.Min(native) < *randomFunctions/len(kinds)/4 || failed == 0 {
		t.Error("that is too few of one kind to show anything")
	}
}
