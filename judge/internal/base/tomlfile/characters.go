package tomlfile

import (
	"bytes"
	"fmt"
	"regexp"
	"unicode"
	"unicode/utf8"

	"cpjudge/judge/internal/base/text"
)

// Text that is pasted from a web page or a word processor has characters that only look like TOML's own.

const curlyQuotes = "“”„‟‘’‚‛«»″′＂＇"

// quotedOrNotASCII matches a string, a comment, or a character that is not ASCII.
// A string needs no closing quote, so that no text is scanned twice.
const quotedOrNotASCII = `(?s)"""(?:\\.|[^\\])*?(?:"{3,5}|\z)|'''.*?(?:'{3,5}|\z)|"(?:\\.|[^\\"\n])*"?|'[^'\n]*'?|#[^\n]*|[^\x00-\x7f]`

// clean is text.CleanBytes, and then makes every odd space a plain one and drops every invisible mark, such as a
// zero-width space. It leaves strings and comments alone, which are the only places where TOML allows those.
func clean(data []byte) []byte {
	data = text.CleanBytes(data)
	if !bytes.ContainsFunc(data, func(r rune) bool { return isOddSpace(r) || isInvisible(r) }) {
		return data
	}
	return regexp.MustCompile(quotedOrNotASCII).ReplaceAllFunc(data, func(found []byte) []byte {
		switch first, _ := utf8.DecodeRune(found); {
		case isOddSpace(first):
			return []byte(" ")
		case isInvisible(first):
			return nil
		}
		return found
	})
}

func isOddSpace(r rune) bool { return r > unicode.MaxASCII && unicode.IsSpace(r) }

func isInvisible(r rune) bool { return r > unicode.MaxASCII && unicode.Is(unicode.Cf, r) }

// explainSyntax quotes the line of a mistake, and adds a remedy. The parser sees only
// bytes, so where a character that is not ASCII is at fault, its message is replaced.
func explainSyntax(wrong *mistake, data []byte) string {
	start := bytes.LastIndexByte(data[:wrong.offset], '\n') + 1
	line, _, _ := bytes.Cut(data[start:], []byte("\n"))
	cause, remedy := text.Escape(wrong.message), `write each key once, as key = 1.5, key = true or key = "text"`
	at := wrong.offset
	if bytes.HasPrefix(data[at:], []byte(`\`)) {
		at++
	}
	character, _ := utf8.DecodeRune(data[at:])
	switch quote := bytes.IndexAny(line, curlyQuotes); {
	case !utf8.Valid(line):
		cause, remedy = "a byte that is not UTF-8", "save the file as UTF-8"
	case quote >= 0 && (start+quote == at || start+len(line) == at): // the second is a string that it fails to close
		character, _ = utf8.DecodeRune(line[quote:])
		cause, remedy = fmt.Sprintf("the curly quote %#U", character), `write a straight one, as in key = "text"`
	case at < len(data) && character > unicode.MaxASCII:
		cause, remedy = fmt.Sprintf("unexpected character %#U", character), "retype it in ASCII, or put a key or a text that needs it in quotes"
	}
	return fmt.Sprintf("%s in `%s`; %s", cause, text.Excerpt(string(bytes.TrimSpace(line)), 1, 80), remedy)
}
