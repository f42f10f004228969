# Builds the site and publishes it with GitHub Pages. In the repository's settings, set the source of Pages to
# "GitHub Actions". This workflow passes actionlint, but it has never been run.
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-latest
    # The sources of the site's libraries come from Debian.
    container: debian:12
    timeout-minutes: 60
    steps:
      - run: apt-get update && apt-get install --yes --no-install-recommends ca-certificates curl git xz-utils
      - uses: actions/checkout@v4
      - run: ./warpbook web --build-only
      - uses: actions/upload-pages-artifact@v3
        with:
          path: build-web/site

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v4
