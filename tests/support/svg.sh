# shellcheck shell=bash
# Outside readers of the SVG files that tests write.

# xpath FILE EXPRESSION
xpath() { xmllint --huge --xpath "$2" "$1"; }

# view_with rsvg|inkscape SVG WIDTH HEIGHT PNG
view_with() {
  case $1 in
    rsvg) rsvg-convert --unlimited -b white -w "$3" -h "$4" -o "$5" "$2" ;;
    inkscape) HOME=$PWD inkscape -b white -y 1 -w "$3" -h "$4" -o "$5" "$2" 2>/dev/null ;;
  esac
}

# Prints a plot's travel with the pen up, as a share of the mean travel between any two of its lines.
travel_share() {
  sed -n 's/^<path d="M\([^L]*\).*L\([^"]*\)".*/\1,\2/p' "$1" | awk -F , '
    function way(i, j) { return sqrt((x[j] - u[i]) ^ 2 + (y[j] - v[i]) ^ 2) }
    { x[NR] = $1; y[NR] = $2; u[NR] = $3; v[NR] = $4; if (NR > 1) travel += way(NR - 1, NR) }
    END {
      for (k = 0; k < 20000; k++) random += way(1 + int(rand() * NR), 1 + int(rand() * NR))
      printf "%.3f", travel / (NR - 1) / (random / k)
    }'
}
