package source

import "github.com/toolscore/toolscore/crawler/introspect"

// Process returns the command as [Source.Load] starts it, for a caller that
// keeps the server running.
func (s Source) Process() introspect.Command { return withoutOurSecrets(s.Command) }
