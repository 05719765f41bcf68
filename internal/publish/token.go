package publish

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
)

// TokenVariable holds an owner's token. There is no flag, which other users of the machine could see.
const TokenVariable = "TOOLSCORE_TOKEN"

// InCI reports whether output is likely to end up in a build's log.
func InCI() bool {
	return slices.ContainsFunc([]string{
		"CI", "CONTINUOUS_INTEGRATION", "GITHUB_ACTIONS", "GITLAB_CI", "BUILDKITE", "TF_BUILD",
		"JENKINS_URL", "TEAMCITY_VERSION", "CODEBUILD_BUILD_ID", "BUILD_ID", "bamboo_buildKey",
	}, func(name string) bool {
		return !slices.Contains([]string{"", "0", "false"}, strings.ToLower(os.Getenv(name)))
	})
}

// Keeper finds the token to send, and keeps one that comes back.
type Keeper struct {
	// Token is the one to send. It may be empty.
	Token string
	// file is open to take a new token. It is made before the upload, since a
	// token that cannot be saved afterward is lost, and its name with it.
	file *os.File
}

// OpenKeeper takes the token from the file at path if that has one, and else
// from the environment. path may be empty.
func OpenKeeper(path string) (*Keeper, error) {
	var stored []byte
	var err error
	if path != "" {
		if stored, err = os.ReadFile(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	k := &Keeper{Token: cmp.Or(clean(string(stored)), clean(os.Getenv(TokenVariable)))}
	switch {
	case len(k.Token) > 200 || strings.ContainsFunc(k.Token, func(r rune) bool { return r <= ' ' || r > '~' }):
		return nil, errors.New("the token is not one word of ASCII: check --token-file or " + TokenVariable)
	case path == "" && k.Token == "" && InCI():
		return nil, errors.New("set " + TokenVariable + " from your CI's secrets. A new name's token is never printed in CI, " +
			"so publish the first time from your own machine, or name a --token-file to receive it")
	case path == "" || clean(string(stored)) != "":
		return k, nil
	}
	// A device or a link could lead to the log.
	if info, err := os.Lstat(path); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s holds no token, and is not a plain file that could take one", path)
	}
	if k.file, err = os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600); err != nil {
		return nil, err
	}
	return k, k.file.Chmod(0o600)
}

// clean undoes what editors and PowerShell add to a file of one ASCII word.
func clean(token string) string {
	return strings.TrimSpace(strings.NewReplacer("\ufeff", "", "\xff\xfe", "", "\x00", "").Replace(token))
}

// Keep saves a new token, and returns the file. It returns "" when the token
// may be shown instead.
func (k *Keeper) Keep(token string) (path string, err error) {
	if k.file != nil && save(k.file, token) == nil {
		return k.file.Name(), nil
	}
	if !InCI() {
		return "", nil
	}
	file, err := os.CreateTemp("", "toolscore-token-")
	if err == nil {
		defer file.Close()
		err = save(file, token)
	}
	if err != nil {
		return "", fmt.Errorf("the list is published, but its token could not be saved, so ask the registry's operator for one: %w", err)
	}
	return file.Name(), nil
}

func save(file *os.File, token string) error {
	_, err := file.WriteString(token + "\n")
	return cmp.Or(err, file.Sync())
}

// Close removes a file that got no token.
func (k *Keeper) Close() {
	if k.file == nil {
		return
	}
	info, err := k.file.Stat()
	k.file.Close()
	if err == nil && info.Size() == 0 {
		os.Remove(k.file.Name())
	}
}
