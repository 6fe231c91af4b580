package table

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// layout says which cell of a row holds each quantity.
type layout struct {
	names []string             // of the cells; "" where the file gives none
	at    [len(Quantities)]int // -1 for a quantity that the table lacks

	attributeAt []int // likewise
}

func emptyLayout(names []string) *layout {
	l := &layout{names: names}
	for q := range l.at {
		l.at[q] = -1
	}
	return l
}

// recognise finds the quantities among names as people write them. A full name wins over another spelling.
func recognise(names []string) *layout {
	l, spellings := emptyLayout(names), make([]spelling, len(names))
	for at, name := range names {
		spellings[at] = spellingOf(name, at == 0)
	}
	has := func(name string) int {
		return slices.IndexFunc(spellings, func(s spelling) bool { return s[0] == name })
	}
	if red := has("r"); red >= 0 && has("g") >= 0 && has("b") >= 0 {
		spellings[red] = spelling{}
	}
	for q, want := range Quantities {
		for way := 0; way < len(spelling{}) && l.at[q] < 0; way++ {
			l.at[q] = slices.IndexFunc(spellings, func(s spelling) bool { return s[way] == want })
		}
	}
	return l
}

// find returns the cell that the script means, or -1. Letter case and units count only where they tell names apart.
func (l *layout) find(column Column) int {
	if column.Name == "" {
		if column.Number > len(l.names) {
			return -1
		}
		return column.Number - 1
	}
	unlabelled := func(name string) string { return withoutBrackets(label.ReplaceAllString(name, "")) }
	if at := slices.IndexFunc(l.names, func(name string) bool { return strings.TrimSpace(name) == column.Name }); at >= 0 {
		return at
	}
	return slices.IndexFunc(l.names, func(name string) bool {
		return strings.EqualFold(strings.TrimSpace(name), column.Name) || unlabelled(name) == strings.ToLower(column.Name)
	})
}

// obey applies the script's columns. A cell that the script has named holds nothing else.
func (l *layout) obey(columns map[string]Column) error {
	for q, quantity := range Quantities {
		column, isNamed := columns[quantity]
		if !isNamed {
			continue
		}
		at := l.find(column)
		if at < 0 && column != (Column{}) {
			return fmt.Errorf("columns.%s names a column that the table lacks; its columns are %s", quantity, l.list(l.all()))
		}
		for other := range l.at {
			_, isOtherNamed := columns[Quantities[other]]
			if !isOtherNamed && (l.at[other] == at || isSize(q) && isSize(other)) {
				l.at[other] = -1
			}
		}
		l.at[q] = at
	}
	if l.at[radius] >= 0 {
		l.at[diameter] = -1
	}
	return nil
}

// settle applies the script's columns, and sees to it that no quantity keeps its default in silence while a column that
// might hold it goes unread. Numeric says which cells hold numbers.
func (r *reading) settle(l *layout, numeric []bool) error {
	if err := r.findAttributes(l); err != nil {
		return err
	}
	if err := l.obey(r.Columns); err != nil {
		return err
	}
	var unread []int
	for at, name := range l.names {
		if slices.Contains(l.attributeAt, at) {
			continue
		}
		if err := r.checkName(l, at); err != nil {
			return err
		}
		isRowNumber := at == 0 && name == "" // as pandas and R write it
		if numeric[at] && !slices.Contains(l.at[:], at) && !l.isFamiliar(name) && !isRowNumber {
			unread = append(unread, at)
		}
	}
	if len(unread) > 0 && r.lacksPosition(l) {
		return l.noPosition()
	}
	var defaults []string
	for q, quantity := range Quantities[:diameter] {
		if !r.lacks(l, q) {
			continue
		}
		at := slices.IndexFunc(unread, func(at int) bool { return isSuspect(l.names[at], q) && !isOfOtherKind(l.names[at], q) })
		switch {
		case at >= 0 && !r.isGiven(q):
			return fmt.Errorf("no column is named %[1]s, but %.40[2]q may hold it; the columns are %[3]s. "+
				"Write columns = { %[1]s = %.40[2]q } to read it, or columns = { %[1]s = false } to do without",
				quantity, strings.TrimSpace(l.names[unread[at]]), l.list(l.all()))
		case at >= 0 || !r.isGiven(q):
			defaults = append(defaults, quantity)
		}
	}
	for i, attribute := range r.Attributes {
		if _, isNamed := r.Columns[attribute.Column]; l.attributeAt[i] < 0 && !isNamed && !attribute.IsGiven {
			defaults = append(defaults, attribute.Column)
		}
	}
	if len(unread) > 0 && len(defaults) > 0 {
		r.tell("no column was found for %s, and these were not understood: %s. Name a column as in "+
			"columns = { %[3]s = %[4]s }, or write %[3]s = false there if the table has none",
			strings.Join(defaults, ", "), l.list(unread), defaults[len(defaults)-1], l.list(unread[:1]))
	}
	return nil
}

