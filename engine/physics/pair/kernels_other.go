//go:build !amd64

package pair

func (s *sweep) forces(w *bench, first int32, list []int32) error {
	return s.forcesPlain(w, first, list)
}
