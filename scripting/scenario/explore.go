package scenario

import (
	"context"

	"rubble/engine/threading/search"
	"rubble/scripting/scenario/internal/load"
	"rubble/scripting/scenario/internal/machine"
)

// Explore runs a top level, and searches the orders of the function that it returns. It calls no hook.
// If ctx ends first, there is neither a result nor an error.
func Explore(ctx context.Context, options Options, how search.Options) (result *search.Result, err error) {
	session, err := newSession(options, machine.Live{}, rules{})
	if err != nil {
		return nil, err
	}
	defer session.close()
	s := &Scenario{session: session}
	err = s.interruptible(ctx, 0, func() (err error) {
		if err := session.load(load.Request{Fresh: true}); err != nil {
			return err
		}
		result, err = session.run.Script.Explore(how)
		return err
	})
	return result, err
}
