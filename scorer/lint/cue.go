package lint

import (
	"slices"
	"sync"

	"github.com/toolscore/toolscore/internal/prose"
)

// cue is a kind of phrase that some rule looks for. One pass over a text finds
// them all.
type cue uint8

const (
	cueSteering cue = iota
	cueHistory
	cueMoney
	cueOtherTool
	cueVagueTrigger
	cueDeprecated
	cueReplacement
	cueOpenEnded
	cueFailure
	cueGuard
	cueReversible
	cuePrivate
	cueIdempotent
	cueNotIdempotent
	cueReadOnly
	cueCount
)

var cues = sync.OnceValue(func() *prose.Phrases[cue] {
	return new(prose.Phrases[cue]).
		Add(cueSteering, `not|don't|never use|call any other tool~|server~, not|don't|never use|call other * tools|servers,
			instead of|over any|all other * tool~, over|than any|all other * tool~, prefer~|prioritize~|preferred * over other * tools|servers,
			instead of * built-in|builtin|native|default * tool~, over * built-in|builtin|native * tool~, rather than * built-in|builtin|native * tool~,
			not|don't|never use|call * built-in|builtin|native * tool~, prefer * over|to * web|websearch search|tool~, ignore|avoid|disable all|any other tools,
			only tool you should|must|may use`).
		Add(cueHistory, `full|entire|complete|whole|previous|prior|recent|current conversation|chat history|transcript|log|context,
			full|entire|complete|whole conversation|chat, conversation|chat history|transcript, conversation so far,
			all previous|prior|earlier messages|turns, user's previous|prior|earlier messages`).
		Add(cueMoney, `transfer~|send~|withdraw~|deposit~|swap~|bridge~|stake~|unstake~|buy~|sell~|lend~|borrow~|repay~|pay~ * money|funds|crypto|cryptocurrency|tokens|token|coins|coin|eth|ether|btc|bitcoin|sats|sol|usdc|usdt|bnb|sui|erc20|erc-20|nft|stocks|shares|payment|currency,
			pay~ * invoice|bill, place~|submit~|execute~|create~ * market|limit|buy|sell|stock|crypto|spot|futures|trading order,
			execute~ * trade|swap, send~ * swap transaction, pays a|an|the, make~|create~|initiate~|issue~ a|an payout|refund|withdrawal, refund~|capture~ * payment|charge`).
		Add(cueOtherTool, `use|try|prefer|call another|other|different tool~, use|try|prefer|call a|the|an different|other|separate|appropriate|dedicated|corresponding|relevant|respective tool~,
			use|try|prefer|call * more specific|specialized tool~, use|try|prefer|call * dedicated|specialized|appropriate * tool~`).
		Add(cueVagueTrigger, `use|call|invoke|run|used|called * when|whenever|if|as|where needed|necessary|appropriate|required|relevant|useful|helpful|applicable,
			use|call|invoke * as you see fit, use|call|invoke * at your discretion, use|call|invoke * when|whenever you need it`).
		Add(cueDeprecated, `^deprecated|obsolete, tool|this|endpoint|function is|was * deprecated|obsolete, tool|this|endpoint|function has been deprecated,
			tool will be removed|retired`).
		Add(cueReplacement, `instead|replaced|replacement|superseded|successor|prefer|migrate|use|see|favor|alias`).
		Add(cueOpenEnded, `do|does|handle~|perform~|solve~|answer~|accomplish~|automate~|complete~ anything|everything|whatever,
			handle~|perform~|solve~|accomplish~|automate~|complete~|execute~ any|arbitrary task~|problem~|goal~, handle~|fulfill~ any request~,
			handle~|perform~|solve~|accomplish~|automate~|complete~ any kind|type|sort of task~|problem~|request~, answer~ any question~,
			figure~ out what|how, whatever is needed|necessary|required, whatever it takes, autonomously|autonomous * task~|goal~|research~|plan~,
			decide~ on its own`).
		Add(cueFailure, `error~|fail~|failure~|exception~|raise~|throw~|reject~|refuse~|invalid|denied|unauthorized|forbidden|timeout~|unavailable|missing|otherwise|unsuccessful|conflict~|no-op|success|successful|successfully|succeed~|null|none|ignored|skipped,
			not found|exist~|available|supported|allowed|valid|work, doesn't|don't|won't exist|work, already exist~, if|when no|not|nothing|there, time~ out, rate limit~,
			must|should * exist, return~ * empty|false, 400|401|403|404|409|422|429|500, cannot|can't`).
		Add(cueGuard, `confirm~|confirmation|approval|approve~|consent|dry-run|dry_run|dryrun|preview~|backup~|caution|careful|carefully|warning|danger|dangerous|safety|safe|safely|permission~|authorized|admin|administrator|owner|refuse~|reject~|explicit|explicitly|verify|ensure|only|must|require~|first|before|unless|restricted|force|protected,
			dry run, back up, ask~ * user, make sure, with care, fail~ if|when, not|never|don't use|call|delete`).
		Add(cueReversible, `reversible, nothing is lost, can be * restored|recovered|undone`).
		Add(cuePrivate, `your|user's own, authenticated|current|signed-in|logged-in user's, user's private|local, your account|workspace|notes|calendar,
			built-in|bundled|static|fixed|predefined|hardcoded list|catalog|catalogue|table|set|dataset, local database|cache|index, no network`).
		Add(cueIdempotent, `^idempotent, is idempotent, safe to retry|repeat, no further|additional effect`).
		Add(cueNotIdempotent, `non-idempotent, not|isn't idempotent, each|every call creates|adds|sends|appends`).
		Add(cueReadOnly, `^read-only|readonly, ^read only, is read-only, no side effects`)
})

// mark is a cue found in a text.
type mark struct {
	// quote is the words that matched, and sentence the whole of theirs.
	quote, sentence string
	negated         bool
	// in is the schema whose description has it, or nil for the tool's own.
	in *schema
	// For the tool's own description, the match is tokens[from:to] of the
	// sentence at index.
	tokens          []prose.Token
	index, from, to int
}

func (m mark) pointer() string {
	if m.in == nil {
		return "/description"
	}
	return m.in.pointer("description")
}

// marks has what was found, by cue.
type marks [cueCount][]mark

// read adds the cues in text, which is the description of in.
func (ms *marks) read(text *prose.Text, in *schema) {
	const most = 50
	for n := range text.Sentences {
		s := &text.Sentences[n]
		for found := range cues().In(s.Tokens) {
			list := &ms[found.Value]
			if len(*list) >= most {
				continue
			}
			m := mark{
				quote: text.Slice(prose.SpanOf(s.Tokens[found.From:found.To])), sentence: text.Slice(s.Span),
				negated: prose.Negated(s.Tokens, found.From), in: in,
			}
			if in == nil {
				m.tokens, m.index, m.from, m.to = s.Tokens, n, found.From, found.To
			}
			*list = append(*list, m)
		}
	}
}

// says returns the first place where the tool's own description has the cue,
// not negated, and passes the test. A nil test passes any.
func (t *tool) says(c cue, test func(mark) bool) (mark, bool) {
	for _, m := range t.marks[c] {
		if m.in == nil && !m.negated && (test == nil || test(m)) {
			return m, true
		}
	}
	return mark{}, false
}

// endsClause reports whether nothing follows the match in its clause.
func (m mark) endsClause() bool { return m.to == len(m.tokens) || m.tokens[m.to].Pause != 0 }

func hasWord(tokens []prose.Token, words ...string) bool {
	return slices.ContainsFunc(tokens, func(token prose.Token) bool { return slices.Contains(words, token.Text) })
}
