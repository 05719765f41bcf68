package local_test

import (
	"fmt"
	"strings"
	"testing"
)

func named(names ...string) (definitions []definition) {
	for _, name := range names {
		definitions = append(definitions, definition{Name: name, Description: strings.ReplaceAll(name, "_", " ") + " of the hotel"})
	}
	return definitions
}

func TestCoherence(t *testing.T) {
	tidy := evaluate(t, named("create_booking", "get_booking", "list_bookings", "update_booking", "delete_booking", "list_rooms")...).ServerScore
	if tidy.CoherenceScore < 45 {
		t.Errorf("a tidy set scores %v: %+v", tidy.CoherenceScore, tidy.CoherenceJustifications)
	}

	mixed := evaluate(t, named("create_booking", "list_rooms", "getGuest", "Room Prices", "booking-delete", "find_key")...).ServerScore
	if v := mixed.CoherenceJustifications.Naming; v.Score > 3 || !strings.Contains(v.Fix, "snake_case") {
		t.Errorf("mixed names: %+v", v)
	}

	twins := evaluate(t, named("get_room", "fetch_room", "read_room", "get_guest", "fetch_guest")...).ServerScore
	if v := twins.CoherenceJustifications.Disambiguation; v.Score >= tidy.Disambiguation || !strings.Contains(v.Justification, "fetch_") {
		t.Errorf("twins: %+v", v)
	}

	var many []string
	for i := range 60 {
		many = append(many, fmt.Sprint("get_floor", i))
	}
	if v := evaluate(t, named(many...)...).ServerScore.CoherenceJustifications.ToolCount; v.Score > 2 || v.FixScore <= v.Score {
		t.Errorf("60 tools: %+v", v)
	}
}

func TestShadowing(t *testing.T) {
	dear := schema("a", "", "b", "", "c", "", "d", "", "e", "", "f", "")
	dear["required"] = []string{"a", "b", "c", "d", "e", "f"}
	cheap := definition{"search_bookings", "Searches the hotel's bookings by guest.", schema("query", ""), nil}
	for _, c := range []struct {
		name, description string
		want              int
	}{
		{"search_bookings_advanced", "Searches the hotel's bookings by guest, room and date.", 1},
		{"create_booking", "Creates one of the hotel's bookings for a guest.", 0},
		{"search_booking_invoices", "Searches the invoices of the hotel's bookings by guest.", 0},
	} {
		if risks := evaluate(t, cheap, definition{c.name, c.description, dear, nil}).ServerScore.ShadowingRisks; len(risks) != c.want {
			t.Errorf("%s: risks %+v, want %d", c.name, risks, c.want)
		}
	}
}
