package grade

import (
	"bytes"
	_ "embed" // the committed wording
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/toolscore/toolscore/internal/cues"
	"github.com/toolscore/toolscore/internal/prose"
	"github.com/toolscore/toolscore/scorer"
)

//go:embed wording.tsv
var committedWording string

// maxWording bounds what all the terms of a description can add to a score's
// sums, or take from them. So words picked from the table can tip a score that
// the cues leave near a boundary, and no other.
const maxWording = 100

// Wording has a weight for each term and dimension.
type Wording []TermWeights

// TermWeights is what one term adds to every boundary of each dimension.
type TermWeights struct {
	Place   cues.Place
	Words   [2]string
	Weights [len(topics)]int
}

// TSV returns the weights in the form of wording.tsv.
func (w Wording) TSV() []byte {
	b := bytes.NewBufferString("term\tplace\t" + strings.Join(topics[:], "\t") + "\n")
	for _, term := range w {
		fmt.Fprintf(b, "%s\t%s", strings.TrimSpace(term.Words[0]+" "+term.Words[1]), term.Place)
		for _, weight := range term.Weights {
			fmt.Fprintf(b, "\t%d", weight)
		}
		b.WriteByte('\n')
	}
	return b.Bytes()
}

func parseWording(text string) (Wording, error) {
	var places []string
	for place := range cues.PlaceCount {
		places = append(places, place.String())
	}
	_, rows, _ := strings.Cut(text, "\n")
	w := make(Wording, 0, strings.Count(rows, "\n"))
	for row := range strings.Lines(rows) {
		term, err := parseTerm(strings.TrimSpace(row), places)
		if err != nil {
			return nil, fmt.Errorf("wording: row %q: %w", row, err)
		}
		w = append(w, term)
	}
	return w, nil
}

func parseTerm(row string, places []string) (term TermWeights, err error) {
	next := func() (field string) {
		field, row, _ = strings.Cut(row, "\t")
		return field
	}
	term.Words[0], term.Words[1], _ = strings.Cut(next(), " ")
	place := slices.Index(places, next())
	if place < 0 {
		return term, errors.New("no such place")
	}
	term.Place = cues.Place(place)
	for i := range term.Weights {
		if term.Weights[i], err = strconv.Atoi(next()); err != nil {
			return term, err
		}
	}
	return term, nil
}

// lexicon is a [Wording] laid out for scoring.
type lexicon struct {
	prose.Table[[len(topics)]int16]
}

func (w Wording) lexicon() *lexicon {
	l := new(lexicon)
	for _, term := range w {
		weights := l.At(cues.KeyOf(term.Place, term.Words))
		for i, weight := range term.Weights {
			weights[i] = int16(weight)
		}
	}
	return l
}

// weigh adds up the weights of the terms, counting each once.
func (l *lexicon) weigh(s *sheet) (sums scorer.PerDimension[int]) {
	var all [len(topics)]int
	s.counted.Clear()
	for i := range s.Terms {
		key := s.Terms[i].Key
		weights := l.Get(key)
		if weights == [len(topics)]int16{} || s.counted.Get(key) {
			continue
		}
		*s.counted.At(key) = true
		for k, weight := range weights {
			all[k] += int(weight)
		}
	}
	for i, d := range scorer.Dimensions() {
		*sums.At(d) = max(-maxWording, min(maxWording, all[i]))
	}
	return sums
}
