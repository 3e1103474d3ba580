package main

import (
	"errors"
	"os"
	"runtime"
	"sync"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

const (
	mib      = 1 << 20
	pageSize = 4096 // no system has smaller pages
)

// consume uses n units of a resource: MiB of memory or output, milliseconds of CPU time, or a number of threads,
// processes or folders. known is false if the action is not one of these.
func consume(action string, n int) (known bool, err error) {
	duration := time.Duration(n) * time.Millisecond
	switch action {
	case "hold":
		touch(reserve(n * mib))
	case "hold-in-children":
		holdInChildren(4, reserve(n*mib))
	case "hold-without-main-thread":
		holdWithoutMainThread(reserve(n * mib))
	case "share-by-fork":
		touch(reserve(n * mib))
		forkSleepers(4)
	case "share-by-vfork":
		touch(reserve(n * mib))
		vforkSleeper()
	case "stack":
		growStack(n * mib)
	case "spin":
		spin(duration)
	case "spin-on-one-cpu":
		err = pinToFirstCPU()
		spin(duration)
	case "spin-in-children":
		spinInChildren(2, duration)
	case "spin-unwaited":
		setHandler(unix.SIGCHLD, ignoreHandler) // the kernel then discards a child that ends, with its CPU time
		spinInOneChildAfterAnother(duration)
	case "threads":
		err = startThreads(n)
	case "processes":
		err = forkIdlers(n)
	case "collected-processes":
		forkQuitters(n)
		waitForChildren()
	case "processes-in-turn":
		for range n {
			forkQuitters(1)
			waitForChildren()
		}
	case "processes-under-limit-of-5":
		if err := unix.Setrlimit(unix.RLIMIT_NPROC, &unix.Rlimit{Cur: 5, Max: 5}); err != nil {
			panic(err)
		}
		err = forkIdlers(n)
	case "double":
		doubleProcesses(n)
	case "print":
		err = writeZeros(unix.Stdout, n)
	case "echo":
		err = echo()
	case "map-stdin":
		err = printMappedStdin(n)
	case "big-file":
		err = writeFile("big", n)
	case "nameless-files":
		for range n {
			err = errors.Join(err, writeFile("f", 1), unix.Unlink("f"))
		}
	case "nest-folders":
		for range n {
			err = errors.Join(err, unix.Mkdir("nest", 0o700), unix.Chdir("nest"), unix.Mkdir("locked", 0))
		}
	default:
		return false, nil
	}
	return true, err
}

// reserve returns address space that takes no memory until it is touched.
func reserve(size int) []byte {
	if size == 0 {
		return nil
	}
	memory, err := unix.Mmap(-1, 0, size, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANONYMOUS)
	if err != nil {
		panic(err)
	}
	return memory
}

// holdWithoutMainThread ends the main thread alone. Another thread then touches the memory and stays.
func holdWithoutMainThread(memory []byte) {
	go func() {
		time.Sleep(20 * time.Millisecond)
		touch(memory)
		sleepForever()
	}()
	unix.Syscall(unix.SYS_EXIT, 0, 0, 0)
}

// growStack uses the stack that the kernel gave the main thread, as deep recursion in C would. Recursion in Go would
// not do, as goroutines have their stacks on the heap. The arguments lie at the top of the kernel's stack.
func growStack(size int) {
	const usedByRuntime = 256 << 10
	top := unsafe.Pointer(unsafe.StringData(os.Args[0]))
	for depth := usedByRuntime; depth < size; depth += pageSize {
		*(*byte)(unsafe.Add(top, -depth)) = 1
	}
}

// pinToFirstCPU keeps the calling thread on the lowest-numbered CPU that it may use.
func pinToFirstCPU() error {
	var allowed, first unix.CPUSet
	if err := unix.SchedGetaffinity(0, &allowed); err != nil {
		return err
	}
	cpu := 0
	for !allowed.IsSet(cpu) {
		cpu++
	}
	first.Set(cpu)
	return unix.SchedSetaffinity(0, &first)
}

// startThreads starts n idle threads and keeps them long enough to be sampled. Like the C library, it reserves
// as much address space for each as the stack limit allows.
func startThreads(n int) error {
	var stack unix.Rlimit
	if err := unix.Getrlimit(unix.RLIMIT_STACK, &stack); err != nil {
		return err
	}
	var started sync.WaitGroup
	started.Add(n)
	for range n {
		reserve(int(stack.Cur))
		go func() {
			runtime.LockOSThread()
			started.Done()
			select {}
		}()
	}
	started.Wait()
	time.Sleep(30 * time.Millisecond)
	return nil
}

const blockSize = 64 << 10

func writeZeros(fd, mebibytes int) error {
	block := make([]byte, blockSize)
	for left := mebibytes * mib; left > 0; {
		n, err := unix.Write(fd, block[:min(left, blockSize)])
		if err != nil {
			return err
		}
		left -= n
	}
	return nil
}

// writeFile leaves the file open, so that it takes up room even after its name is removed.
func writeFile(name string, mebibytes int) error {
	fd, err := unix.Open(name, unix.O_WRONLY|unix.O_CREAT|unix.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	return writeZeros(fd, mebibytes)
}

func echo() error {
	block := make([]byte, blockSize)
	n, err := unix.Read(unix.Stdin, block)
	if err != nil {
		return err
	}
	_, err = unix.Write(unix.Stdout, block[:n])
	return err
}

func printMappedStdin(size int) error {
	input, err := unix.Mmap(unix.Stdin, 0, size, unix.PROT_READ, unix.MAP_SHARED)
	if err != nil {
		return err
	}
	_, err = os.Stdout.Write(input)
	return err
}
