package link

import (
	"errors"
	"fmt"

	"rubble/engine/world"
)

// Check says what is wrong with links that were read from a file.
func (s *Set) Check() error {
	var last world.LinkID
	for i := range s.all {
		l := &s.all[i]
		if err := l.Validate(); err != nil {
			return fmt.Errorf("link %d: %w", l.ID, err)
		}
		if l.ID <= last || l.ID > s.lastID {
			return errors.New("its links do not fit together")
		}
		last = l.ID
	}
	return nil
}
