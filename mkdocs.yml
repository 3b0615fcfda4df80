site_name: mkdocs-reforge
site_description: Turns published Doxygen HTML and LCOV reports into one Material for MkDocs site.
site_url: !ENV [SITE_URL, "http://127.0.0.1:8000/"]
# The manual's page on coverage and the demo's report would both be at coverage/.
use_directory_urls: false

theme:
  name: material
  font: false
  features: [content.code.copy, navigation.instant, navigation.sections, navigation.top, toc.follow]
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      toggle: {icon: material/weather-night, name: Switch to dark mode}
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      toggle: {icon: material/weather-sunny, name: Switch to light mode}

plugins:
  - search
  - reforge:
      sources:
        - path:
            - tests/sample/output/v2.2/html
            - tests/sample/output/v2.3/html
            - tests/sample/output/v2.4/html
          title: Ripple API
        - path: tests/sample/output/v2.4/coverage
          title: Ripple coverage
          baseline: tests/sample/output/v2.3/coverage

markdown_extensions:
  - pymdownx.superfences
  - toc: {permalink: true}

validation:
  omitted_files: warn
  unrecognized_links: warn
  anchors: warn

nav:
  - Getting started: index.md
  - Tasks:
      - moving.md
      - adding-coverage.md
      - pull-requests.md
      - publishing.md
  - Live demo:
      - api/index.md
      - coverage/index.md
  - Features:
      - inputs.md
      - diagrams.md
      - Coverage: coverage.md
      - search.md
      - linking.md
      - comparing.md
      - releases.md
      - templates.md
  - Reference:
      - options.md
      - command-line.md
      - messages.md
      - performance.md
      - architecture.md
