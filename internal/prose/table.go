package prose

// Table maps stems to values. A stem is already a hash, so a look-up is several
// times quicker than in a map, and every word of a description takes a few.
// The zero value is an empty table.
type Table[T any] struct {
	// slots has a power of two in length, and is at most half full.
	slots []slot[T]
	used  []int32
}

type slot[T any] struct {
	key   Stem // odd, so that zero means empty
	value T
}

func (t *Table[T]) index(stem Stem) int {
	key, mask := stem|1, len(t.slots)-1
	i := int(key*0x9e3779b97f4a7c15>>40) & mask
	for t.slots[i].key != key && t.slots[i].key != 0 {
		i = (i + 1) & mask
	}
	return i
}

// Get returns the value for stem, or the zero value.
func (t *Table[T]) Get(stem Stem) (value T) {
	if len(t.slots) == 0 {
		return value
	}
	return t.slots[t.index(stem)].value
}

// At returns the place of stem's value, which holds until the next call of At.
func (t *Table[T]) At(stem Stem) *T {
	if 2*len(t.used) >= len(t.slots) {
		old := *t
		*t = Table[T]{slots: make([]slot[T], max(16, 4*len(old.slots)))}
		for _, i := range old.used {
			*t.At(old.slots[i].key) = old.slots[i].value
		}
	}
	i := t.index(stem)
	if t.slots[i].key == 0 {
		t.slots[i].key, t.used = stem|1, append(t.used, int32(i))
	}
	return &t.slots[i].value
}

// Clear empties the table, in time that follows what it held.
func (t *Table[T]) Clear() {
	for _, i := range t.used {
		t.slots[i] = slot[T]{}
	}
	t.used = t.used[:0]
}
