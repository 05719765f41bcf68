package grade

import (
	"bytes"
	_ "embed" // the committed weights
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/toolscore/toolscore/internal/cues"
	"github.com/toolscore/toolscore/internal/ordinal"
	"github.com/toolscore/toolscore/scorer"
)

//go:embed weights.tsv
var committed string

// Weights has a model for each dimension and each aspect.
type Weights struct {
	Tool    scorer.PerDimension[ordinal.Model]
	Wording Wording
	Set     scorer.PerAspect[ordinal.Model]
}

// Committed returns the weights that the program was built with.
func Committed() (*Weights, error) {
	w, err := parseWeights(committed)
	if err != nil {
		return nil, err
	}
	w.Wording, err = parseWording(committedWording)
	return w, err
}

const (
	weightsHeader = "score\tcue\tfrom\t1 to 2\t2 to 3\t3 to 4\t4 to 5\n"
	biasName      = "(base)"
)

// table is one model, with the names of its cues.
type table struct {
	key   string
	model *ordinal.Model
	names []string
}

func (w *Weights) tables() []table {
	var toolNames, setNames []string
	for c := range cues.Count {
		toolNames = append(toolNames, c.Scale().Name)
	}
	for c := range cues.SetCount {
		setNames = append(setNames, c.Scale().Name)
	}
	var tables []table
	for _, d := range scorer.Dimensions() {
		tables = append(tables, table{string(d), w.Tool.At(d), toolNames})
	}
	for _, a := range scorer.Aspects() {
		tables = append(tables, table{string(a), w.Set.At(a), setNames})
	}
	return tables
}

// TSV returns the weights in the form of weights.tsv: a row for each term.
func (w *Weights) TSV() []byte {
	b := bytes.NewBufferString(weightsHeader)
	row := func(key, name string, at int, w ordinal.Weights) {
		fmt.Fprintf(b, "%s\t%s\t%d\t%d\t%d\t%d\t%d\n", key, name, at, w[0], w[1], w[2], w[3])
	}
	for _, t := range w.tables() {
		row(t.key, biasName, 0, t.model.Bias)
		for _, term := range t.model.Terms {
			row(t.key, t.names[term.Cue], term.At, term.Weights)
		}
	}
	return b.Bytes()
}

func parseWeights(text string) (*Weights, error) {
	w := new(Weights)
	tables := w.tables()
	_, rows, _ := strings.Cut(text, "\n")
	for row := range strings.Lines(rows) {
		if err := parseRow(tables, strings.Split(strings.TrimSpace(row), "\t")); err != nil {
			return nil, fmt.Errorf("weights: row %q: %w", row, err)
		}
	}
	return w, nil
}

func parseRow(tables []table, fields []string) (err error) {
	var numbers [1 + ordinal.Cuts]int
	if len(fields) != 2+len(numbers) {
		return fmt.Errorf("%d fields", len(fields))
	}
	for i := range numbers {
		if numbers[i], err = strconv.Atoi(fields[2+i]); err != nil {
			return err
		}
	}
	at := slices.IndexFunc(tables, func(t table) bool { return t.key == fields[0] })
	if at < 0 {
		return errors.New("no such score")
	}
	model, weights := tables[at].model, ordinal.Weights(numbers[1:])
	if fields[1] == biasName {
		model.Bias = weights
		return nil
	}
	cue := slices.Index(tables[at].names, fields[1])
	if cue < 0 {
		return errors.New("no such cue")
	}
	model.Terms = append(model.Terms, ordinal.Term{Cue: cue, At: numbers[0], Weights: weights})
	return nil
}
