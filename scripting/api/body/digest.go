package body

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"rubble/engine/world"
	"rubble/scripting/sandbox"
)

// Digest is equal for Lua values with equal contents, whichever state they are in.
type Digest [sha256.Size]byte

func digestOf(value lua.LValue) Digest {
	if value == nil {
		return Digest{}
	}
	var tables []*lua.LTable
	numbers := map[*lua.LTable]int{}
	sum := sha256.New()
	write := func(value lua.LValue) {
		if t, isTable := value.(*lua.LTable); isTable {
			if _, seen := numbers[t]; !seen {
				numbers[t], tables = len(numbers), append(tables, t)
			}
			fmt.Fprintf(sum, "table %d,", numbers[t])
		} else {
			fmt.Fprintf(sum, "%s,", canonical(value))
		}
	}
	write(value)
	for len(tables) > 0 {
		next := tables[0]
		tables = tables[1:]
		// The keys are sorted, because the order in which they were written must not change the digest.
		var items []item
		for key, value := range sandbox.Pairs(next) {
			items = append(items, item{canonical(key), key, value})
		}
		slices.SortStableFunc(items, func(a, b item) int { return cmp.Compare(a.order, b.order) })
		for _, item := range items {
			write(item.key)
			write(item.value)
		}
		fmt.Fprint(sum, ";")
	}
	return Digest(sum.Sum(nil))
}

type item struct {
	order      string
	key, value lua.LValue
}

// canonical writes a value so that different values get different text. All tables get the same, as do all functions.
func canonical(value lua.LValue) string {
	switch value := value.(type) {
	case lua.LNumber:
		return fmt.Sprint(float64(value))
	case lua.LString:
		return fmt.Sprintf("%q", string(value))
	case lua.LBool:
		return value.String()
	case *lua.LUserData:
		switch inner := value.Value.(type) {
		case *world.Vec3:
			return fmt.Sprint(*inner)
		case *Handle:
			return fmt.Sprint("body ", inner.ID)
		}
	}
	return value.Type().String()
}