// isFamiliar reports whether an unread column is known to be of no use, or repeats a quantity that is read.
func (l *layout) isFamiliar(name string) bool {
	s := spellingOf(name, false)
	repeated := slices.Index(Quantities[:], strings.TrimRight(s[2], "su")) // xs and xu repeat x
	return unrelated.MatchString(s[0]) || slices.Contains(Quantities[:], s[2]) || repeated >= 0 && l.at[repeated] >= 0
}

// isOfOtherKind tells "force z" or "velocity z" from a position.
func isOfOtherKind(name string, quantity int) bool {
	name = strings.ToLower(name)
	return quantity < velocity && slices.ContainsFunc([]string{"vel", "speed", "mom", "force", "acc", "spin"},
		func(kind string) bool { return strings.Contains(name, kind) })
}

// checkName refuses a name that comes twice, or is misspelt.
func (r *reading) checkName(l *layout, at int) error {
	if slices.Contains(l.at[:], at) {
		return nil
	}
	name := plainName(l.names[at])
	for q, want := range Quantities {
		_, isNamed := r.Columns[want]
		switch first := l.at[q]; {
		case isNamed:
		case first >= 0 && name == want && plainName(l.names[first]) == want && !strings.HasPrefix(l.names[at], "v_"):
			return fmt.Errorf("columns %d and %d are both %s; remove or rename one", first+1, at+1, want)
		case q >= radius && name != want && r.lacks(l, q) && sortedLetters(name) == sortedLetters(want):
			return fmt.Errorf("column %d is %.40q; did you mean %[3]s? Rename it, or write columns = { %[3]s = %[1]d }",
				at+1, l.names[at], want)
		}
	}
	return nil
}

// lacks reports whether a quantity has no column, and the script has not said so.
func (r *reading) lacks(l *layout, quantity int) bool {
	unnamed := func(q int) bool {
		_, isNamed := r.Columns[Quantities[q]]
		return !isNamed && l.at[q] < 0
	}
	if isSize(quantity) {
		return unnamed(radius) && unnamed(diameter)
	}
	return unnamed(quantity)
}

func (r *reading) lacksPosition(l *layout) bool {
	return r.lacks(l, position) && r.lacks(l, position+1) && r.lacks(l, position+2)
}

func (r *reading) isGiven(quantity int) bool {
	return quantity >= velocity && quantity < radius && r.VelocityGiven ||
		quantity == radius && r.RadiusGiven || quantity == mass && r.MassGiven
}

func (l *layout) noPosition() error {
	return fmt.Errorf(`no column is named x, y or z; the columns are %s. Name them as in columns = { x = "px", y = "py" }, `+
		"or count them as in columns = { x = 1, y = 2 }", l.list(l.all()))
}

func (l *layout) all() []int {
	cells := make([]int, len(l.names))
	for at := range cells {
		cells[at] = at
	}
	return cells
}

// list writes cells as a script would name them.
func (l *layout) list(cells []int) string {
	const most = 24
	if len(cells) == 0 {
		return "none"
	}
	var shown []string
	for _, at := range cells[:min(len(cells), most)] {
		if isFilled(l.names[at]) {
			shown = append(shown, fmt.Sprintf("%.40q", strings.TrimSpace(l.names[at])))
		} else {
			shown = append(shown, strconv.Itoa(at+1))
		}
	}
	if len(cells) > most {
		shown = append(shown, "...")
	}
	return strings.Join(shown, ", ")
}
