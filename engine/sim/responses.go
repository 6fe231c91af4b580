package sim

import (
	"rubble/engine/physics"
	"rubble/engine/world"
)

// SetResponse changes one entry of Responses.Between, or with nil removes it. Unlike Configure it takes no longer
// when there are many.
func (s internals) SetResponse(pair MaterialPair, response *Response) error {
	if s.closed {
		return ErrClosed
	}
	responses, swapped := &s.setup.Responses, MaterialPair{pair[1], pair[0]}
	if response != nil {
		if err := response.ValidateBetween(pair, s.setup.Threads.Mode); err != nil {
			return err
		}
	}
	delete(responses.Between, pair)
	delete(responses.Between, swapped)
	if response != nil {
		if responses.Between == nil {
			responses.Between = map[world.MaterialPair]world.Response{}
		}
		responses.Between[pair] = *response
	}
	if m, ok := s.mode.(*asyncMode); ok && m.shared.Reads(s.setup.responses) {
		s.setup.responses = physics.NewResponseTable(*responses, &s.run.bodies.Materials)
	} else {
		s.setup.responses.Set(pair, response, &s.run.bodies.Materials)
	}
	return nil
}
