package watch

import (
	"context"
	"slices"
)

// Backlog is the problems that wait to be judged. One whose run is cut short stays in it. The zero Backlog is empty.
type Backlog struct{ names []string }

// Add puts problems at the front, since the user is waiting for the one that was saved last.
func (b *Backlog) Add(names []string) {
	b.names = slices.Concat(names, slices.DeleteFunc(b.names, func(name string) bool { return slices.Contains(names, name) }))
}

// Keep drops the problems that are not among names.
func (b *Backlog) Keep(names []string) {
	b.names = slices.DeleteFunc(b.names, func(name string) bool { return !slices.Contains(names, name) })
}

// Empty reports whether no problem waits.
func (b *Backlog) Empty() bool { return len(b.names) == 0 }

// Work calls judge for each problem in turn, until ctx ends.
func (b *Backlog) Work(ctx context.Context, judge func(name string)) {
	for !b.Empty() && ctx.Err() == nil {
		judge(b.names[0])
		if ctx.Err() == nil {
			b.names = b.names[1:]
		}
	}
}
