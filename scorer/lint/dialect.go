package lint

import (
	"encoding/json"
	"math"
	"slices"
	"strings"

	"github.com/toolscore/toolscore/internal/jsonvalue"
)

// The meta-schemas are restated here as a table. A general validator compiles
// them when the program starts, takes far longer over each tool than all the
// rules together, and explains a fault less plainly. A test holds the two to
// the same verdicts.

// dialect is a revision of JSON Schema.
type dialect int

const (
	anyDialect dialect = iota // has the keywords of them all
	draft4
	draft6
	draft7
	draft2019
	draft2020
)

// dialectOf reads a root schema's $schema. MCP's default is 2020-12.
func dialectOf(root map[string]any) (d dialect, known bool) {
	uri, ok := root["$schema"].(string)
	if !ok {
		return draft2020, true
	}
	uri = strings.TrimPrefix(strings.TrimPrefix(strings.TrimSuffix(uri, "#"), "https://"), "http://")
	switch uri {
	case "json-schema.org/draft-04/schema":
		return draft4, true
	case "json-schema.org/draft-06/schema":
		return draft6, true
	case "json-schema.org/draft-07/schema":
		return draft7, true
	case "json-schema.org/draft/2019-09/schema":
		return draft2019, true
	case "json-schema.org/draft/2020-12/schema":
		return draft2020, true
	default:
		return anyDialect, false
	}
}

// form is what the value of a keyword must be.
type form int

const (
	anything form = iota
	aString
	aBoolean
	aNumber
	aPositiveNumber
	aCount
	anArray
	typeNames
	uniqueStrings
	stringsByName
	// The forms from here on hold schemas, and from schemasByName, by name.
	aSchema
	schemaList
	schemaOrList
	schemasByName
	dependencies
)

func (f form) String() string {
	return [...]string{
		aString: "a string", aBoolean: "true or false", aNumber: "a number", aPositiveNumber: "a number above 0",
		aCount: "a whole number from 0 up", anArray: "an array",
		typeNames:     "one of string, number, integer, boolean, object, array and null, or a list of them",
		uniqueStrings: "an array of different strings", stringsByName: "an object of arrays of different strings",
		aSchema: "a schema", schemaList: "a non-empty array of schemas", schemaOrList: "a schema or a non-empty array of schemas",
		schemasByName: "an object of schemas", dependencies: "an object of schemas or arrays of strings",
	}[f]
}

func formOf(keyword string, d dialect) form {
	between := func(first, last dialect, f form) form {
		if d == anyDialect || first <= d && d <= last {
			return f
		}
		return anything
	}
	switch keyword {
	case "description", "title", "pattern", "format", "$schema", "$ref":
		return aString
	case "type":
		return typeNames
	case "properties", "patternProperties", "definitions":
		return schemasByName
	case "required":
		return uniqueStrings
	case "enum":
		return anArray
	case "minimum", "maximum":
		return aNumber
	case "exclusiveMinimum", "exclusiveMaximum":
		return max(between(draft4, draft4, aBoolean), between(draft6, draft2020, aNumber))
	case "multipleOf":
		return aPositiveNumber
	case "minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties":
		return aCount
	case "uniqueItems":
		return aBoolean
	case "additionalProperties", "not":
		return aSchema
	case "allOf", "anyOf", "oneOf":
		return schemaList
	case "items":
		return max(between(draft4, draft2019, schemaOrList), aSchema)
	case "dependencies":
		return dependencies
	case "additionalItems":
		return between(draft4, draft2019, aSchema)
	case "$id":
		return between(draft6, draft2020, aString)
	case "examples":
		return between(draft6, draft2020, anArray)
	case "contains", "propertyNames":
		return between(draft6, draft2020, aSchema)
	case "$comment", "contentMediaType", "contentEncoding":
		return between(draft7, draft2020, aString)
	case "readOnly", "writeOnly":
		return between(draft7, draft2020, aBoolean)
	case "if", "then", "else":
		return between(draft7, draft2020, aSchema)
	case "$anchor":
		return between(draft2019, draft2020, aString)
	case "deprecated":
		return between(draft2019, draft2020, aBoolean)
	case "minContains", "maxContains":
		return between(draft2019, draft2020, aCount)
	case "dependentRequired":
		return between(draft2019, draft2020, stringsByName)
	case "unevaluatedItems", "unevaluatedProperties", "contentSchema":
		return between(draft2019, draft2020, aSchema)
	case "$defs", "dependentSchemas":
		return between(draft2019, draft2020, schemasByName)
	case "prefixItems":
		return between(draft2020, draft2020, schemaList)
	case "$dynamicRef", "$dynamicAnchor":
		return between(draft2020, draft2020, aString)
	default:
		return anything
	}
}

// fits reports whether value has the form. It does not look inside schemas.
func (f form) fits(value any) bool {
	list, isList := value.([]any)
	object, isObject := value.(map[string]any)
	switch f {
	case aString:
		return is[string](value)
	case aBoolean:
		return is[bool](value)
	case aNumber, aPositiveNumber, aCount:
		number, ok := value.(json.Number)
		n, _ := number.Float64()
		return ok && (f != aPositiveNumber || n > 0) && (f != aCount || n >= 0 && n == math.Trunc(n))
	case anArray:
		return isList
	case typeNames:
		return isTypeName(value) || len(list) > 0 && every(list, isTypeName) && uniqueStrings.fits(value)
	case uniqueStrings:
		return isList && every(list, is[string]) && len(stringSet(list)) == len(list)
	case aSchema:
		return isObject || is[bool](value)
	case schemaList:
		return len(list) > 0 && every(list, aSchema.fits)
	case schemaOrList:
		return aSchema.fits(value) || schemaList.fits(value)
	case schemasByName, stringsByName, dependencies:
		return isObject && len(f.misfits(object)) == 0
	default:
		return true
	}
}

// misfits returns the names of the members of object that do not belong in it.
func (f form) misfits(object map[string]any) []string {
	var names []string
	for name, value := range object {
		if (f == stringsByName || !aSchema.fits(value)) && (f == schemasByName || !uniqueStrings.fits(value)) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

func is[T any](value any) bool {
	_, ok := value.(T)
	return ok
}

func every(list []any, test func(any) bool) bool {
	return !slices.ContainsFunc(list, func(item any) bool { return !test(item) })
}

func isTypeName(value any) bool {
	name, _ := value.(string)
	return slices.Contains([]string{"string", "object", "number", "integer", "boolean", "array", "null"}, name)
}

func stringSet(list []any) map[string]bool {
	set := make(map[string]bool, len(list))
	for _, item := range list {
		if text, ok := item.(string); ok {
			set[text] = true
		}
	}
	return set
}

// show writes a JSON value for a finding.
func show(value any) string { return shorten(string(jsonvalue.Encode(value)), 70) }
