package worker

import (
	"cmp"
	"context"
	"fmt"
	"sync"
	"time"

	"cpjudge/judge/internal/judging/harness"
)

// A language that graders ask for is tried again from time to time, since a compiler may be installed or upgraded.
const (
	retryLacking = 10 * time.Second
	retryWorking = 5 * time.Minute
)

// languages knows which languages work on this machine. It tries each only when a grader asks for it, so a worker starts at once.
type languages struct {
	ctx     context.Context
	harness *harness.Harness
	trying  sync.WaitGroup

	mu     sync.Mutex
	states map[string]languageState
}

// A languageState has neither a toolchain nor a lack until the first try has ended.
type languageState struct {
	toolchain *harness.Toolchain
	lack      string
	underway  bool
	due       time.Time // for the next try
}

func newLanguages(ctx context.Context, h *harness.Harness) *languages {
	return &languages{ctx: ctx, harness: h, states: map[string]languageState{}}
}

// startTrying tries in the background those of the languages that are due, and calls tried after each.
func (l *languages) startTrying(names []string, tried func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, name := range names {
		state := l.states[name]
		if state.underway || time.Now().Before(state.due) || l.ctx.Err() != nil {
			continue
		}
		state.underway = true
		l.states[name] = state
		l.trying.Go(func() {
			_ = l.try(name) // its state has the error
			tried()
		})
	}
}

// tryNow tries the languages, and returns the first error.
func (l *languages) tryNow(names []string) (first error) {
	for _, name := range names {
		first = cmp.Or(first, l.try(name))
	}
	return first
}

func (l *languages) try(name string) error {
	toolchain, err := l.harness.CheckLanguage(l.ctx, name)
	if l.ctx.Err() != nil {
		return l.ctx.Err()
	}
	state := languageState{toolchain: &toolchain, due: time.Now().Add(retryWorking)}
	if err != nil {
		state = languageState{lack: err.Error(), due: time.Now().Add(retryLacking)}
		l.harness.Warn(fmt.Sprintf("this worker leaves %s to others: %v", name, err))
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.states[name] = state
	return err
}

// known returns the languages that work, and why the others that have been tried do not.
func (l *languages) known() (toolchains map[string]harness.Toolchain, lacks map[string]string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	toolchains, lacks = map[string]harness.Toolchain{}, map[string]string{}
	for name, state := range l.states {
		if state.toolchain != nil {
			toolchains[name] = *state.toolchain
		} else if state.lack != "" {
			lacks[name] = state.lack
		}
	}
	return toolchains, lacks
}

// wait returns once no try is under way, so that none leaves a process or a file behind.
func (l *languages) wait() { l.trying.Wait() }
