package scenario

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

var randomFunctions = flag.Int("functions", 300, "how many random functions to run both natively and in Lua")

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

const randomSetting = `param("p", 0.7) g, state.s = 1.5, -0.25 local k, wind, list = 1, vec3(1, 0, -2), { 3, 0.5, -1 }
local function mix(a, b) return a * 0.25 + b end
function update() k, g, state.s, state.flag, wind = k % 3 + 1, -g, state.s + 0.125, not state.flag, wind * 0.5 list[2] = k end
for i = 1, 3 do
  spawn { pos = { -0.52, 4 * i, 0 }, vel = { i, 0, 0 }, mass = i } spawn { pos = { 0.52, 4 * i, 0.1 }, vel = { -0.3, 0.2, 0 }, radius = 0.49 }
end
`

func TestRandomFunctionsAgreeWithLua(t *testing.T) {
	const start = "@ local n, v = 0.5, vec3(1, 2, 3)\n$S\n$S\n"
	forces := functionGrammar("b.mass|b.radius|b.pos.x|b.vel.z|t", "b.pos|b.vel", "(t * 30)")
	curves := functionGrammar("speed|speed", "vec3(speed, 0, 1)", "0")
	var native, failed int
	for seed := range *randomFunctions {
		random := rand.New(rand.NewPCG(uint64(seed), 0))
		script := forces.expand(random, "force(function(b, t) "+start+"return $V + v * n end)", 3)
		if seed%4 == 0 {
			script = curves.expand(random, "response { restitution = function(speed) "+start+"return ($N + n) % 1.2 end }", 3)
		}
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			if notices, outcome := bothWays(t, randomSetting+script, 4); notices == "" {
				native++
				failed += min(strings.Count(outcome, "main.lua"), 1)
			}
		})
	}
	t.Logf("of %d functions %d ran natively, and %d of those ended in an error", *randomFunctions, native, failed)
	if native-failed < *randomFunctions/4 || failed == 0 {
		t.Error("that is too few of one kind to show anything")
	}
}
