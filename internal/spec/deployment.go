package spec

import (
	"github.com/toolscore/toolscore/internal/markdown"
	"github.com/toolscore/toolscore/internal/prose"
)

func (s *sheet) running() {
	d := s.deployment
	for _, fact := range [][2]string{{"Transport", d.Transport}, {"Protocol", d.Protocol}, {"Address", d.URL}} {
		if fact[1] != "" {
			s.fact(fact[0], code(fact[1]))
		}
	}
	if d.Users != "" {
		s.fact("Users", markdown.Text(d.Users))
	} else if !s.cite("Users", manyUsers, 0) {
		s.ask("Does one person run it for themselves, or do many share it?")
	}
	switch d.Transport {
	case "":
		s.ask("Does it run on the user's machine, over stdio, or as a service, over Streamable HTTP?")
	case "stdio":
		s.ask("How is it installed and updated, and which environment variables does it need?")
	default:
		s.ask("How does a caller sign in, and what keeps one caller's data and rate limit apart from another's?")
	}
	s.ask("How long may a call take, and what is logged of its arguments and its result?")
}

// warnings are the faults of design that no answer on the sheet would mend.
func (s *sheet) warnings() []string {
	var warnings []string
	warn := func(title, text string) { warnings = append(warnings, "**"+title+".** "+text) }

	if f, ok := s.finding("open-ended-work"); ok {
		warn("An agent posing as a function", markdown.Text(f.Message)+" Give it one bounded result, or offer its steps as tools.")
	}
	if f, ok := s.finding("catch-all-tool", "mixed-http-methods", "two-jobs"); ok {
		warn("Several tools in one", markdown.Text(f.Message)+" "+markdown.Text(f.Fix))
	}
	if s.deployment.Transport == "stdio" && s.servesMany() {
		warn("Stdio for many users", "A stdio server is one process for one client, with one set of credentials. To share it, serve Streamable HTTP with sign-in.")
	}
	if len(s.input.rows) == 0 {
		warn("Empty signature", "It declares no parameters. That is right only if every call means the same thing.")
	}
	if len(s.output.rows) == 0 && len(s.about(result, 0)) == 0 {
		warn("Empty result", "There are no output fields, and no sentence was found on what comes back.")
	}
	if len(s.about(anyFailure, job)) == 0 {
		warn("Empty error set", "No sentence was found on how a call can fail.")
	}
	return warnings
}

func (s *sheet) servesMany() bool {
	if s.deployment.Users != "" {
		return s.deployment.Users == "many"
	}
	for _, st := range append(statementsOf(prose.Parse(s.list.Instructions), -1, fields{}), s.statements...) {
		if st.topics&manyUsers != 0 {
			return true
		}
	}
	return false
}
