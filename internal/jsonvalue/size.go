package jsonvalue

import "bytes"

// DecodedSize estimates the memory that JSON text takes once decoded, without
// decoding it: the text twice over, a map for each object and a slot for each
// value. That is about six times the size of a typical definition, and up to
// sixty times that of one made of tiny objects.
func DecodedSize(text []byte) int {
	return 2*len(text) + 350*bytes.Count(text, []byte("{")) + 32*bytes.Count(text, []byte(","))
}

// Weight is the size of typical JSON that takes as much memory as text, and
// never less than text's own size.
func Weight(text []byte) int { return max(len(text), DecodedSize(text)/8) }
