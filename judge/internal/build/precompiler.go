package build

import (
	"context"
	"slices"
	"sync"
)

// A Precompiler decides when the headers that builds have missed are precompiled. That takes as long as two builds, so
// as a rule it waits until the command has shown its verdicts and calls Finish. Nothing then runs beside a program that
// is being timed, and nothing runs on after the judge.
//
// It is safe for concurrent use. A nil Precompiler precompiles nothing.
type Precompiler struct {
	// AtOnce is for a command that may build many programs. The second build to miss a header then precompiles it, so
	// that the first verdict does not wait. The others go without it until that is done.
	AtOnce bool

	mu      sync.Mutex
	waiting []precompilation
	begun   []string // the keys of those that AtOnce has started
}

type precompilation struct {
	key, header string
	run         func(context.Context)
}

// add asks for a header to be precompiled by run, unless a request with the same key is under way.
func (p *Precompiler) add(ctx context.Context, key, header string, run func(context.Context)) {
	if p != nil && p.enqueue(precompilation{key, header, run}) {
		run(ctx)
	}
}

// enqueue records a request, and reports whether the caller must carry it out now.
func (p *Precompiler) enqueue(request precompilation) (now bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	i := slices.IndexFunc(p.waiting, func(w precompilation) bool { return w.key == request.key })
	switch {
	case slices.Contains(p.begun, request.key):
	case i < 0:
		p.waiting = append(p.waiting, request)
	case p.AtOnce:
		p.waiting, p.begun = slices.Delete(p.waiting, i, i+1), append(p.begun, request.key)
		return true
	}
	return false
}

// forgetBegun lets a header be precompiled again, if the cache has lost it.
func (p *Precompiler) forgetBegun() {
	if p == nil {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.begun = nil
}

// Finish precompiles the headers that are waiting. If there are any, it first calls began with the name of one.
func (p *Precompiler) Finish(ctx context.Context, began func(header string)) {
	p.mu.Lock()
	waiting := p.waiting
	p.waiting = nil
	p.mu.Unlock()
	if len(waiting) == 0 || ctx.Err() != nil {
		return
	}
	began(waiting[0].header)
	var group sync.WaitGroup
	for _, w := range waiting {
		group.Go(func() { w.run(ctx) })
	}
	group.Wait()
}
