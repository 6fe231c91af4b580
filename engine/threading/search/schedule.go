package search

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"rubble/engine/threading"
)

// A schedule is "sc" or "tso", and then a word for each run of like moves, all joined by "-". A word is a thread's
// number in order of starting, then "f" for a flush or "w" and the waiter that a signal wakes, then "x" and a count.
var scheduleWord = regexp.MustCompile(`^(\d{1,3})(f)?(?:w(\d{1,3}))?(?:x(\d{1,7}))?$`)

const longestSchedule = 1 << 22

func formatSchedule(order []move, storeBuffers bool) string {
	words := []string{"sc"}
	if storeBuffers {
		words[0] = "tso"
	}
	for len(order) > 0 {
		mv, count := order[0], 1
		for count < len(order) && order[count] == mv {
			count++
		}
		word := strconv.Itoa(int(mv.thread))
		if mv.flush {
			word += "f"
		}
		if mv.choice > 0 {
			word += fmt.Sprint("w", mv.choice)
		}
		if count > 1 {
			word += fmt.Sprint("x", count)
		}
		words, order = append(words, word), order[count:]
	}
	return strings.Join(words, "-")
}

func parseSchedule(text string) (order []move, storeBuffers bool, err error) {
	words := strings.Split(cmp.Or(text, "sc"), "-")
	wrong := fmt.Errorf("the schedule %s is not one that explore has given", threading.Text(text))
	if words[0] != "sc" && words[0] != "tso" {
		return nil, false, wrong
	}
	for _, word := range words[1:] {
		parts := scheduleWord.FindStringSubmatch(word)
		number := func(i int) int {
			n, _ := strconv.Atoi(parts[i]) // 0 if it is left out
			return n
		}
		if parts == nil || len(order)+number(4) > longestSchedule {
			return nil, false, wrong
		}
		mv := move{thread: uint16(number(1)), flush: parts[2] != "", choice: uint16(number(3))}
		order = append(order, slices.Repeat([]move{mv}, max(1, number(4)))...)
	}
	return order, words[0] == "tso", nil
}

// play makes the moves.
func (s *searcher) play(st *state, order []move) (end *state, steps []threading.Step, err error) {
	for i, mv := range order {
		if !slices.Contains(st.moves(), mv) {
			return nil, nil, fmt.Errorf("step %d of the schedule cannot happen; has the program changed?", i+1)
		}
		var step threading.Step
		st, step = s.step(st, mv)
		steps = append(steps, step)
	}
	return st, steps, nil
}
