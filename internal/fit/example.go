package fit

import (
	"math"

	"github.com/toolscore/toolscore/internal/cues"
	"github.com/toolscore/toolscore/scorer"
)

// Example is a labeled tool, read once for any number of fits.
type Example struct {
	server   string
	hash     string
	invented bool
	label    LabeledTool
	reading  cues.Reading
}

func newExample(server string, tool *scorer.Tool, label LabeledTool) *Example {
	e := &Example{server: server, hash: tool.Signals.InputHash, label: label}
	cues.Read(tool, &e.reading)
	return e
}

func (s *Server) examples() (examples []*Example) {
	for _, label := range s.Tools {
		examples = append(examples, newExample(s.Name, s.List.Tools[label.Index], label))
	}
	return examples
}

// group sets the invented tools apart. They say more in fewer words than real
// ones do, so they teach wording well, but would misprice length.
func (e *Example) group() int {
	if e.invented {
		return 1
	}
	return 0
}

// inventedShare is how much an invented tool counts beside a real one.
const inventedShare = 0.4

// weightsOf keeps one author's habits from outweighing many others': past
// fullShare tools, a server counts by the square root of its size.
func weightsOf(examples []*Example) []float64 {
	const fullShare = 10
	sizes := map[string]int{}
	for _, e := range examples {
		sizes[e.server]++
	}
	weights := make([]float64, len(examples))
	for i, e := range examples {
		weights[i] = min(1, math.Sqrt(fullShare/float64(sizes[e.server])))
		if e.invented {
			weights[i] *= inventedShare
		}
	}
	return weights
}
