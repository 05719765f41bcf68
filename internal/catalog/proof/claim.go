// Package proof checks that someone controls a host or a repository.
//
// A claim is a secret that the claimant keeps. What they publish is a digest of
// it and the server's name, so reading a published proof is of no use to anyone
// else, and the registry stores nothing until a claim has succeeded.
package proof

import (
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"
)

// Lifetime is how long a claim can be used: enough for DNS and a code review.
const Lifetime = 7 * 24 * time.Hour

const claimPrefix = "tsclaim_"

// ErrBadClaim is for a claim that is malformed or has expired.
var ErrBadClaim = errors.New("this claim is not valid or has expired: start a new one")

// Claim is the secret half of a proof.
type Claim string

// NewClaim starts a claim.
func NewClaim(now time.Time) Claim {
	return Claim(fmt.Sprintf("%s%d_%s", claimPrefix, now.Add(Lifetime).Unix(), rand.Text()))
}

// Expires returns the end of the claim, or the zero time if it is malformed.
// Changing that time changes the challenge, so it needs no signature.
func (c Claim) Expires() time.Time {
	const randomLength = 26
	rest, ours := strings.CutPrefix(string(c), claimPrefix)
	stamp, random, _ := strings.Cut(rest, "_")
	seconds, err := strconv.ParseInt(stamp, 10, 40)
	if !ours || err != nil || len(random) < randomLength {
		return time.Time{}
	}
	return time.Unix(seconds, 0).UTC()
}

// Check returns [ErrBadClaim] unless the claim can be used now.
func (c Claim) Check(now time.Time) error {
	if left := c.Expires().Sub(now); left <= 0 || left > Lifetime+time.Hour {
		return ErrBadClaim
	}
	return nil
}

// Challenge is the line to publish in order to claim the named server.
func (c Claim) Challenge(server string) string {
	digest := sha256.Sum256([]byte(server + "\x00" + string(c)))
	return fmt.Sprintf("toolscore-verification=%x", digest[:20])
}
