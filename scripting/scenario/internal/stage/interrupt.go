package stage

import (
	"context"
	"time"
)

// InterruptEvery is how often an interruption is repeated, as it can fall between two calls.
const InterruptEvery = time.Millisecond

// InterruptWhen calls interrupt again and again, from a while after ctx has ended until stop is called.
func InterruptWhen(ctx context.Context, grace time.Duration, interrupt func()) (stop func()) {
	done, ended := make(chan struct{}), make(chan struct{})
	forestall := context.AfterFunc(ctx, func() {
		defer close(ended)
		for wait := grace; ; wait = InterruptEvery {
			select {
			case <-done:
				return
			case <-time.After(wait):
			}
			interrupt()
		}
	})
	return func() {
		close(done)
		if !forestall() {
			<-ended
		}
	}
}
