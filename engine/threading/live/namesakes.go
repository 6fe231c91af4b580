package live

import (
	"fmt"

	"rubble/engine/threading"
)

// namesakes counts the objects of each name, so that each is called the same from one step to the next.
type namesakes struct{ made map[string]int }

// number gives a new object its lasting name. A thread has that of its lane.
func (n *namesakes) number(o *threading.Object) {
	const mostNames = 4096 // a script can make up names without end
	if o.Kind == threading.Thread || o.Name == "" || n.made[o.Name] == 0 && len(n.made) == mostNames {
		return
	}
	if n.made == nil {
		n.made = map[string]int{}
	}
	n.made[o.Name]++
	o.Lane = o.Name
	if n.made[o.Name] > 1 {
		o.Lane = fmt.Sprintf("%s#%d", o.Name, n.made[o.Name])
	}
}
