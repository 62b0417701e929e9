#!/usr/bin/env bash
# scripts/gallery.sh
# Remakes docs/gallery.md, and its picture of each of the sandbox's scenes.
set -euo pipefail
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

install_packages imagemagick
build
sandbox=$build_dir/samples/cairn-sandbox
mkdir -p "$root/docs/gallery"
{
    printf '# Gallery\n\n`scripts/run.sh --scene NAME` opens a scene, and `scripts/gallery.sh` remakes this page.\n'
    "$sandbox" --list | while read -r name summary; do
        "$sandbox" --headless --scene "$name" --screenshot "$build_dir/gallery.png" >&2
        convert "$build_dir/gallery.png" -resize 960x -strip -quality 85 "$root/docs/gallery/$name.jpg"
        printf '\n## %s\n\n%s.\n\n![The %s scene](gallery/%s.jpg)\n' "$name" "$summary" "$name" "$name"
    done
} >"$build_dir/gallery.md"
mv "$build_dir/gallery.md" "$root/docs/gallery.md"
