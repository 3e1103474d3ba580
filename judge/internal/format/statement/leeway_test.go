package statement

import "testing"

func TestReadLeeway(t *testing.T) {
	several, anyCase := Leeway{SeveralAnswers: true}, Leeway{AnyLetterCase: true}
	for text, want := range map[string]Leeway{
		"Should a few routes tie, you may print **any** of them.":                several,
		"<p>The coins can be printed in any order.</p>":                          several,
		"You can print any letter in any case.":                                  anyCase,
		"You can output the word in any case (upper or lower).":                  anyCase,
		"The absolute or relative error may be up to $10^{-6}$.":                 {AbsError: 1e-6, RelError: 1e-6},
		"The absolute or relative error may be up to 10−4.":                      {AbsError: 1e-4, RelError: 1e-4},
		"The absolute or relative error may be up to 10<sup>-9</sup>.":           {AbsError: 1e-9, RelError: 1e-9},
		"The relative error may be up to 10⁻⁷.":                                  {RelError: 1e-7},
		`Keep the absolute error below $5 \cdot 10^{-3}$.`:                       {AbsError: 5e-3},
		"An answer within 0.001 of the true one is fine.":                        {AbsError: 1e-3},
		"Print it with a precision of 1e-5.":                                     {AbsError: 1e-5},
		`It is accepted if $\frac{|a-b|}{\max(1, |b|)} \le 10^{-8}$.`:            {AbsError: 1e-8, RelError: 1e-8},
		"Print the absolute difference of the two, which is at most $10^9$.":     {},
		"If there are several solutions, print the smallest.":                    {},
		"You may apply the moves in any order, and any number of times.":         {},
		"Do not print any leading zeros. The output is case sensitive.":          {},
		"In any case, the dog eats. Its name has uppercase or lowercase letters": {},
	} {
		want.Known = true
		if got := ReadLeeway([]byte("# Input\n\nOne line.\n\n# Output\n\nPrint one line for each test.\n\n" + text)); got != want {
			t.Errorf("%s: got %+v, want %+v", text, got, want)
		}
	}
	if got := ReadLeeway([]byte("# Notes\n\nTry a greedy approach.\n")); got != (Leeway{}) {
		t.Errorf("a note gives %+v", got)
	}
}

func TestEachLeewayPhraseMatchesItsExample(t *testing.T) {
	for _, phrase := range leewayPhrases() {
		var want Leeway
		sentence := phrase.example
		if phrase.grants == anError {
			sentence = "The answer counts " + sentence + " 1e-6"
		}
		want.grant(phrase.grants, sentence)
		got := ReadLeeway([]byte(sentence))
		got.Known = false
		if !compile(phrase.pattern).MatchString(sentence) || got != want {
			t.Errorf("%s: got %+v, want %+v", sentence, got, want)
		}
	}
}

func FuzzReadLeeway(f *testing.F) {
	f.Add("Print any answer with an absolute error of $9 \\times 10^{-0}$.")
	f.Fuzz(func(t *testing.T, text string) {
		if l := ReadLeeway([]byte(text)); min(l.AbsError, l.RelError) < 0 || max(l.AbsError, l.RelError) >= 1 {
			t.Errorf("got %+v", l)
		}
	})
}
