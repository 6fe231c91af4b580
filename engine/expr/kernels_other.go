//go:build !amd64

package expr

func (n *node) over(count int, out, x, y, z *column) { n.overPlain(count, out, x, y, z) }
