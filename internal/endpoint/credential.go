package endpoint

import (
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/toolscore/toolscore/internal/plain"
)

const publishInstead = "the whole URL would become public. List a server that needs sign-in with `toolscore publish` instead"

// refuseCredentials catches the usual ways of putting a secret in a URL. It
// cannot catch them all, so the form also warns.
func refuseCredentials(u *url.URL) error {
	if u.User != nil {
		return errors.New("the URL has credentials (a user name or password) in it, and " + publishInstead)
	}
	for pair := range strings.FieldsFuncSeq(u.RawQuery, func(r rune) bool { return r == '&' || r == ';' }) {
		name, value, _ := strings.Cut(pair, "=")
		if decoded, err := url.QueryUnescape(name); err == nil {
			name = decoded
		}
		if value != "" && namesSecret(name) || looksLikeSecret(value) {
			return fmt.Errorf("the URL's %q parameter looks like a credential, and %s", plain.Cut(name, 40), publishInstead)
		}
	}
	if slices.ContainsFunc(strings.Split(u.Path, "/"), looksLikeSecret) {
		return errors.New("the URL's path has what looks like a credential in it, and " + publishInstead)
	}
	return nil
}

func namesSecret(name string) bool {
	name = strings.NewReplacer("_", "", "-", "", ".", "").Replace(strings.ToLower(name))
	return slices.Contains([]string{"key", "auth", "sig", "pass", "pwd", "jwt", "bearer", "sessionid"}, name) ||
		slices.ContainsFunc(
			[]string{"apikey", "accesskey", "secretkey", "privatekey", "authkey", "subscriptionkey", "token", "secret", "password", "passwd", "authorization", "signature", "credential", "credentials"},
			func(ending string) bool { return strings.HasSuffix(name, ending) })
}

// looksLikeSecret knows the prefixes that well-known services give their keys.
func looksLikeSecret(value string) bool {
	return len(value) >= 24 && strings.ContainsAny(value, "0123456789") && slices.ContainsFunc(
		[]string{"sk-", "sk_live_", "sk_test_", "ghp_", "gho_", "github_pat_", "glpat-", "xoxb-", "xoxp-", "AIza", "eyJ"},
		func(prefix string) bool { return strings.HasPrefix(value, prefix) })
}
