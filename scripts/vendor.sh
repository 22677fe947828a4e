#!/bin/sh
# Copies the browser's libraries, with their licences, from node_modules into the folder $1.
set -eu
out=$1

# library NAME PACKAGE MODULE EXPORTS: the declaration file points tsc at the package's own types.
library() {
	mkdir -p "$out/$1"
	sed '/^\/\/# sourceMappingURL=/d' "node_modules/$2/$3" >"$out/$1/$1.js"
	cp "node_modules/$2/LICENSE" "$out/$1/LICENSE"
	printf '%s from "%s";\n' "$4" "$2" >"$out/$1/$1.d.ts"
}

rm -rf "$out"
library htmx htmx.org dist/htmx.esm.min.js 'export { default }'
library uplot uplot dist/uPlot.esm.js 'export { default }'
library dagre @dagrejs/dagre dist/dagre.esm.js 'export *'
cp node_modules/uplot/dist/uPlot.min.css "$out/uplot/uplot.css"
cp node_modules/@dagrejs/graphlib/LICENSE "$out/dagre/LICENSE.graphlib"
mkdir "$out/inter"
cp node_modules/@fontsource-variable/inter/LICENSE node_modules/@fontsource-variable/inter/files/inter-latin-wght-normal.woff2 "$out/inter"
