// Subject is the program that the tests explain. It adds up lists of numbers.
//
// Its first argument is the style of its input and output. If the second is "faulty",
// the values from 1001 to 1011 each trigger a bug; explain_test.go has the same list.
package main

import (
	"bufio"
	"fmt"
	"math"
	"os"
	"strconv"
	"syscall"
	"time"
)

const (
	wrong = 1001 + iota
	crash
	hang
	setsWrongState
	usesState
	sleep
	slow
	setsHangState
	extraLine
	noOutput
	stopsReading
)

type subject struct {
	style  string
	faulty bool
	in     *bufio.Scanner
	out    *bufio.Writer

	wrongState, hangState bool // carried from one list to the next
	silent                bool // for the rest of this list
}

func main() {
	s := &subject{style: os.Args[1], faulty: os.Args[2] == "faulty", in: bufio.NewScanner(os.Stdin), out: bufio.NewWriter(os.Stdout)}
	s.in.Split(bufio.ScanWords)
	if s.style == "seenBefore" {
		s.printSeenBefore()
	}
	for k := range s.next() {
		s.printAnswer(k+1, s.sumList())
	}
	s.out.Flush()
}

// printSeenBefore reads a single list, and says for each value whether it came earlier.
func (s *subject) printSeenBefore() {
	seen := map[int]int{}
	for range s.next() {
		value := s.next()
		if value == wrong {
			seen[value] = 1 - seen[value]
		}
		s.println(seen[value])
		seen[value] = 1
	}
}

// next reads a number, or returns 0 at the end of the input.
func (s *subject) next() int {
	s.in.Scan()
	value, _ := strconv.Atoi(s.in.Text())
	return value
}

func (s *subject) sumList() int {
	s.silent = false
	length, sum := math.MaxInt, 0
	if s.style != "sentinel" {
		length = s.next()
	}
	for range length {
		value := s.next()
		if value == 0 {
			break
		}
		sum += value
		if s.faulty {
			sum += s.triggerBug(value)
			if value == stopsReading {
				break
			}
		}
		if s.style == "prefixSums" && !s.silent {
			s.println(sum)
		}
		if (s.style == "parities" || s.style == "someParities" && value > 9) && !s.silent {
			s.println(sum & 1)
		}
	}
	return sum
}

// triggerBug does whatever harm goes with value, and returns an error to add to the sum.
func (s *subject) triggerBug(value int) int {
	switch value {
	case wrong:
		return -value
	case crash:
		panic("crash")
	case hang:
		useCPU(time.Hour)
	case setsWrongState:
		s.wrongState = true
	case usesState:
		if s.hangState {
			useCPU(time.Hour)
		}
		if s.wrongState {
			return 1
		}
	case sleep:
		time.Sleep(time.Hour)
	case slow:
		useCPU(2 * time.Millisecond)
	case setsHangState:
		s.hangState = true
	case extraLine:
		s.out.WriteString("debug\n")
	case noOutput:
		s.silent = true
	}
	return 0
}

func (s *subject) printAnswer(k, sum int) {
	if s.style == "labelled" {
		fmt.Fprintf(s.out, "Case #%d: ", k)
	}
	switch {
	case s.silent || s.style == "prefixSums" || s.style == "parities" || s.style == "someParities":
	case s.style == "yesOrNo" && sum%2 == 0:
		s.out.WriteString("NO\n")
	case s.style == "yesOrNo":
		s.out.WriteString("YES\n")
		s.println(sum)
	default:
		s.println(sum)
	}
}

func (s *subject) println(n int) { s.out.WriteString(strconv.Itoa(n) + "\n") }

// useCPU computes for d of CPU time, so that the load on the machine does not change the verdict.
func useCPU(d time.Duration) {
	for end := cpuTime() + d; cpuTime() < end; {
	}
}

func cpuTime() time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		panic(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
