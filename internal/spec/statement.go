package spec

import (
	"slices"
	"strings"
	"sync"

	"github.com/toolscore/toolscore/internal/prose"
)

// topic is a set of things that a sentence speaks of.
type topic uint32

const (
	job topic = 1 << iota
	exclusion
	useWhen
	avoidWhen
	source
	access
	step
	paging
	result
	failure
	notFound
	refused
	upstream
	badArgument
	nextStep
	guard
	reason
	manyUsers
)

var topics = sync.OnceValue(func() *prose.Phrases[topic] {
	return new(prose.Phrases[topic]).
		Add(exclusion, `^does|will|can not, ^doesn't|won't|cannot|never, it|this|tool does|will not, it|this|tool doesn't|won't|cannot|never, but not, not included|supported|returned, ^excludes`).
		Add(useWhen, `^use|call when|whenever|to|for|if|after|before, ^use|call this|it * when|whenever|to|for|if|after|before|first,
			must|should|always use|call this, ^useful|ideal|best|perfect|good for|when,
			when to use, should|must be used|called, ^use case~`).
		Add(avoidWhen, `not|don't|never use|call, when not to, use|call|prefer|try * instead, ^not for|recommended, ^prefer|avoid`).
		Add(source, `from|via|using|through|against|queries|calls|in|on * api|database|filesystem|disk|cache|index|endpoint|warehouse|cluster|bucket, file system,
			data source~, powered by, knowledge graph`).
		Add(access, `require~|need~|must|with * scope~|permission~|token|credential~|role|access|login|authentication|auth|key|admin|privilege~,
			oauth, authenticated|signed-in|logged-in user|user's|account, api key|token`).
		Add(step, `^first|then|next|finally, falls|fall back, automatically, retries|retried, cached, sorted|ordered|ranked|grouped by, newest|oldest first, recursively, case-insensitive|case-sensitive`).
		Add(paging, `paginate~|pagination|cursor|truncate~, next page, per page, at a time`).
		Add(result, `^returns|outputs|yields, ^response|output, result|response|output includes|contains|has, and|it|tool returns, will return, is|are returned`).
		Add(failure, `fail|fails|raises|throws|rejects|rejected|refuses|refused, an error, ^error|errors, error if|when|message|messages|responses, failed reads`).
		Add(notFound, `not found|exist, doesn't|don't exist, if|when * unknown|missing, if|when no * match~|found|exist~, no such, 404|not_found|enoent`).
		Add(refused, `denied|forbidden|unauthorized|401|403|refuses|refused|permission_denied, not allowed|permitted|authorized, lack~|without|insufficient * permission~|scope~|access`).
		Add(upstream, `429|500|502|503|504|unreachable|outage, times|timed out, rate limit~|limited, rate-limited, if|when * unavailable|down, timeout error`).
		Add(badArgument, `invalid|malformed|400|422|valueerror, validation error~|fail~, out of range`).
		Add(nextStep, `retry|try|call|use|ask|wait|check|reconnect|correct|fix|suggest`).
		Add(guard, `confirm~|confirmation|approval|dry-run|dry_run|irreversible|caution|capped, dry run, at most, up to #, limited|restricted to, maximum|max of|#,
			only works|operates|allow~|accept~|within, must * within, not * more than #, cannot be undone, must not, never`).
		Add(reason, `because|otherwise, so that, to avoid|prevent|protect|keep|stop, since|as it|this|they`).
		Add(manyUsers, `multi-tenant|multitenant|multi-user, many|multiple|all|several users|tenants|customers * share~|connect~|call~, shared by|across|between * users|team|tenants|employees,
			for|across the whole|entire team|company|organization, each|every calling|connected user|tenant, serves * users|tenants`)
})

// statement is a sentence of the description.
type statement struct {
	text   string
	topics topic
}

// statementsOf sorts the sentences of text by what they speak of. lead indexes
// the one that has the main verb.
func statementsOf(text *prose.Text, lead int, input fields) []statement {
	var statements []statement
	var heading topic
	for i := range text.Sentences {
		sentence := &text.Sentences[i]
		var found topic
		for m := range topics().In(sentence.Tokens) {
			found |= m.Value
		}
		if sentence.IsHeading() {
			heading = found & (useWhen | avoidWhen | result | failure)
			continue
		}
		if !sentence.Item && (sentence.Breaks > 1 || sentence.Label > 0) {
			heading = 0
		}
		// What describes a parameter says nothing of the tool as a whole.
		if len(sentence.Tokens) > 1 && sentence.Tokens[1].Pause != 0 && heading == 0 && input.has(sentence.Tokens[0].Text) {
			continue
		}
		found = refine(found, heading, sentence)
		if i == max(lead, 0) || lead < 0 && len(statements) == 0 {
			found |= job
		}
		statements = append(statements, statement{whole(text, i), found})
	}
	return statements
}

// refine settles between topics that the same words can stand for.
func refine(found, heading topic, sentence *prose.Sentence) topic {
	if heading != 0 {
		found = found&^(useWhen|avoidWhen|exclusion) | heading
	}
	if found&avoidWhen != 0 {
		found &^= useWhen
	}
	if found&guard != 0 && heading == 0 && slices.ContainsFunc(sentence.Tokens, func(t prose.Token) bool { return t.Kind == prose.Number }) {
		found &^= avoidWhen // "do not call it more than 3 times"
	}
	if sentence.Tokens[0].Text == "return" && !sentence.Item {
		found |= result
	}
	return found
}

// whole returns a sentence with the punctuation that closes it.
func whole(text *prose.Text, i int) string {
	span := text.Sentences[i].Span
	for span.Start > 0 && strings.IndexByte("(\"'`*[", text.Source[span.Start-1]) >= 0 {
		span.Start--
	}
	for span.End < len(text.Source) && strings.IndexByte(".!?)\"'`*]}", text.Source[span.End]) >= 0 {
		span.End++
	}
	return strings.ReplaceAll(text.Slice(span), "**", "")
}

// about returns the statements that speak of any of want, and of none of without.
func (s *sheet) about(want, without topic) []statement {
	return slices.DeleteFunc(slices.Clone(s.statements), func(st statement) bool {
		return st.topics&want == 0 || st.topics&without != 0
	})
}

// cite states what the description says of a topic, and reports whether it says anything.
func (s *sheet) cite(label string, want, without topic) bool {
	found := s.about(want, without)
	if len(found) > 0 {
		s.fact(label, quotes(found))
	}
	return len(found) > 0
}

func quotes(statements []statement) string {
	const limit = 5
	var quoted []string
	for _, st := range statements[:min(len(statements), limit)] {
		quoted = append(quoted, quote(st.text))
	}
	if len(statements) > limit {
		quoted = append(quoted, "…")
	}
	return strings.Join(quoted, " ")
}
