package proc

import (
	"os"
	"runtime"
	"sync"

	"golang.org/x/sys/unix"
)

// reserveThreads leaves Go's runtime with idle threads. It dies if it needs a
// new one while a program has used up the kernel's cap, which they share.
func reserveThreads() {
	const reserve = 6
	var holding, finished sync.WaitGroup
	holding.Add(reserve)
	for range reserve {
		finished.Go(func() {
			runtime.LockOSThread()
			defer runtime.UnlockOSThread()
			holding.Done()
			holding.Wait()
		})
	}
	finished.Wait()
}

// onSpareThread calls f on a thread that is not the main one and that runs
// nothing else, then or later.
func onSpareThread(f func()) {
	elsewhere(func() {
		runtime.LockOSThread()
		if unix.Gettid() != os.Getpid() {
			f()
			return
		}
		defer runtime.UnlockOSThread()
		onSpareThread(f)
	})
}

// elsewhere calls f on another goroutine. Called from the confined thread,
// that frees f of its restrictions.
func elsewhere(f func()) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		f()
	}()
	<-done
}
