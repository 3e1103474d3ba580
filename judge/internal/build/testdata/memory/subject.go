package main

import "os"

var kept [][]byte

func depth(n int) int {
	if n == 0 {
		return 0
	}
	return depth(n-1) + 1
}

func block(size int) []byte {
	b := make([]byte, size)
	for i := 0; i < size; i += 4096 {
		b[i] = 1
	}
	return b
}

func main() {
	switch os.Args[1] {
	case "deep":
		depth(1e6)
	case "endless":
		depth(-1)
	case "churn":
		kept = make([][]byte, 2400)
		for i := range 4 * len(kept) {
			kept[i%len(kept)] = block(64 << 10)
		}
	case "hog":
		for {
			kept = append(kept, block(1<<20))
		}
	case "huge":
		kept = append(kept, block(1<<38))
	case "crash":
		kept[0] = nil
	}
	os.Stdout.WriteString("ok\n")
}
