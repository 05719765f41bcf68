package embedded

import (
	"fmt"
	"os"
	"os/user"
	"strconv"
)

type account struct{ uid, gid int }

// overflowID is "nobody" on Linux, whether or not the user database lists it.
const overflowID = 65534

// serverAccount returns who PostgreSQL runs as, or nil for the current user.
// PostgreSQL refuses root, and anyone but the owner of its data.
func serverAccount(data string) (*account, error) {
	self := os.Geteuid()
	if info, err := os.Stat(data); err == nil {
		switch owner := ownerOf(info); {
		case owner.uid == 0 && self == 0:
			return nil, fmt.Errorf("%s belongs to root, and PostgreSQL does not run as root: give it to another user with chown -R", data)
		case owner.uid == self:
			return nil, nil
		case self == 0:
			return &owner, nil
		default:
			return nil, fmt.Errorf("%s belongs to user %d: run toolscore as that user or as root", data, owner.uid)
		}
	}
	if self != 0 {
		return nil, nil
	}
	for _, name := range []string{"toolscore", "postgres", "_postgres"} {
		if found, err := user.Lookup(name); err == nil {
			uid, _ := strconv.Atoi(found.Uid)
			gid, _ := strconv.Atoi(found.Gid)
			if uid > 0 {
				return &account{uid, gid}, nil
			}
		}
	}
	return &account{overflowID, overflowID}, nil
}
