package scorer

// EstimateTokens says roughly how much of a model's context text takes.
//
// Every model family has its own tokenizer and loading one takes longer than
// scoring a server, so this counts the pieces that they all split on. Its
// constants follow OpenAI's o200k_base.
func EstimateTokens(text string) int { return estimateTokens(text) }

type charClass int

const (
	classSpace charClass = iota
	classLetter
	classDigit
	classPunctuation
	classOtherScript
)

func estimateTokens[T string | []byte](text T) int {
	tenths := 0
	for i := 0; i < len(text); {
		class, start := classOf(text[i]), i
		for i++; i < len(text) && classOf(text[i]) == class; i++ {
			if text[i-1] >= 'a' && text[i] >= 'A' && text[i] <= 'Z' {
				break // a new word in camelCase
			}
		}
		tenths += runCost(class, i-start)
	}
	return (tenths + 9) / 10
}

// runCost prices n bytes of one class, in tenths of a token.
func runCost(class charClass, n int) int {
	switch class {
	case classSpace:
		return 10 * min(1, n-1) // one space joins the next word
	case classLetter:
		return 10 + max(0, n-11)*3
	case classDigit:
		return 10 * ((n + 2) / 3)
	case classOtherScript:
		return max(7, n*23/10)
	default:
		if n == 1 {
			return 7 // often joins the next word, as in _id
		}
		return 10 + max(0, n-3)*4
	}
}

func classOf(c byte) charClass {
	switch {
	case c|0x20 >= 'a' && c|0x20 <= 'z':
		return classLetter
	case c >= 0x80:
		return classOtherScript
	case c >= '0' && c <= '9':
		return classDigit
	case c <= ' ':
		return classSpace
	default:
		return classPunctuation
	}
}
