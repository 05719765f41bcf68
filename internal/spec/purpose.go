package spec

import (
	"cmp"
	"strings"

	"github.com/toolscore/toolscore/internal/effects"
	"github.com/toolscore/toolscore/internal/markdown"
	"github.com/toolscore/toolscore/internal/plain"
	"github.com/toolscore/toolscore/internal/prose"
)

// The first three sections say what the tool is for.

func (s *sheet) identity() {
	s.fact("Name", code(s.Name))
	annotated, _ := s.Annotations["title"].(string)
	if title := cmp.Or(s.Title, annotated); title != "" {
		s.fact("Title", markdown.Text(plain.Cut(title, 200)))
	}
	if s.list.Name != "" {
		s.fact("Server", code(s.list.Name)+", with "+plain.Count(len(s.list.Tools), "tool"))
	}
	if len(s.Gates()) > 0 || !s.cite("Its one job", job, 0) {
		s.ask("What is its one job? Say it in a sentence with one verb and one object.")
	}
	if s.cite("What it does not do", exclusion, job|notFound|failure) {
		return
	}
	if near := s.neighbors(); len(near) > 0 {
		s.ask("What does it not do? Draw the line between it and %s.", codes(near))
	} else {
		s.ask("What might a caller expect of it that it does not do?")
	}
}

// neighbors returns the few siblings that are likeliest to be taken for the
// tool: those named for the same thing, which also read, or also write.
func (s *sheet) neighbors() []string {
	nouns := make([]prose.Words, len(s.list.Tools))
	uses := map[prose.Stem]int{}
	for i, tool := range s.list.Tools {
		nouns[i] = nounsOf(tool.Name)
		for stem := range nouns[i] {
			uses[stem]++
		}
	}
	var names []string
	own, best := nounsOf(s.Name), 1
	for i, other := range s.list.Tools {
		likeness := 0
		for stem := range nouns[i] {
			if !own.Has(stem) {
				likeness--
			} else if uses[stem] < len(nouns) || len(nouns[i]) == 1 { // what every name has is a prefix
				likeness += 3
			}
		}
		if likeness < 1 || other.Name == s.Name {
			continue
		}
		if byName := effects.Of(other, new(prose.Text)); byName.Has(effects.Writes) == s.mayWrite() {
			likeness += 2
		}
		if likeness > best {
			names, best = nil, likeness
		}
		if likeness == best && len(names) < 3 {
			names = append(names, other.Name)
		}
	}
	return names
}

func nounsOf(name string) prose.Words {
	words, nouns := prose.SplitName(name), prose.Words{}
	_, verb := effects.NameVerb(words)
	for i, word := range words {
		if stem := prose.StemOf(word); i != verb && prose.ClassOf(stem) != prose.Function {
			nouns.Add(stem)
		}
	}
	return nouns
}

func (s *sheet) signature() {
	if len(s.input.rows) == 0 {
		s.block("The tool declares no parameters.")
		s.ask("Does it really need nothing? If it acts on a current user, page or project, how is that chosen?")
	} else {
		s.fieldTable("Parameter", s.input)
	}
	s.findings("invalid-input-schema", "unknown-required-property")
	if bare := s.input.names(undescribed); len(bare) > 0 {
		s.ask("What goes in %s? Put the meaning, and a format or an example, in the schema.", codes(bare))
	}
	if ids := s.input.named("id", "ids", "uuid", "sha"); len(ids) > 0 && len(s.named()) == 0 {
		s.ask("From which tool does a model get %s?", codes(ids))
	}
}

// named returns the siblings that the definition mentions.
func (s *sheet) named() []string {
	words := map[string]bool{}
	texts := []*prose.Text{s.text}
	for _, row := range s.input.rows {
		texts = append(texts, prose.Parse(row.Description))
	}
	for _, text := range texts {
		for _, token := range text.Tokens {
			words[token.Text] = words[token.Text] || token.Kind != prose.Word || token.Quoted
		}
	}
	var names []string
	for _, other := range s.list.Tools {
		if other.Name != s.Name && words[strings.ToLower(other.Name)] {
			names = append(names, other.Name)
		}
	}
	return names
}

func (s *sheet) trigger() {
	if strings.TrimSpace(s.Description) == "" {
		s.block("The tool has no description.")
	} else {
		s.description()
	}
	if !s.cite("Use it", useWhen, 0) {
		s.ask("What would a user say, or what would have just happened, when this is the right tool?")
	}
	if !s.cite("Do not use it", avoidWhen, 0) {
		if near := s.neighbors(); len(near) > 0 {
			s.ask("When should a model call a sibling instead, such as %s? Name it in the description.", codes(near))
		} else {
			s.ask("Which request sounds like this tool's, but is not?")
		}
	}
	if named := s.named(); len(named) > 0 {
		s.fact("Points at", codes(named))
	}
	s.fact("Cost", "about "+plain.Count(s.Signals.DefinitionTokens, "token")+" of context")
	s.findings("vague-trigger", "unnamed-alternative", "unknown-tool-reference", "near-twins", "unlinked-bulk-tool", "oversized-definition")
	if prose.IsForeign(s.text.Tokens) {
		s.block("The description is not in English, so this sheet may ask what it already answers.")
	}
}

// description shows the text as the model reads it, in a fence that it cannot close.
func (s *sheet) description() {
	text := plain.Text(strings.TrimSpace(s.Description))
	run, longest := 0, 2
	for i := range len(text) {
		if run++; text[i] != '`' {
			run = 0
		}
		longest = max(longest, run)
	}
	fence := strings.Repeat("`", longest+1)
	s.block("%stext\n%s\n%s", fence, text, fence)
}
