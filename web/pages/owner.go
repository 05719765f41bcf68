package pages

import "github.com/go-chi/chi/v5"

// mountOwner adds the pages with which an owner claims and manages a listing.
func (s *site) mountOwner(chi.Router) {}
