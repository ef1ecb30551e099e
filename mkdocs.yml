site_name: gofish-rules
site_description: A Go Fish rules engine for Python
use_directory_urls: false
theme:
  name: material
  font: false
  logo: images/fish.svg
  favicon: images/fish.svg
  palette:
    primary: teal
  features: [content.code.copy, navigation.sections]
nav:
  - Quick start: index.md
  - Make a game:
      - Tutorial: first-game.md
      - The host: embedding.md
      - See the game: display.md
      - Words and languages: words.md
      - Play online: online.md
      - The browser table: table.md
      - A chat bot: chat.md
      - Translating: translating.md
  - Write a house rule:
      - Tutorial: variants.md
      - Hooks: hooks.md
      - Cookbook: cookbook.md
      - Testing: testing.md
      - Publishing: publishing.md
  - Run bots:
      - Tutorial: first-experiment.md
      - Bots: bots.md
      - Matches: matches.md
      - Simulate and learn: simulation.md
  - Reference:
      - The rules: rules.md
      - House rules: house-rules.md
      - Saves and compatibility: saves.md
      - The save format: save-format.md
      - Command line: cli.md
      - API: api.md
  - The project:
      - Figures: figures.md
      - Architecture: architecture.md
      - Contributing: contributing.md
validation:
  anchors: warn
  omitted_files: warn
markdown_extensions:
  - tables
  - pymdownx.highlight
  - pymdownx.superfences
  - toc:
      permalink: true
      toc_depth: 3
plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [src]
          options:
            docstring_section_style: list
            filters: ["!^_"]
            heading_level: 3
            members_order: source
            separate_signature: true
            show_bases: false
            show_root_toc_entry: false
            show_signature_annotations: true
            show_source: false
