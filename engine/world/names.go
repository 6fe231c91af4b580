package world

// Names numbers strings, so that the arrays of bodies hold no pointers. The empty string is 0.
type Names struct {
	numbers map[string]uint32 `saved:"-"`
	names   []string
}

// Intern returns the name's number, giving it the next one if it is new.
func (n *Names) Intern(name string) uint32 {
	if name == "" {
		return 0
	}
	number, known := n.numbers[name]
	if !known {
		if n.numbers == nil {
			n.numbers = map[string]uint32{}
		}
		n.names = append(n.names, name)
		number = uint32(len(n.names))
		n.numbers[name] = number
	}
	return number
}

// Number returns the name's number, or -1 if it has none.
func (n *Names) Number(name string) int {
	if number, known := n.numbers[name]; known || name == "" {
		return int(number)
	}
	return -1
}

// Name is the inverse of Intern.
func (n *Names) Name(number uint32) string {
	if number == 0 {
		return ""
	}
	return n.names[number-1]
}
