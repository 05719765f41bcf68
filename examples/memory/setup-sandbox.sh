#!/bin/sh
# Puts the graph back as the scenarios expect it. toolscore runs this before
# each run, and removes the sandbox folder when it is done.
set -eu

entity() { printf '{"type":"entity","name":"%s","entityType":"%s","observations":[%s]}\n' "$@"; }
relation() { printf '{"type":"relation","from":"%s","relationType":"%s","to":"%s"}\n' "$@"; }

{
	entity 'North Bed' plot '"gets morning sun","clay soil"'
	entity 'Greenhouse' plot '"heated in winter","has a cracked pane"'
	entity 'Tomato' crop '"sown in March","prone to blight"'
	entity 'Leek' crop '"sown in April","survives frost"'
	entity 'Radish' crop '"ready in four weeks"'
	relation 'Tomato' 'grows in' 'Greenhouse'
	relation 'Leek' 'grows in' 'North Bed'
} >"$TOOLSCORE_SANDBOX/memory.jsonl"
