package main

// A submission is a student's program for the problem of adding two numbers, and the verdict that it must get.
type submission struct{ extension, verdict, source string }

// ordinarySubmissions are in all seven languages. They keep to the limits, though not all are right.
func ordinarySubmissions() []submission {
	return []submission{
		{".c", "AC", "#include <stdio.h>\nint main(void) { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\\n\", a + b); }"},
		{".py", "AC", "print(sum(map(int, input().split())))"},
		{".c", "WA", "#include <stdio.h>\nint main(void) { puts(\"2\"); }"},
		{".go", "AC", "package main\nimport \"fmt\"\nfunc main() { var a, b int; fmt.Scan(&a, &b); fmt.Println(a + b) }"},
		{".cpp", "AC", "#include <cstdio>\nint main() { int a, b; std::scanf(\"%d %d\", &a, &b); std::printf(\"%d\\n\", a + b); }"},
		{".js", "AC", "const [a, b] = require('fs').readFileSync(0, 'utf8').split(' ').map(Number); console.log(a + b)"},
		{".rs", "AC", "fn main() { let s = std::io::read_to_string(std::io::stdin()).unwrap();\n" +
			"println!(\"{}\", s.split_whitespace().map(|x| x.parse::<i32>().unwrap()).sum::<i32>()); }"},
		{".java", "AC", "class Main { public static void main(String[] x) { var in = new java.util.Scanner(System.in);\n" +
			"System.out.println(in.nextInt() + in.nextInt()); } }"},
		{".c", "CE", "int main( {"},
	}
}

// limitBreakersInC each break one limit, or crash after flooding stderr.
func limitBreakersInC() []submission {
	const c = "#include <stdlib.h>\n#include <string.h>\n#include <unistd.h>\nchar block[65536];\nint main(void) { "
	return []submission{
		{".c", "TLE", c + "fork(); for (;;); }"},
		{".c", "OLE", c + "for (;;) write(1, block, sizeof block); }"},
		{".c", "MLE", c + "for (;;) { char *volatile p = malloc(1 << 20); memset(p, 1, 1 << 20); } }"},
		{".c", "RE", c + "for (int i = 0; i < 100; i++) write(2, block, sizeof block); abort(); }"},
	}
}

// submissionsInGo are a right one, a wrong one, and then the same four kinds as limitBreakersInC.
func submissionsInGo() []submission {
	program := func(imports, body string) string {
		return "package main\nimport (" + imports + ")\nfunc main() {\n" + body + "\n}"
	}
	return []submission{
		{".go", "AC", program(`"fmt"`, `var a, b int; fmt.Scan(&a, &b); fmt.Println(a + b)`)},
		{".go", "WA", program(`"fmt"`, `fmt.Println(2)`)},
		{".go", "TLE", program(`"os"; "os/exec"`, `
			isParent := len(os.Args) == 1
			if isParent && exec.Command(os.Args[0], "child").Start() != nil { os.Exit(1) }
			for {}`)},
		{".go", "OLE", program(`"os"`, `for block := make([]byte, 65536); ; { os.Stdout.Write(block) }`)},
		{".go", "MLE", program(`"bytes"`, `for kept := [][]byte{}; ; { kept = append(kept, bytes.Repeat([]byte{1}, 1<<20)) }`)},
		{".go", "RE", program(`"os"`, `block := make([]byte, 65536); for range 100 { os.Stderr.Write(block) }; panic(1)`)},
	}
}

// classOf200 is in seven languages. A tenth of it is made of limitBreakers, and a tenth does not compile.
func classOf200(limitBreakers []submission) []submission {
	var class []submission
	for i := range 20 {
		class = append(append(class, ordinarySubmissions()...), limitBreakers[i%len(limitBreakers)])
	}
	return class
}
