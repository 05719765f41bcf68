package scorecard

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/toolscore/toolscore/internal/plain"
	"github.com/toolscore/toolscore/scorer"
)

// maxAddressBytes keeps an address within what URLs and indexes take.
const maxAddressBytes = 256

// Address returns the URL segment, before escaping, of the first tool called
// name. It is the name itself unless no URL could carry that.
func Address(name string) string {
	shown := plain.Line(name)
	if shown == name && name != "" && name != "." && name != ".." && len(name) <= maxAddressBytes {
		return name
	}
	sum := sha256.Sum256([]byte(name))
	return fmt.Sprintf("%s~%x", plain.Cut(shown, 48), sum[:4])
}

// addresses gives every tool its own address. Tools that share a name are
// numbered in the order of their digests, whatever order they were sent in.
func addresses(tools []*scorer.Tool, digests []scorer.Hash) []string {
	result, order := make([]string, len(tools)), make([]int, len(tools))
	taken := make(map[string]bool, len(tools))
	for i, tool := range tools {
		result[i], order[i] = Address(tool.Name), i
		taken[result[i]] = true
	}
	slices.SortFunc(order, func(a, b int) int {
		return cmp.Or(cmp.Compare(result[a], result[b]), compareHashes(digests[a], digests[b]))
	})
	base, number := "", 0
	for _, i := range order {
		if result[i] != base {
			base, number = result[i], 1
			continue
		}
		for taken[result[i]] {
			number++
			result[i] = fmt.Sprintf("%s~%d", base, number)
		}
		taken[result[i]] = true
	}
	return result
}
