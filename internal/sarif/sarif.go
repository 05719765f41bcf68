// Package sarif writes lint findings and changes as SARIF 2.1.0, which code
// scanning services show beside the lines of a file.
package sarif

import (
	"crypto/sha256"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/toolscore/toolscore/internal/plain"
	"github.com/toolscore/toolscore/internal/version"
)

const schemaURL = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

// File is where a tool list was read from.
type File struct {
	// Path is empty, or "-", for a list that is in no file.
	Path string
	// Line finds a JSON pointer into the tool at an index, or gives 0.
	Line func(tool int, pointer string) int
}

// Log is a SARIF log with one run, ready to encode as JSON.
type Log struct {
	Schema  string `json:"$schema"`
	Version string `json:"version"`
	Runs    [1]run `json:"runs"`

	ruleIndex map[string]int
	// seen numbers the results that would otherwise share a fingerprint.
	seen map[string]int
}

type run struct {
	Tool struct {
		Driver driver `json:"driver"`
	} `json:"tool"`
	Results []result `json:"results"`
}

type driver struct {
	Name    string `json:"name"`
	Version string `json:"version"`
	Rules   []rule `json:"rules"`
}

type rule struct {
	ID               string        `json:"id"`
	ShortDescription message       `json:"shortDescription"`
	FullDescription  message       `json:"fullDescription,omitzero"`
	Help             message       `json:"help,omitzero"`
	Default          configuration `json:"defaultConfiguration,omitzero"`
}

type configuration struct {
	Level string `json:"level"`
}

type message struct {
	Text string `json:"text"`
}

type result struct {
	RuleID       string            `json:"ruleId"`
	RuleIndex    int               `json:"ruleIndex"`
	Level        string            `json:"level"`
	Message      message           `json:"message"`
	Locations    []location        `json:"locations"`
	Fingerprints map[string]string `json:"partialFingerprints"`
}

type location struct {
	Physical physicalLocation  `json:"physicalLocation,omitzero"`
	Logical  []logicalLocation `json:"logicalLocations"`
}

type physicalLocation struct {
	Artifact struct {
		URI string `json:"uri"`
	} `json:"artifactLocation"`
	Region struct {
		StartLine int `json:"startLine"`
	} `json:"region"`
}

type logicalLocation struct {
	Name               string `json:"name"`
	FullyQualifiedName string `json:"fullyQualifiedName"`
}

func newLog() *Log {
	l := &Log{Schema: schemaURL, Version: "2.1.0", ruleIndex: map[string]int{}, seen: map[string]int{}}
	l.Runs[0].Tool.Driver = driver{Name: "toolscore", Version: version.String(), Rules: []rule{}}
	l.Runs[0].Results = []result{}
	return l
}

// place is what a result is about. An index of -1 is the server itself.
type place struct {
	index         int
	tool, pointer string
}

func (l *Log) add(r rule, level, text string, file File, at place) {
	run := &l.Runs[0]
	if _, known := l.ruleIndex[r.ID]; !known {
		l.ruleIndex[r.ID] = len(run.Tool.Driver.Rules)
		run.Tool.Driver.Rules = append(run.Tool.Driver.Rules, r)
	}
	name := "(server)"
	if at.index >= 0 {
		name = plain.Cut(plain.Line(at.tool), 128)
		text = name + ": " + text
	}
	where := location{Logical: []logicalLocation{{name, name + plain.Line(at.pointer)}}}
	if file.Path != "" && file.Path != "-" {
		where.Physical.Artifact.URI = uriOf(file.Path)
		where.Physical.Region.StartLine = max(1, file.Line(at.index, at.pointer))
	}
	// An alert keeps its identity when lines move.
	identity := fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%q%q%q", r.ID, at.tool, at.pointer)))[:32]
	l.seen[identity]++
	run.Results = append(run.Results, result{
		RuleID: r.ID, RuleIndex: l.ruleIndex[r.ID], Level: level, Message: messageOf(text), Locations: []location{where},
		Fingerprints: map[string]string{"toolscore/v1": fmt.Sprintf("%s:%d", identity, l.seen[identity])},
	})
}

// messageOf escapes what SARIF would read as a placeholder or a link.
func messageOf(text string) message {
	for _, escape := range [...][2]string{{"{", "{{"}, {"}", "}}"}, {"](", "] ("}} {
		text = strings.ReplaceAll(text, escape[0], escape[1])
	}
	return message{text}
}

// uriOf is relative to the working directory where it can be, since code
// scanning matches it against the files of a checkout.
func uriOf(path string) string {
	here, _ := os.Getwd()
	if relative, err := filepath.Rel(here, path); err == nil && filepath.IsLocal(relative) {
		path = relative
	}
	u := url.URL{Path: filepath.ToSlash(filepath.Clean(path))}
	if filepath.IsAbs(path) {
		u.Scheme, u.Path = "file", "/"+strings.TrimPrefix(u.Path, "/")
	}
	return u.String()
}
