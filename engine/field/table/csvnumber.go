package table

import (
	"fmt"
	"regexp"
	"strings"
)

// notation is how a table writes its numbers, as far as they show it.
type notation struct {
	separator    rune // between cells
	point, comma int  // how many numbers show that this is the decimal mark
	grouped      bool // thousands are seen to be marked
}

var (
	typography = strings.NewReplacer("\u2212", "-", "\u2013", "-", "\u00a0", " ", "\u202f", " ", "\u2009", " ", "\u2019", "'")
	// eitherWay has one mark, which could be decimal or could mark thousands.
	eitherWay = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}[.,]\d{3}$`)
	// thousands gives the whole part, its first mark, and the rest.
	thousands = regexp.MustCompile(`^([-+]?[1-9]\d{0,2}([., '])(?:\d{2,3}[., '])*?\d{3})([.,]\d+)?$`)
)

func tidy(cell string) string {
	cell = strings.TrimSpace(cell)
	if strings.ContainsFunc(cell, func(r rune) bool { return r > '~' }) {
		cell = typography.Replace(cell)
	}
	return strings.TrimRight(cell, `" `) // what is left of a quote that a space follows
}

func isAmbiguous(cell string) bool { return len(cell) <= 8 && eitherWay.MatchString(cell) }

// ungroup removes the marks of thousands, and reports which it was, if any.
func ungroup(cell string) (plain, mark string) {
	if strings.Count(cell, ".")+strings.Count(cell, ",") < 2 && !strings.ContainsAny(cell, " '") {
		return cell, ""
	}
	parts := thousands.FindStringSubmatch(cell)
	if parts == nil {
		return cell, ""
	}
	whole, mark, fraction := strings.ReplaceAll(parts[1], parts[2], ""), parts[2], parts[3]
	if strings.HasPrefix(fraction, mark) {
		if len(fraction) != len(",000") {
			return cell, ""
		}
		fraction = fraction[1:]
	}
	return whole + fraction, mark
}

func (n *notation) learnRow(cells []string, l *layout) {
	for _, places := range [...][]int{l.at[:], l.attributeAt} {
		for _, at := range places {
			if at >= 0 && at < len(cells) {
				n.learn(cells[at])
			}
		}
	}
}

func (n *notation) learn(cell string) {
	cell = tidy(cell)
	if isAmbiguous(cell) {
		return
	}
	plain, mark := ungroup(cell)
	n.grouped = n.grouped || mark == "." || mark == ","
	switch {
	case mark == "," || strings.Contains(plain, "."):
		n.point++
	case mark == "." || strings.Contains(plain, ","):
		n.comma++
	}
}

func (n *notation) parse(cell string) (float64, error) {
	text, _ := ungroup(tidy(cell))
	if isAmbiguous(tidy(cell)) {
		var err error
		if text, err = n.settle(text); err != nil {
			return 0, err
		}
	}
	return parseFloat(strings.Replace(text, ",", ".", 1), cell)
}

// settle decides whether the mark in a number such as 1,250 is decimal, and removes it if not.
func (n *notation) settle(text string) (string, error) {
	mark := text[len(text)-4 : len(text)-3]
	same, other, usual := n.point, n.comma, true
	if mark == "," {
		same, other, usual = n.comma, n.point, n.separator == ';'
	}
	whole := strings.Replace(text, mark, "", 1)
	switch {
	case same > other && (usual || other == 0), same+other == 0 && usual:
		return text, nil
	case other > same && (n.grouped || same == 0 && mark == "," && n.separator == ','):
		return whole, nil
	}
	return "", fmt.Errorf("%q could be a fraction or the whole number %s; write it as %s0 or as %s", text, whole, text, whole)
}
