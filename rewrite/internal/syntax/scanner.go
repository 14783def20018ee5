package syntax

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/weft-compiler/weft/dialect"
)

type tokenKind uint8

const (
	endOfFile tokenKind = iota
	word
	number
	punctuation
)

type token struct {
	text  string
	start int
	kind  tokenKind
	// startsLine is set if a line break lies between the token and the one before.
	startsLine bool
}

func (t token) end() int { return t.start + len(t.text) }

func (t token) String() string {
	if t.kind == endOfFile {
		return "the end of the file"
	}
	return "'" + t.text + "'"
}

// scanner reads one token ahead. A string is only its opening quote, because the
// parser reads the rest, holes and all.
type scanner struct {
	source  *dialect.Source
	token   token
	lastEnd int
}

// failure carries a syntax error up to Parse.
type failure struct{ *dialect.Diagnostic }

func (s *scanner) failAt(offset int, format string, args ...any) {
	panic(failure{s.source.At(offset).Errorf(format, args...)})
}

var longPunctuation = []string{"...", "==", "!=", "<=", ">=", "&&", "||", "->"}

const shortPunctuation = `(){}[]<>,.:;=+-*/%!&|"`

func isLetter(c byte) bool { return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || c == '_' }
func isDigit(c byte) bool  { return '0' <= c && c <= '9' }

// next moves on, and returns the token that it leaves behind.
func (s *scanner) next() token {
	last := s.token
	s.resume(last.end())
	return last
}

// resume takes up scanning at an offset.
func (s *scanner) resume(offset int) { s.lastEnd, s.token = offset, s.scan(offset) }

// peek returns the text of the token after the current one.
func (s *scanner) peek() string {
	if s.token.text == `"` {
		return ""
	}
	return s.scan(s.token.end()).text
}

func (s *scanner) scan(offset int) token {
	t := s.skipSpace(offset)
	rest := s.source.Text[t.start:]
	n := 0
	switch {
	case rest == "":
	case isLetter(rest[0]):
		for t.kind = word; n < len(rest) && (isLetter(rest[n]) || isDigit(rest[n])); {
			n++
		}
	case isDigit(rest[0]):
		t.kind, n = number, numberLength(rest)
	case strings.IndexByte(shortPunctuation, rest[0]) >= 0:
		t.kind, n = punctuation, 1
		for _, long := range longPunctuation {
			if strings.HasPrefix(rest, long) {
				n = len(long)
			}
		}
	case t.start == 0 && (strings.HasPrefix(rest, "\xff\xfe") || strings.HasPrefix(rest, "\xfe\xff")):
		s.failAt(0, "the file is in UTF-16; save it as UTF-8")
	default:
		r, _ := utf8.DecodeRuneInString(rest)
		s.failAt(t.start, "unexpected character %s", fmt.Sprintf("%+q", r))
	}
	t.text = rest[:n]
	return t
}

func (s *scanner) skipSpace(offset int) (t token) {
	text := s.source.Text
	for offset < len(text) {
		switch c := text[offset]; {
		case c == '\n':
			t.startsLine = true
			offset++
		case c == ' ' || c == '\t' || c == '\r':
			offset++
		case strings.HasPrefix(text[offset:], "//"):
			line, _, _ := strings.Cut(text[offset:], "\n")
			offset += len(line)
		default:
			t.start = offset
			return t
		}
	}
	t.start = offset
	return t
}

// doc returns the words of the /// comments between the current token and the one before.
func (s *scanner) doc() string {
	var words []string
	for line := range strings.Lines(s.source.Text[s.lastEnd:s.token.start]) {
		if sentence, ok := strings.CutPrefix(strings.TrimSpace(line), "///"); ok {
			words = slices.AppendSeq(words, strings.FieldsSeq(sentence))
		}
	}
	return strings.Join(words, " ")
}

func numberLength(text string) int {
	isHex := strings.HasPrefix(text, "0x")
	n := 1
	for ; n < len(text); n++ {
		c := text[n]
		isPoint := c == '.' && n+1 < len(text) && isDigit(text[n+1])
		isSign := (c == '-' || c == '+') && !isHex && text[n-1]|0x20 == 'e'
		if !isLetter(c) && !isDigit(c) && !isPoint && !isSign {
			break
		}
	}
	return n
}
