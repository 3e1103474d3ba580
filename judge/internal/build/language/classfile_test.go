package language

import (
	"encoding/binary"
	"flag"
	"testing"

	"pgregory.net/rapid"
)

// classFile writes a class from A.kt with one method. The constants come first in its pool, and use up slots numbers.
func classFile(constants []byte, slots, flags uint16, method string) []byte {
	numbers := func(data []byte, values ...uint16) []byte {
		for _, value := range values {
			data = binary.BigEndian.AppendUint16(data, value)
		}
		return data
	}
	data := append(numbers([]byte("\xca\xfe\xba\xbe"), 0, 52, slots+5), constants...)
	for _, text := range []string{method, "([Ljava/lang/String;)V", "SourceFile", "A.kt"} {
		data = append(numbers(append(data, 1), uint16(len(text))), text...)
	}
	data = numbers(data, 0, 0, 0, 1, 0)                         // the class, with one interface
	data = numbers(data, 1, 0, 0, 0, 1, 0, 0, 2, 0)             // one field, with one attribute
	data = numbers(data, 1, flags, slots+1, slots+2, 0)         // the method
	return numbers(data, 2, 0, 0, 2, 0, slots+3, 0, 2, slots+4) // two attributes
}

func TestReadClass(t *testing.T) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, func(t *rapid.T) {
		sizes := map[byte]int{3: 4, 4: 4, 5: 8, 6: 8, 7: 2, 8: 2, 9: 4, 10: 4, 11: 4, 12: 4, 15: 3, 16: 2, 17: 4, 18: 4, 19: 2, 20: 2}
		var constants []byte
		var slots uint16
		for _, tag := range rapid.SliceOf(rapid.ByteRange(3, 20)).Draw(t, "tags") {
			if size := sizes[tag]; size > 0 {
				constants = append(append(constants, tag), rapid.SliceOfN(rapid.Byte(), size, size).Draw(t, "value")...)
				slots += uint16(1 + size/8)
			}
		}
		flags := rapid.SampledFrom([]uint16{0x0009, 0x1009, 0x0001, 0x000a}).Draw(t, "flags")
		method := rapid.SampledFrom([]string{"main", "other"}).Draw(t, "method")
		want := javaClass{source: "A.kt", hasMain: method == "main" && flags&0xf == 9}
		if got := readClass(classFile(constants, slots, flags, method)); got != want {
			t.Fatalf("got %+v, want %+v", got, want)
		}
	})
}

// FuzzReadClass checks that no file breaks the reader.
func FuzzReadClass(f *testing.F) {
	whole := classFile(nil, 0, 9, "main")
	f.Add(whole)
	f.Add(whole[:20])
	f.Fuzz(func(t *testing.T, data []byte) {
		if class := readClass(data); len(class.source) > len(data) {
			t.Fatalf("got the name %q", class.source)
		}
	})
}
