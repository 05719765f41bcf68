package lint

// currentProtocol is the revision of MCP that the rules follow.
const currentProtocol = "2026-07-28"

func endpointRules() []Rule {
	return []Rule{{
		ID: "old-protocol", Severity: Info, onServer: checkProtocolEra,
		Summary: "The server speaks a revision of MCP from before 2026-07-28.",
		Why:     "Current clients reach it only by falling back to the initialize handshake, which costs them round trips.",
		Fix:     "Move to an SDK release that speaks 2026-07-28, and keep the handshake for older clients.",
		Bad:     Example{Endpoint: Endpoint{ProtocolVersion: "2025-03-26"}},
		Good:    Example{Endpoint: Endpoint{ProtocolVersion: currentProtocol}},
	}, {
		ID: "legacy-sse", Severity: Warning, onServer: checkEndpoint(func(e Endpoint) bool { return e.Transport == "sse" }),
		Summary: "The server uses the deprecated HTTP+SSE transport.",
		Why:     "Streamable HTTP replaced it in 2025-03-26, and many clients no longer try it.",
		Fix:     "Serve Streamable HTTP, at a new path if old clients still need this one.",
		Bad:     Example{Endpoint: Endpoint{Transport: "sse"}},
		Good:    Example{Endpoint: Endpoint{Transport: "streamable-http"}},
	}, {
		ID: "stuck-cursor", Severity: Warning, onServer: checkEndpoint(func(e Endpoint) bool { return e.StuckCursor }),
		Summary: "The cursor of tools/list never advances.",
		Why:     "A client that follows it lists the same tools forever, or gives up on the server.",
		Fix:     "Leave nextCursor out of the last page.",
		Bad:     Example{Endpoint: Endpoint{Transport: "streamable-http", StuckCursor: true}},
		Good:    Example{Endpoint: Endpoint{Transport: "streamable-http"}},
	}, {
		ID: "stdout-noise", Severity: Warning, onServer: checkStdout,
		Summary: "A stdio server printed text on stdout that is not MCP.",
		Why:     "Stdout carries the protocol, and many clients disconnect at the first line that they cannot parse.",
		Fix:     "Print logs and banners on stderr.",
		Bad:     Example{Endpoint: Endpoint{Transport: "stdio", StdoutNoise: "Server started"}},
		Good:    Example{Endpoint: Endpoint{Transport: "stdio"}},
	}, {
		ID: "foreign-origin", Severity: Warning, onServer: checkEndpoint(func(e Endpoint) bool { return e.AcceptsForeignOrigin }),
		Summary: "The server answered a request with another site's Origin header.",
		Why:     "By DNS rebinding, any web page could then reach a server on its visitor's machine or network.",
		Fix:     "Answer 403 to an Origin that is not on your list.",
		Bad:     Example{Endpoint: Endpoint{Transport: "streamable-http", AcceptsForeignOrigin: true}},
		Good:    Example{Endpoint: Endpoint{Transport: "streamable-http"}},
	}}
}

func checkEndpoint(faulty func(Endpoint) bool) func(*server) {
	return func(s *server) {
		if faulty(s.endpoint) {
			s.report(Finding{})
		}
	}
}

func checkProtocolEra(s *server) {
	version := s.endpoint.ProtocolVersion
	if version == "" || version >= currentProtocol {
		return
	}
	over := ""
	if s.endpoint.Transport != "" {
		over = " over " + shorten(s.endpoint.Transport, 20)
	}
	s.report(Finding{Match: version, Message: "The server speaks MCP " + shorten(version, 20) + over + ". The current revision is " + currentProtocol + "."})
}

func checkStdout(s *server) {
	if noise := s.endpoint.StdoutNoise; noise != "" {
		s.report(Finding{Match: noise, Message: "The server printed " + quote(noise) + " on stdout, which is not MCP."})
	}
}
