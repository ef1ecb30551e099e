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
  - Guides:
      - Embed it in a game: embedding.md
      - See the game: display.md
      - Play online: online.md
      - Words and languages: words.md
      - The browser table: table.md
      - Write a house rule: variants.md
      - Cookbook of house rules: cookbook.md
      - Write a bot: bots.md
      - Run matches: matches.md
      - Simulate and learn: simulation.md
  - Reference:
      - The rules: rules.md
      - House rules: house-rules.md
      - Hooks: hooks.md
      - Saves and compatibility: saves.md
      - Command line: cli.md
      - API: api.md
      - Full reference: reference.md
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
