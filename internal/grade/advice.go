package grade

import (
	"slices"
	"strconv"
	"strings"

	c "github.com/toolscore/toolscore/internal/cues"
	"github.com/toolscore/toolscore/internal/effects"
)

// advise words a plan as one fix.
func (s *sheet) advise(p *plan) string {
	s.text = s.text[:0]
	for i, r := range p.remedies[:p.count] {
		if i > 0 {
			s.text = append(s.text, "Also "...)
		}
		for rest := r.advice; rest != ""; {
			var before, slot string
			before, rest, _ = strings.Cut(rest, "{")
			slot, rest, _ = strings.Cut(rest, "}")
			s.text = append(s.text, before...)
			s.fill(slot)
		}
		s.text = append(s.text, ". "...)
	}
	s.text[0] -= 'a' - 'A'
	if s.Counts[c.Foreign] > 0 && slices.ContainsFunc(p.remedies[:p.count], func(r *remedy) bool { return !r.structural }) {
		s.text = append(s.text, "This judge reads only English. "...)
	}
	return string(s.text[:len(s.text)-1])
}

// fill writes the part of the definition that a slot stands for.
func (s *sheet) fill(slot string) {
	switch slot {
	case "undescribed":
		s.names(4, func(p *c.Param) bool { return p.Schema == "" })
	case "thin":
		s.names(4, func(p *c.Param) bool { return p.Schema == "" && p.Treatment < c.Explained })
	case "described":
		match := func(p *c.Param) bool { return p.Schema != "" && p.Treatment < c.Explained && !isRoutine(p.Name) }
		if !s.anyParam(match) {
			match = func(p *c.Param) bool { return p.Schema != "" }
		}
		s.firstNames(2, match)
	case "params":
		hasOwn := s.anyParam(func(p *c.Param) bool { return !isRoutine(p.Name) })
		s.firstNames(2, func(p *c.Param) bool { return !hasOwn || !isRoutine(p.Name) })
	case "bad input":
		s.badInput()
	case "situation":
		s.situation()
	case "result":
		s.text = append(s.text, s.byKind("the main fields of each item, and their order", "the main fields or the form of the result",
			"what a successful call gives back, such as an ID or a status")...)
	case "chatter":
		s.chatter()
	case "hints":
		s.hints()
	case "parameter lines":
		if s.anyParam(func(p *c.Param) bool { return p.Treatment >= c.Named }) {
			s.text = append(s.text, "; detail on one parameter belongs in the schema"...)
		}
	case "name":
		s.text = append(append(append(s.text, '`'), safeName(s.tool.Name)...), '`')
	case "shorter":
		s.text = strconv.AppendInt(s.text, int64(shorter(s.Counts[c.Length])), 10)
	case "half":
		s.text = strconv.AppendInt(s.text, int64(muchShorter(s.Counts[c.Length])), 10)
	}
}

// byKind picks the words for a tool that lists, one that changes things, or any other.
func (s *sheet) byKind(lists, other, changes string) string {
	switch {
	case s.Counts[c.Changes] > 0:
		return changes
	case s.Counts[c.Lists] > 0:
		return lists
	}
	return other
}

// situation writes what would make a trigger one that an agent can check.
func (s *sheet) situation() {
	s.text = append(s.text, s.byKind("the step that needs this list", "the question or request that it answers", "the request that justifies the change")...)
	if isNeeded := func(p *c.Param) bool { return p.Required && isReference(p) }; s.anyParam(isNeeded) {
		s.text = append(s.text, ", and say where "...)
		s.firstNames(1, isNeeded)
		s.text = append(s.text, " comes from"...)
	}
}

// hints writes the first annotations to declare, as far as the text shows them.
func (s *sheet) hints() {
	destroys, _ := s.Effects.Get(effects.Destroys)
	writes, _ := s.Effects.Get(effects.Writes)
	switch {
	case destroys.Sure:
		s.text = append(s.text, "`readOnlyHint: false` and `destructiveHint: true`"...)
	case writes.Sure:
		s.text = append(s.text, "`readOnlyHint: false`"...)
	default:
		s.text = append(s.text, "`readOnlyHint`, which is true if a call changes nothing"...)
	}
}

// chatter writes the kinds of idle words that the description has.
func (s *sheet) chatter() {
	var buffer [3]string
	kinds := buffer[:0]
	for i, cue := range [...]c.Cue{c.Chatter, c.Praise, c.Shouting} {
		if s.Counts[cue] > 0 {
			kinds = append(kinds, [...]string{"chatter (“you”, “this tool”)", "praise or hedges", "capitals for emphasis"}[i])
		}
	}
	s.text = appendList(s.text, kinds, "")
}

// badInput writes the likeliest way for a call to go wrong.
func (s *sheet) badInput() {
	switch {
	case s.anyParam(isReference):
		s.firstNames(1, isReference)
		s.text = append(s.text, " is invalid or unknown"...)
	case len(s.Params) > 0 && s.Params[0].Required:
		s.firstNames(1, func(*c.Param) bool { return true })
		s.text = append(s.text, " is invalid"...)
	default:
		s.text = append(s.text, "there is nothing to return or act on"...)
	}
}

// isReference reports whether a parameter picks out a thing that may not exist.
func isReference(p *c.Param) bool {
	return p.Name == "id" || strings.HasSuffix(p.Name, "_id") || strings.HasSuffix(p.Name, "Id") || strings.HasSuffix(p.Name, "ID")
}

// isRoutine reports whether a parameter is one that most APIs have.
func isRoutine(name string) bool {
	return slices.Contains([]string{"limit", "offset", "page", "cursor", "per_page", "perPage", "token", "access_token", "accessToken", "api_key", "apiKey"}, name)
}

// firstNames writes the first parameters that match, and returns how many more do.
func (s *sheet) firstNames(most int, match func(*c.Param) bool) (more int) {
	var buffer [4]string
	names := buffer[:0]
	for i := range s.Params {
		if !match(&s.Params[i]) {
			continue
		}
		if len(names) < most {
			names = append(names, safeName(s.Params[i].Name))
		} else {
			more++
		}
	}
	s.text = appendList(s.text, names, "`")
	return more
}

func (s *sheet) names(most int, match func(*c.Param) bool) {
	if more := s.firstNames(most, match); more > 0 {
		s.text = append(strconv.AppendInt(append(s.text, " (and "...), int64(more), 10), " more)"...)
	}
}

func (s *sheet) anyParam(match func(*c.Param) bool) bool {
	for i := range s.Params {
		if match(&s.Params[i]) {
			return true
		}
	}
	return false
}
