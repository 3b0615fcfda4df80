# Builds the site for each push and pull request, and publishes the default branch.
# In the repository's settings, set Pages' source to GitHub Actions.
name: Pages

on: [push, pull_request, workflow_dispatch]

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: read
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: $depth
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      $steps
      # Add the steps that make any other inputs here.
${reviews}      # Entries are keyed by content, so the latest cache is always the one to start from.
      - uses: actions/cache@v5
        with:
          path: $cache
          key: reforge-${{ github.run_id }}
          restore-keys: reforge-
      - id: pages
        uses: actions/configure-pages@v6
      $build
        env:
          SITE_URL: ${{ steps.pages.outputs.base_url }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: ${{ runner.temp }}/site

  publish:
    if: github.event_name != 'pull_request' && github.ref_name == github.event.repository.default_branch
    needs: build
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5
