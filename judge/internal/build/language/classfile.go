package language

// javaClass is what the judge reads from a compiled class.
type javaClass struct {
	source  string // the name of the file that it was compiled from, without a folder
	hasMain bool   // whether it has public static void main(String[])
}

// readClass reads a class file, as chapter 4 of the Java Virtual Machine Specification lays it out.
func readClass(data []byte) javaClass {
	const publicStatic = 0x0001 | 0x0008
	var class javaClass
	r := &classReader{rest: data}
	r.take(8) // the magic number and the version
	texts := r.constantTexts()
	r.take(6)               // the flags, the class and its parent
	r.take(2 * r.number(2)) // the interfaces

	for range 2 { // the fields, and then the methods
		for range r.number(2) {
			flags, name, signature := r.number(2), texts[r.number(2)], texts[r.number(2)]
			if flags&publicStatic == publicStatic && name == "main" && signature == "([Ljava/lang/String;)V" {
				class.hasMain = true
			}
			r.attribute(texts, "")
		}
	}
	source := &classReader{rest: r.attribute(texts, "SourceFile")}
	class.source = texts[source.number(2)]
	return class
}

// classReader reads the parts of a class file in order. Past the end, every number is 0.
type classReader struct{ rest []byte }

func (r *classReader) take(size int) []byte {
	size = min(max(size, 0), len(r.rest))
	taken := r.rest[:size]
	r.rest = r.rest[size:]
	return taken
}

func (r *classReader) number(size int) (n int) {
	for _, b := range r.take(size) {
		n = n<<8 | int(b)
	}
	return n
}

// constantTexts reads the constant pool, and returns its strings by their numbers.
func (r *classReader) constantTexts() map[int]string {
	texts := map[int]string{}
	for i, count := 1, r.number(2); i < count; i++ {
		switch tag := r.number(1); tag {
		case 1:
			texts[i] = string(r.take(r.number(2)))
		case 5, 6: // a long or a double, which uses up two numbers
			r.take(8)
			i++
		case 7, 8, 16, 19, 20: // a class, string, method type, module or package
			r.take(2)
		case 15: // a method handle
			r.take(3)
		default:
			r.take(4)
		}
	}
	return texts
}

// attribute reads a list of attributes, and returns the content of the one called name.
func (r *classReader) attribute(texts map[int]string, name string) (found []byte) {
	for range r.number(2) {
		called, content := texts[r.number(2)], r.take(r.number(4))
		if called == name {
			found = content
		}
	}
	return found
}
