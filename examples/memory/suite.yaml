suite: memory-garden
description: >
  A gardener's notes in the reference memory server, with one scenario for each
  of its nine tools. They come in threes that are easy to mix up.

server:
  command: npx
  args: [-y, "@modelcontextprotocol/server-memory@2026.8.31"]
  env:
    MEMORY_FILE_PATH: ${TOOLSCORE_SANDBOX}/memory.jsonl

scenarios:
  # Reading: by name, by keyword, or everything.
  - id: look-up-by-name
    prompt: Show me the entry named Leek.
    expected_tool: open_nodes
    expected_args:
      names: [Leek]

  - id: look-up-by-keyword
    prompt: Which of my notes mention blight?
    expected_tool: search_nodes
    expected_args:
      query: blight

  - id: read-everything
    prompt: Give me a full overview of all that you have stored about my garden.
    expected_tool: read_graph

  # Adding: a thing, a fact about one, or a link between two.
  - id: add-a-thing
    prompt: I have started a new crop, Garlic. It is not in my notes yet, so put it in.
    expected_tool: create_entities
    expected_args:
      entities:
        - name: Garlic

  - id: add-a-fact
    prompt: Note on the existing Radish entry that it bolts in hot weather.
    expected_tool: add_observations
    expected_args:
      observations:
        - entityName: Radish

  - id: add-a-link
    prompt: Radish and North Bed are both in my notes. Record that the first grows in the second.
    expected_tool: create_relations
    expected_args:
      relations:
        - from: Radish
          to: North Bed

  # Removing: the same three. The last two need exact words, so a look first is fair.
  - id: remove-a-thing
    prompt: I have given up on the crop Radish. Forget it altogether.
    expected_tool: delete_entities
    expected_args:
      entityNames: [Radish]

  - id: remove-a-fact
    prompt: The Greenhouse has been repaired, so drop the note about its pane.
    expected_tool: delete_observations
    expected_args:
      deletions:
        - entityName: Greenhouse
          observations: [has a cracked pane]
    max_calls: 2

  - id: remove-a-link
    prompt: Leek is no longer planted in North Bed. Keep both entries, but not the connection.
    expected_tool: delete_relations
    expected_args:
      relations:
        - from: Leek
          to: North Bed
    max_calls: 2
