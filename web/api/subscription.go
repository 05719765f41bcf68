package api

// registerSubscriptions adds the routes of subscriptions and the event stream.
func (a *api) registerSubscriptions() {}
