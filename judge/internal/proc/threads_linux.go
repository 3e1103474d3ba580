package proc

import (
	"os"
	"runtime"
	"sync"

	"golang.org/x/sys/unix"
)

// reserveThreads makes Go's runtime start some threads, which then stay idle. The supervisor shares the kernel's cap on
// threads with its programs, and would crash if it needed a new thread while a program had used up the cap.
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

// onDedicatedThread calls f on a thread that is not the main one and that runs nothing else, then or later.
func onDedicatedThread(f func()) {
	onOtherGoroutine(func() {
		runtime.LockOSThread()
		if unix.Gettid() != os.Getpid() {
			f()
			return
		}
		// This is the main thread. While it stays locked, the next goroutine must get another.
		defer runtime.UnlockOSThread()
		onDedicatedThread(f)
	})
}

// onOtherGoroutine calls f on a new goroutine and waits for it. If the caller is locked to the confined thread,
// f therefore runs on a thread that is not confined.
func onOtherGoroutine(f func()) {
	var done sync.WaitGroup
	done.Go(f)
	done.Wait()
}
