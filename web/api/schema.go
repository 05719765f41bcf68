package api

import (
	"cmp"
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/toolscore/toolscore/internal/scorecard"
	"github.com/toolscore/toolscore/internal/status"
	"github.com/toolscore/toolscore/scorer"
)

// schemaName tells apart the types that have one name in several packages.
func schemaName(t reflect.Type, hint string) string {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	name := huma.DefaultSchemaNamer(t, hint)
	switch pkg := path.Base(t.PkgPath()); pkg {
	case "api", "scorer", ".":
		return name
	default:
		pkg = strings.ToUpper(pkg[:1]) + pkg[1:]
		return pkg + strings.TrimPrefix(name, pkg)
	}
}

// correctSchemas makes huma's schemas of answers say what encoding/json writes.
// Those of requests also validate, and are left as they are.
func correctSchemas(registry huma.Registry, requests map[string]bool) {
	schemas := registry.Map()
	delete(schemas, "HumaErrorModel") // rewordProblem replaces it
	delete(schemas, "HumaErrorDetail")
	for name, schema := range schemas {
		if requests[name] {
			continue
		}
		schema.AdditionalProperties = nil // answers may gain keys
		for _, field := range reflect.VisibleFields(registry.TypeFromRef(schemaPrefix + name)) {
			key, options, _ := strings.Cut(field.Tag.Get("json"), ",")
			if property := schema.Properties[key]; property != nil {
				correct(property, field.Type, options == "" && field.Type.Kind() == reflect.Pointer)
			}
			if name == "ToolDetail" && len(field.Index) > 1 { // of the report, which may be absent
				schema.Required = slices.DeleteFunc(schema.Required, func(required string) bool { return required == key })
			}
		}
	}
}

func correct(s *huma.Schema, t reflect.Type, nullable bool) {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	switch {
	case t == reflect.TypeFor[scorer.Score]():
		s.Type, s.Format = huma.TypeNumber, ""
	case s.Ref != "" && nullable:
		s.OneOf, s.Ref = []*huma.Schema{{Ref: s.Ref}, {Type: "null"}}, ""
	case s.Items != nil:
		s.Nullable = false
		correct(s.Items, t.Elem(), false)
	}
	s.Description = cmp.Or(s.Description, typeDoc(t))
}

// typeDoc describes a type wherever it stands. Values are in prose and not in an
// enum, so that a generated client survives a new one.
func typeDoc(t reflect.Type) string {
	switch t {
	case reflect.TypeFor[scorer.Score]():
		return "From 1 to 5, with one decimal."
	case reflect.TypeFor[scorer.Tier]():
		return "One of " + listOf(scorer.Tiers()...)
	case reflect.TypeFor[[]scorer.Flag]():
		return "Any of " + listOf(scorer.Flags()...)
	case reflect.TypeFor[status.Status]():
		return "One of " + listOf(status.All()...)
	case reflect.TypeFor[scorecard.Cause]():
		return "One of " + listOf(scorecard.FirstSeen, scorecard.DefinitionsChanged, scorecard.MetadataChanged, scorecard.JudgeChanged, scorecard.ScoringCompleted)
	default:
		return ""
	}
}

func listOf[T ~string](values ...T) string {
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = string(value)
	}
	return strings.Join(texts, ", ") + "."
}

// schemaOf refers to the schema of T, for an answer that huma cannot work out.
func schemaOf[T any](a *api) *huma.Schema {
	return a.huma.OpenAPI().Components.Schemas.Schema(reflect.TypeFor[T](), true, "")
}
