package sweep

import (
	"errors"
	"fmt"
	"math/big"
	"regexp"
	"strings"
)

// mostRuns catches a mistyped step before its values fill the memory.
const mostRuns = 100_000

// The exponent is limited, so that no value has a huge number of digits.
var decimal = regexp.MustCompile(`^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d{1,3})?$`)

// ParseValues reads a list such as "1,2,4" whose items may be ranges, as in "0.5:1:0.1" or "1:5".
// A backslash before a comma or a colon makes it part of a value.
func ParseValues(list string) (values []string, err error) {
	const comma, colon = "\x00", "\x01" // no command line holds the first, and no keyboard the second
	unescape := strings.NewReplacer(comma, ",", colon, ":")
	for item := range strings.SplitSeq(strings.NewReplacer(`\,`, comma, `\:`, colon).Replace(list), ",") {
		item = strings.TrimSpace(item)
		parts := strings.Split(item, ":")
		switch {
		case item == "" && list != "":
			return nil, fmt.Errorf("%q has an empty item", list)
		case len(parts) == 1 || !decimal.MatchString(strings.TrimSpace(parts[0])):
			values = append(values, unescape.Replace(item))
		default:
			if values, err = appendRange(values, parts); err != nil {
				return nil, fmt.Errorf("the range %q %w", unescape.Replace(item), err)
			}
		}
	}
	return values, nil
}

// appendRange counts in exact fractions, so that 0.1 three times is 0.3 and the end is never missed.
func appendRange(values, parts []string) ([]string, error) {
	numbers := []*big.Rat{nil, nil, big.NewRat(1, 1)}
	for i, part := range parts {
		part = strings.TrimSpace(part)
		if i >= len(numbers) || !decimal.MatchString(part) {
			return nil, errors.New(`must be FIRST:LAST or FIRST:LAST:STEP, in numbers; write \: for a colon in a text`)
		}
		numbers[i], _ = new(big.Rat).SetString(part) // any decimal will do
	}
	value, step := numbers[0], numbers[2]
	span := new(big.Rat).Sub(numbers[1], value)
	if span.Sign() < 0 && step.Sign() > 0 {
		step.Neg(step)
	}
	if step.Sign() == 0 || step.Sign() == -span.Sign() {
		return nil, fmt.Errorf("has a step that never reaches %s", parts[1])
	}
	steps := span.Quo(span, step)
	switch {
	case steps.Cmp(big.NewRat(int64(mostRuns-len(values)), 1)) >= 0:
		return nil, fmt.Errorf("gives more than %d values", mostRuns)
	case len(parts) == 2 && !steps.IsInt():
		return nil, fmt.Errorf("needs a step, as in %s:%s:0.1", parts[0], parts[1])
	}
	for range new(big.Int).Quo(steps.Num(), steps.Denom()).Int64() + 1 {
		digits, _ := value.FloatPrec()
		values = append(values, value.FloatString(digits))
		value.Add(value, step)
	}
	return values, nil
}
