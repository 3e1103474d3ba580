package tokens

import (
	"strings"
	"testing"

	"cpjudge/judge/internal/build/language"
)

func read(filename, code string) *File {
	return Read([]byte(code), language.Builtin().Of(filename).Base.Syntax())
}

func (f *File) join(r Range) string {
	var texts []string
	for _, token := range f.Tokens[r.From:r.To] {
		texts = append(texts, token.Text)
	}
	return strings.Join(texts, " ")
}

func TestTokens(t *testing.T) {
	for _, test := range []struct{ file, code, want string }{
		{"a.py", "if x:  # c\n    y = (1,\n 10 ** 9)\nz", "if x : { y = ( 1 , 10 ** 9 ) ; } z ;"},
		{"a.cpp", "#include <a>\n# define A \\\n 1'000LL\nx>>=1e-9/*c*/", "#define A 1'000LL ; x >>= 1e-9"},
		{"a.c", "#ifdef LOCAL\na\n#if 1\nb\n#else\nc\n#endif\n#else\nd\n#endif", "d"},
		{"a.rs", "0..=n /* a /* b */ c */ p.0 &'a 'b' r#\"\"\"#", "0 ..= n p . 0 & ' a 'b' r#\"\"\"#"},
		{"a.js", "a / b / c; s.split(/[/'] x/g)", "a / b / c ; s . split ( /[/'] x/g )"},
	} {
		f := read(test.file, test.code)
		if got := f.join(Range{0, len(f.Tokens)}); got != test.want {
			t.Errorf("%q: got %q, want %q", test.code, got, test.want)
		}
	}
}

func TestStatements(t *testing.T) {
	for _, test := range []struct{ file, code, want string }{
		{"a.c", "void f() { if (a) b; else { c; } } int d[] = {1};", "void f ( ) | if ( a ) | b | else | c | int d [ ] = { 1 }"},
		{"a.cpp", "#define rep(i) for (;;)\nrep(i) a;", "#define rep ( i ) | for ( ; ; ) | rep ( i ) | a"},
		{"a.js", "a = 1\nb = c\n .d(() => { return e })", "a = 1 | b = c . d ( ( ) => { return e } ) | return e"},
		{"a.py", "def f():\n  for i in a[1:]: b\n  c", "def f ( ) : | for i in a [ 1 : ] : | b | c"},
	} {
		f := read(test.file, test.code)
		var heads []string
		for _, s := range f.Statements {
			heads = append(heads, f.join(s.Head()))
		}
		if got := strings.Join(heads, " | "); got != test.want {
			t.Errorf("%q: got %q, want %q", test.code, got, test.want)
		}
	}
}

func TestPatterns(t *testing.T) {
	f := read("a.cpp", "const std::vector<set<int>> a(n + 1, 0), b(2); if (i < n && j > 0) f(a, b);")
	for pattern, want := range map[string]string{
		"^ @TYPE NAME":            "const std :: vector < set < int >>",
		"DECLARED|vector ( @EXPR": "n + 1 | 2",
		"DECLARED|deque":          "",
		"NAME ( @CONST )":         "2",
		"< @TERM":                 "n",
		"f ( REST":                "f ( a , b",
	} {
		var found []string
		for match := range f.Matches(pattern) {
			found = append(found, f.join(match.Focus))
		}
		if got := strings.Join(found, " | "); got != want {
			t.Errorf("%q: got %q, want %q", pattern, got, want)
		}
	}
}
