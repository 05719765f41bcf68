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

const generalWords = `able accept access accomplish achieve act action additional affect agent ai allow alternative annotation answer
api applicable apply approach arg argument ask assist assistant associated attempt auth authenticate authentication authorization
authorize available avoid aware back based basic begin call caller case cause certain change check choice choose come common
complete condition configure consider constraint contain content context continue correct corresponding cost cover credential current
data deal default define depend describe description desired destructive detail determine different directly document effect
enable encounter end error exact example exception execute execution exist expect explain fail failure false feature fetch field
find first follow form format function get give given go goal handle happen help idempotency idempotent include indicate info
information input instruction intend intent interact invalid invocation invoke involve irreversible item job keep kind know limit
list llm look made main make manage matter mcp mean meaning message method mind model modify multiple name need new next normal
non-destructive note object obtain occur offer operate operation option optional order outcome output pagination param parameter part
particular pass perform permission place possible prefer prerequisite present problem proceed process produce provide purpose
put raise rate rate-limit rate-limited read read-only readonly reason receive refer regarding related request require requirement
respond response result retrieve retry return review right run safe said say scenario schema second see select server service set
show sibling side side-effect similar simple situation specific specify start state step structure subject succeed success successful
supply support sure system take task tell thing time tool true try type unavailable understand usage use user valid validate value
verify want warning way wish work workflow wrong`

const emptyWords = `absolutely accordingly accuracy accurate accurately adequate adequately advanced advantage amazing appropriate
appropriately aspect awesome beautiful behave behavior behavioral behaviour behavioural benefit best best-in-class better blazing
broad capability capable care careful carefully caution circumstance clarity clear clearly completely completeness comprehensive
comprehensively concise conciseness confidence consideration consistent consistently contextual convenience convenient correctly
crucial cutting-edge deliver dependable designed disclose disclosure diverse ease easily easy easy-to-use effective effectively
efficiency efficient efficiently effortless effortlessly elegant empower enhance ensure enterprise enterprise-grade essential excellent
exceptional experience extensive extremely facilitate fantastic fast flexibility flexible front-loaded fully functionality general
generally good graceful gracefully great guidance guideline helpful high-performance high-quality highly ideal implication important
incredibly industry industry-leading informative innovative insightful intelligent intuitive leverage limitation maximize meaningful
modern necessary nice numerous optimal optimize outstanding overall perfect perfectly performance pertinent potential potentially
powerful practice precise precisely productivity professional production-ready proper properly quality quick quickly really
recommend relevant reliability reliable reliably remember responsibly revolutionary rich robust safely scalable seamless seamlessly
securely semantics sensible simply smart smooth smoothly solution sophisticated standard state-of-the-art straightforward streamline
stuff successfully suit suitable superior thorough thoroughly transparency transparent transparently truly trusted typical typically
ultimate unexpected unparalleled useful user-friendly usually utility utilize valuable variety various versatile well-structured wide
world-class`

const otherLanguageWords = `al alle als amet ao auf aus aux avec bir bu cette che com como con consectetur consulta cria dados da dalam dan
dans dari das datos de degli dei del della dem den dengan der des deze di dolor du e een ein eine einen einer el elit em en es
esta este et fuer getirir gibt gli het icin il ile ini ipsum ist la las le les lista lo lorem los mit na nach nel obtener obter obtiene
oder olarak ou par para pela pelo por pour que qui recupera retorna se sobre su sur todas todos um uma un una und une untuk ut van
ve veya von voor y yang zu zum zur`
