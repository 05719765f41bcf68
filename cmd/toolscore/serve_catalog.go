package main

import (
	"github.com/spf13/pflag"

	"github.com/toolscore/toolscore/internal/catalog"
)

func addCatalogFlags(*pflag.FlagSet, *catalog.Settings) {}
