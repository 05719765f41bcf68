package pages

import "github.com/go-chi/chi/v5"

// mountSubscriptions adds the pages that start, confirm and manage a subscription.
func (s *site) mountSubscriptions(chi.Router) {}
