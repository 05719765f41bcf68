package prose

import "strings"

// Class is how much a word says.
type Class uint8

// The classes of word. All but Specific and OtherLanguage are English.
const (
	Specific      Class = iota // any word that is not listed here
	Function                   // grammar, as in "the" or "when"
	General                    // true of nearly any tool, as in "result" or "error"
	Empty                      // praise, hedges and the rubric's own terms
	OtherLanguage              // common in another language written in Latin letters
)

// ClassOf returns the class of the word with this stem.
func ClassOf(stem Stem) Class { return classes.Get(stem) }

var classes = func() *Table[Class] {
	m := new(Table[Class])
	// Where two words share a stem, the later list wins.
	for _, list := range []struct {
		class Class
		words string
	}{{OtherLanguage, otherLanguageWords}, {Empty, emptyWords}, {General, generalWords}, {Function, functionWords}} {
		for word := range strings.FieldsSeq(list.words) {
			*m.At(StemOf(word)) = list.class
		}
	}
	return m
}()

// IsForeign reports whether tokens read as a language other than English.
// Identifiers, numbers and addresses count for neither side.
func IsForeign(tokens []Token) bool {
	foreign, english := 0, 0
	for i := range tokens {
		switch t := &tokens[i]; {
		case t.Kind == Foreign || t.Class == OtherLanguage && (i == 0 || !t.Capital):
			foreign += 2
		case t.Kind != Word || t.Quoted:
		case t.Class == Specific || len(t.Text) < 3 && t.Text != "of" && t.Text != "to":
			// Unknown words and the shortest ones could be of any language.
		default:
			english += 3
		}
	}
	return foreign > english
}

const functionWords = `a about above across after again against all along already also although always am among an and another any
anything anyway are aren't around as at be because been before being below between beyond both but by can can't cannot could
did didn't do does doesn't don't done during e.g each eg either else etc even ever every everything few for from further had has
have having he hence her here his how however i i.e ie if in instead into is isn't it it's its itself just least less let like
many may me might more most much must my neither never no none nor not nothing now of off on once one only onto or other
otherwise our out over own per please rather same shall she should since so some something sometimes such than that the their
them then there therefore these they this those though through throughout thus to too toward under unless until up upon us very
via vs was we well were what whatever when whenever where whereas wherever whether which whichever while who whom whose why will
with within without won't would yes yet you you'd you'll you're you've your yourself`

const generalWords = `
able accept access accomplish accordance achieve act action additional additionally affect agent ai allow alternative annotation
answer api applicable apply approach arg argument ask assist assistant associated attempt auth authenticate authentication
authorization authorize available avoid aware back based basic begin behavior behaviour call caller case cause certain change
check choice choose come common complete condition confidence configure consider constraint contain content context continue
correct corresponding cost cover credential current data deal default define depend depending describe description desired
destructive detail determine different directly document documentation effect enable encounter end enterprise error exact
example exception execute execution exist expect expected experience explain factor fail failure false feature fetch field find
first follow form format function get give given go goal guarantee handle happen help idempotency idempotent include indicate
industry info information input instruction intend intent interact invalid invocation invoke involve involved irreversible item
job keep kind know limit list llm look made main make manage matter mcp mean meaning message method mind model modify multiple
name need new next non-destructive normal note object obtain occasion occur offer operate operation optimize option optional
order outcome output pagination param parameter part particular pass perform performance permission place possible practice
prefer prerequisite present problem procedure proceed process produce provide purpose put quality raise rate rate-limit
rate-limited read read-only readonly reason receive recommend refer regarding related remember request require requirement
respond response restriction result retrieve retry return review right run safe said say scenario schema second see select
server service set setup show sibling side side-effect similar simple situation smart solution specific specify standard start
state step structure subject succeed success successful suitably supply support sure system take task tell thing time tool true
try type unavailable understand unrelated usage use user utility valid validate value verify want warning way wish work workflow
workload wrong`

const emptyWords = `
absolutely accelerate accordingly accuracy accurate accurately adequate adequately advanced advantage amazing appropriate
appropriately aspect award-winning awesome beautiful behave behavioral behavioural benefit best best-in-class better blazing
boost brilliant broad capability capable care careful carefully caution circumstance clarity clear clearly completely
completeness comprehensive comprehensively concise conciseness consideration consistent consistently contextual convenience
convenient correctly crucial cutting-edge delight delightful dependable designed difference disclose disclosure diverse ease
easily easy easy-to-use effective effectively efficiency efficient efficiently effort effortless effortlessly elegant empower
enhance ensure enterprise-grade essential excellent exceptional exciting extensive extremely fabulous facilitate fantastic fast
flexibility flexible frictionless front-loaded fully functionality game-changing general generally good graceful gracefully
great guidance guideline hassle hassle-free helpful high-performance high-quality highly ideal implication important impressive
incredible incredibly industry-leading informative innovative insightful intelligent intuitive leading leverage lightning
limitation love magic maximize meaningful modern necessary next-generation nice numerous optimal outstanding overall peace
perfect perfectly pertinent popular potential potentially powerful precise precisely premier premium production-ready
productivity professional proper properly proven quick quickly really relevant reliability reliable reliably remarkable
resilient responsibly revolutionary rich robust safely satisfaction scalable seamless seamlessly securely semantics sensible
simplify simply smooth smoothly sophisticated state-of-the-art straightforward streamline stuff stunning successfully suit
suitable supercharge superior thorough thoroughly transparency transparent transparently truly trusted trustworthy typical
typically ultimate unexpected unleash unmatched unparalleled useful user-friendly usually utilize valuable variety various
versatile versatility well-structured wide wonderful world-class worldwide`

const otherLanguageWords = `al alle als amet ao auf aus aux avec bir bu cette che com como con consectetur consulta cria dados da dalam dan
dans dari das datos de degli dei del della dem den dengan der des deze di dolor du e een ein eine einen einer el elit em en es
esta este et fuer getirir gibt gli het icin il ile ini ipsum ist la las le les lista lo lorem los mit na nach nel obtener obter obtiene
oder olarak ou par para pela pelo por pour que qui recupera retorna se sobre su sur todas todos um uma un una und une untuk ut van
ve veya von voor y yang zu zum zur`
