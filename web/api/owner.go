package api

// registerOwner adds the routes by which owners claim and update their listings.
func (a *api) registerOwner() {}
