package mention_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/toolscore/toolscore/internal/mention"
	"github.com/toolscore/toolscore/internal/prose"
	"github.com/toolscore/toolscore/scorer"
)

func TestFind(t *testing.T) {
	// A trailing ! marks a sure mention.
	for description, want := range map[string]string{
		"To filter, use search_orders instead.":               "search_orders!",
		"Call `listShops` first, or the find-shop tool.":      "listShops! find-shop!",
		"Takes the ID from list_shops or get_shop.":           "list_shops get_shop",
		"Use the 'search' tool for free text.":                "search!",
		"See also: shop_refunds.":                             "shop_refunds",
		"Call shop_list_orders again for the next page.":      "",
		"Use sort_by to order them, and use 'ship_now' last.": "",
		"Returns created_at, start_time and run_id.":          "",
		"Use the list_all flag. Use real-time data.":          "",
		"Needs a list_id, and SHOP_REGION to be set.":         "",
		"The list_* tools page their results.":                "",
	} {
		raw, _ := json.Marshal(map[string]any{
			"name": "shop_list_orders", "description": description,
			"inputSchema": json.RawMessage(`{"properties":{"sort_by":{},"mode":{"enum":["ship_now"]}}}`),
		})
		tool, err := scorer.ParseTool(raw)
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, m := range mention.Find(tool, prose.Parse(description)) {
			if name := description[m.Start:m.End]; m.Sure {
				got = append(got, name+"!")
			} else {
				got = append(got, name)
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s\n got %q, want %q", description, got, want)
		}
	}
}
