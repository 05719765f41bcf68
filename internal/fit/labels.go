// Package fit fits the local judge's weights to labeled definitions, and
// measures how well any judge agrees with the labels.
package fit

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/toolscore/toolscore/scorer"
)

// Server is a captured tool list with its labels.
type Server struct {
	Name string
	List *scorer.List
	// Tools has the labeled tools, which may be only some of the list.
	Tools []LabeledTool
	// Coherence is nil if the set has no label.
	Coherence *scorer.PerAspect[int]
}

// LabeledTool is one tool's label.
type LabeledTool struct {
	// Index is the tool's place in the server's list.
	Index         int
	Scores        scorer.PerDimension[int]
	Contradiction bool
}

// Load reads the labeled servers of a corpus folder, in name order. It leaves
// out those that reserved.txt names, so that nothing is fitted to them.
func Load(dir string) ([]*Server, error) {
	l, err := newLoader(dir)
	if err != nil {
		return nil, err
	}
	if err := l.eachLabel("tool-labels.jsonl", addToolLabel); err != nil {
		return nil, err
	}
	if err := l.eachLabel("server-labels.jsonl", addServerLabel); err != nil {
		return nil, err
	}
	if len(l.servers) == 0 {
		return nil, fmt.Errorf("%s has no labels", dir)
	}
	return slices.SortedFunc(maps.Values(l.servers), func(a, b *Server) int { return strings.Compare(a.Name, b.Name) }), nil
}

type label struct {
	Server        string          `json:"server"`
	Tool          string          `json:"tool"`
	Scores        json.RawMessage `json:"scores"`
	Contradiction bool            `json:"annotation_contradiction"`
}

type loader struct {
	dir      string
	reserved []string
	servers  map[string]*Server
}

func newLoader(dir string) (*loader, error) {
	reserved, err := os.ReadFile(filepath.Join(dir, "reserved.txt"))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	return &loader{dir: dir, reserved: strings.Fields(string(reserved)), servers: map[string]*Server{}}, nil
}

// captured names the servers that are not reserved, labeled or not.
func (l *loader) captured() (names []string, err error) {
	entries, err := os.ReadDir(filepath.Join(l.dir, "servers"))
	for _, entry := range entries {
		if name, ok := strings.CutSuffix(entry.Name(), ".json"); ok && !slices.Contains(l.reserved, name) {
			names = append(names, name)
		}
	}
	return names, err
}

func (l *loader) readList(server string) (*scorer.List, error) {
	data, err := os.ReadFile(filepath.Join(l.dir, "servers", server+".json"))
	if err != nil {
		return nil, err
	}
	list, err := scorer.ParseList(data)
	if err != nil {
		return nil, fmt.Errorf("server %s: %w", server, err)
	}
	return list, nil
}

func (l *loader) eachLabel(file string, add func(*Server, label) error) error {
	data, err := os.ReadFile(filepath.Join(l.dir, file))
	if err != nil {
		return err
	}
	number := 0
	for line := range bytes.Lines(data) {
		if number++; len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		if err := l.addLine(line, add); err != nil {
			return fmt.Errorf("%s, line %d: %w", file, number, err)
		}
	}
	return nil
}

func (l *loader) addLine(line []byte, add func(*Server, label) error) error {
	var entry label
	if err := json.Unmarshal(line, &entry); err != nil {
		return err
	}
	if slices.Contains(l.reserved, entry.Server) {
		return nil
	}
	if l.servers[entry.Server] == nil {
		list, err := l.readList(entry.Server)
		if err != nil {
			return err
		}
		l.servers[entry.Server] = &Server{Name: entry.Server, List: list}
	}
	return add(l.servers[entry.Server], entry)
}

func addToolLabel(s *Server, entry label) error {
	tool := LabeledTool{Contradiction: entry.Contradiction}
	if tool.Index = slices.IndexFunc(s.List.Tools, func(t *scorer.Tool) bool { return t.Name == entry.Tool }); tool.Index < 0 {
		return fmt.Errorf("%s has no tool %q", s.Name, entry.Tool)
	}
	if err := json.Unmarshal(entry.Scores, &tool.Scores); err != nil {
		return err
	}
	for d, score := range tool.Scores.All() {
		if score < 1 || score > 5 {
			return fmt.Errorf("%s is %d, outside 1 to 5", d, score)
		}
	}
	s.Tools = append(s.Tools, tool)
	return nil
}

func addServerLabel(s *Server, entry label) error {
	s.Coherence = new(scorer.PerAspect[int])
	if err := json.Unmarshal(entry.Scores, s.Coherence); err != nil {
		return err
	}
	for a, score := range s.Coherence.All() {
		if score < 1 || score > 5 {
			return fmt.Errorf("%s is %d, outside 1 to 5", a, score)
		}
	}
	return nil
}

// set returns the server's tools in the order that a judge is given them.
func (s *Server) set() scorer.Set {
	return scorer.Set{Tools: slices.SortedStableFunc(slices.Values(s.List.Tools), func(a, b *scorer.Tool) int {
		if a.Name == b.Name {
			return bytes.Compare(a.Hash[:], b.Hash[:])
		}
		return strings.Compare(a.Name, b.Name)
	})}
}
