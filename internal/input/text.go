package input

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"github.com/toolscore/toolscore/scorer"
)

// maxFileBytes leaves room for a list of the largest size saved as UTF-16.
const maxFileBytes = 2*scorer.MaxListBytes + 2

func errTooLarge() error {
	return &scorer.LimitError{Limit: fmt.Sprintf("%d MiB", scorer.MaxListBytes>>20)}
}

func errTooDeep() error {
	return &scorer.LimitError{Limit: fmt.Sprintf("%d levels of JSON nesting", scorer.MaxDepth)}
}

func readBounded(r io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, maxFileBytes+1))
	if err == nil && len(data) > maxFileBytes {
		return nil, errTooLarge()
	}
	return data, err
}

// decodeText returns a copy of data as UTF-8, without a byte-order mark.
func decodeText(data []byte) (text []byte, warning string, err error) {
	if bytes.HasPrefix(data, []byte("\x1f\x8b")) {
		if data, err = gunzip(data); err != nil {
			return nil, "", err
		}
	}
	if len(data) > maxFileBytes {
		return nil, "", errTooLarge()
	}
	if wide := wideEncoding(data); wide != nil {
		if data, err = wide.NewDecoder().Bytes(data); err != nil {
			return nil, "", err
		}
	}
	// Old Windows tools end a file with Ctrl-Z.
	text = bytes.TrimRight(bytes.TrimLeft(data, "\ufeff"), "\x00\x1a")
	if len(text) > scorer.MaxListBytes {
		return nil, "", errTooLarge()
	}
	if bytes.IndexByte(text[:min(len(text), 64)], 0) >= 0 {
		return nil, "", errors.New("this is a binary file: " + expected)
	}
	if utf8.Valid(text) {
		text = bytes.Clone(text)
	} else {
		text, warning = repairEncoding(text)
	}
	if bytes.IndexByte(text, '\n') < 0 {
		text = bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))
	}
	return text, warning, nil
}

func gunzip(data []byte) ([]byte, error) {
	r, err := gzip.NewReader(bytes.NewReader(data))
	if err == nil {
		data, err = readBounded(r)
	}
	if err != nil {
		return nil, fmt.Errorf("decompress: %w", err)
	}
	return data, nil
}

// wideEncoding recognizes UTF-16 and UTF-32 by the byte-order mark, or by the
// zeros around a first character that is ASCII.
func wideEncoding(data []byte) encoding.Encoding {
	if len(data) < 4 {
		return nil
	}
	switch start := string(data[:4]); {
	case start == "\xff\xfe\x00\x00":
		return utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)
	case start == "\x00\x00\xfe\xff":
		return utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)
	case start[:2] == "\xff\xfe", start[0] != 0 && start[1] == 0 && start[3] == 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case start[:2] == "\xfe\xff", start[0] == 0 && start[1] != 0 && start[2] == 0:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	default:
		return nil
	}
}

// repairEncoding reads text that is not valid UTF-8. If it has no UTF-8
// sequence at all, it is most likely in the default code page of Windows.
func repairEncoding(text []byte) (repaired []byte, warning string) {
	firstBad, multibyte := -1, false
	for i := 0; i < len(text); {
		r, size := utf8.DecodeRune(text[i:])
		if r == utf8.RuneError && size == 1 && firstBad < 0 {
			firstBad = i
		}
		multibyte = multibyte || size > 1
		i += size
	}
	line := lineAt(text, firstBad)
	if !multibyte {
		if decoded, err := charmap.Windows1252.NewDecoder().Bytes(text); err == nil {
			return decoded, fmt.Sprintf("line %d is not UTF-8, so the input was read as Windows-1252; save it as UTF-8 to be sure", line)
		}
	}
	return bytes.ToValidUTF8(text, []byte("\ufffd")),
		fmt.Sprintf("line %d is not UTF-8, and the bytes that could not be read were replaced; save the input as UTF-8", line)
}

func lineAt(text []byte, offset int) int { return bytes.Count(text[:offset], []byte("\n")) + 1 }

// blank overwrites all but line breaks with spaces. Every form is read by
// blanking what is not JSON, so that offsets stay those of the file.
func blank(text []byte) {
	for i, c := range text {
		if c != '\n' {
			text[i] = ' '
		}
	}
}
