# Bakes the worlds of jobs.json in shards, and publishes them with their viewer on GitHub Pages.
# Copy it to .github/workflows/ in a project that has installed planetgen from a .tgz file in its repository.
name: Worlds

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency: worlds

jobs:
  bake:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        # 1 to any count, with no gap.
        shard: [1, 2, 3, 4]
    env:
      SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 22
          cache: npm
      - run: npm ci

      # Any earlier cache of this shard will do: planetgen checks each world, and bakes what is stale or damaged.
      - name: Restore this shard's worlds
        id: restore
        uses: actions/cache/restore@v5
        with:
          path: out
          key: worlds-${{ env.SHARD }}-
          restore-keys: worlds-${{ env.SHARD }}-

      # Under the job's own limit, so that a bake that runs out of time still saves what it finished.
      - name: Bake
        timeout-minutes: 330
        run: npx --no planetgen bake --jobs jobs.json --shard "$SHARD" --out out --json > report.json

      - name: Drop cached worlds that this shard no longer has
        shell: bash
        run: |
          mkdir current
          jq -r '.worlds[].folder' report.json | xargs -r -d '\n' mv -t current
          rm -rf out
          mv current out

      - name: Name the cache after its worlds
        id: cache
        if: ${{ !cancelled() && hashFiles('out/*/manifest.json') != '' }}
        env:
          WORLDS: ${{ hashFiles('out/*/manifest.json') }}
        run: echo "key=worlds-$SHARD-$WORLDS" >> "$GITHUB_OUTPUT"

      - name: Save this shard's worlds
        if: ${{ !cancelled() && steps.cache.outputs.key && steps.cache.outputs.key != steps.restore.outputs.cache-matched-key }}
        uses: actions/cache/save@v5
        with:
          path: out
          key: ${{ steps.cache.outputs.key }}

      - uses: actions/upload-artifact@v7
        with:
          name: worlds-${{ matrix.shard }}
          path: out
          if-no-files-found: ignore
          overwrite: true
          compression-level: 0
          retention-days: 3

  publish:
    needs: bake
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 22
          cache: npm
      - run: npm ci

      - name: Gather the shards
        uses: actions/download-artifact@v8
        with:
          pattern: worlds-*
          merge-multiple: true
          path: out

      - name: Write the viewer
        run: npx --no planetgen site out

      - uses: actions/upload-pages-artifact@v5
        with:
          path: out
      - id: deploy
        uses: actions/deploy-pages@v5
